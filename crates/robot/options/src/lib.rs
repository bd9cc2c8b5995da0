//! The robot's commands and flags. They are apart from what they do, so that `kibitz` can check them, and
//! give help and completions, without the robot's libraries.
//!
//! ```
//! use clap::Parser;
//! use kibitz_options::Hardware;
//!
//! #[derive(Parser)]
//! struct Arguments {
//!     #[command(flatten)]
//!     hardware: Hardware,
//! }
//! assert!(Arguments::parse_from(["mine", "--faults", "realistic"]).hardware.has_faults());
//! ```
#![expect(missing_docs, reason = "a comment on a group of flags would become the command's help")]

mod node;
mod preparing;
mod running;
mod table;

pub use node::{Link, Node, NodeSeed, Operator, Out, Part, Player, Role, Rules, Without};
pub use preparing::{Calibrate, Doctor, MakeTable, Setup};
pub use running::{Credentials, Demo, Host, Job, OPERATOR, Router, USUAL_GAME};
pub use table::{Faults, Hardware, PLAIN_TABLE, Pace, Seating, TableOptions, USUAL_TABLE};

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum RobotCommand {
    /// Make a robot's table for a game: the board, the caches, the camera and an arm that reaches
    Table(MakeTable),
    /// Measure a robot's cameras and arm with its own eyes
    Calibrate(Calibrate),
    /// Teach vision your own board and pieces, for a robot's table
    Setup(Setup),
    /// Check a robot's port, servos, cameras, calibration and reach
    Doctor(Doctor),
    /// Make every role's credentials, for several hosts or for SROS2
    Credentials(Credentials),
    /// Run the router between several hosts
    Router(Router),
    /// Run some of the nodes, and start each again when it dies
    Host(Host),
    /// Run one node
    Node(Node),
}
