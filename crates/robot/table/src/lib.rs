//! The description of a table: board, caches, marks, arm and cameras.
//!
//! Lengths are metres and angles radians. The table's frame is that of the arm's base: x ahead of
//! the arm, y to its left, z up from the table top.
//!
//! ```
//! use kibitz_board::Player;
//! use kibitz_table::Table;
//!
//! let table = Table::built_in("so101").unwrap();
//! assert_eq!(table.size().area(), 9);
//! assert!(table.cache(Player::X).len() >= 5);
//! ```

mod calibration;
mod camera_info;
pub mod card;
mod check;
mod config;
mod emblem;
mod file;
mod guard;
mod head;
mod kinds;
mod layout;
mod lens;
mod making;
mod settings;
mod survey;
mod tray;
mod viewer;

pub use calibration::{Calibration, Pose, Subject};
pub use config::{
    Arm, BoardSpec, Caches, Camera, Design, Faults, Guard, Hand, Handling, Marks, PalmCamera,
    Pattern, Pendulum, Pieces, Recognition, Simulation, Squares, Table, Viewpoints, Vision,
};
pub use emblem::Emblem;
pub use file::Error;
pub use head::{Eye, Stance};
pub use layout::{BoardPose, Place, bounds};
pub use lens::Lens;
pub use making::{ArmModel, Misfit};
pub use settings::from_toml;
pub use survey::{Sighting, Survey};
pub use tray::{Tray, Trays};
pub use viewer::Viewer;
