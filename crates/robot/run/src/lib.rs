//! What can be known of a robot's run without the robot's libraries: its nodes' names, which files are
//! its bag, and its [`status`] for the page.
//!
//! ```
//! assert!(kibitz_run::NODES.contains(&"wannabe"));
//! assert!(kibitz_run::bag_files::is_bag("run/bag/bag_0.mcap".as_ref()));
//! let is_running = kibitz_run::status::live().is_some();
//! ```

pub mod bag_files;
pub mod program;
pub mod status;

/// The node that is added to [`NODES`] when a person is at the table.
pub const GUARD: &str = "guard";

/// The nodes of every run, by the names that they have on the bus and in the policy.
pub const NODES: [&str; 10] = [
    "observer",
    "referee",
    "table",
    "pendulum_camera",
    "vision",
    "arm",
    "protagonist",
    "antagonist",
    "wannabe",
    "conductor",
];

/// As JSON, the built-in games that fit a built-in table, and the topics that each role may hear. A
/// test holds it to `config/`.
pub const ABOUT: &str = include_str!("about.json");

/// The file, beside a run's bag, of a table that was made for its game.
pub const TABLE_FILE: &str = "table.toml";
