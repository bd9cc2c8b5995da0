//! The nodes: thin loops that join the bus to the other crates.
//!
//! Each `run` declares what it hears, announces itself, and then serves until it is dropped.
//!
//! ```
//! let (log, _) = kibitz_nodes::replay::games_in_bag("../test/stored/bag".as_ref(), None)?;
//! assert!(log.games[0].record.boards.len() > 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
pub mod arm;
pub mod calibration;
mod cameras;
pub mod companion;
pub mod conductor;
pub mod convert;
pub mod drivers;
mod eyes;
pub mod guard;
mod journal;
pub mod observer;
pub mod output;
mod pairing;
pub mod pendulum_camera;
pub mod player;
pub mod referee;
pub mod replay;
mod student;
pub mod table;
pub mod vision;
pub mod wannabe;
mod watched;

pub use journal::Journals;
pub use student::Student;

/// As in "the arm node" or "the arm and vision nodes".
pub fn name_nodes(nodes: &[&str]) -> String {
    match nodes {
        [others @ .., last] if !others.is_empty() => {
            format!("the {} and {last} nodes", others.join(", "))
        }
        _ => format!("the {} node", nodes.concat()),
    }
}
