//! A real robot: its file, its Feetech servos and its pump, and checks of those and of its webcams.
//!
//! A [`Pilot`] does what is the same for every arm: it wakes it, slows its first moves, halts it
//! and parks it. [`Motors`] are what differs. States are as in `kibitz_motion`.
//!
//! ```
//! use kibitz_drivers::{Robot, check};
//! use kibitz_motion::Arm;
//! use kibitz_table::Table;
//!
//! # let bench = kibitz_stand_ins::Bench::new([0.0; 6], [640, 480]);
//! # let robot_toml = bench.robot_file("");
//! let arm = Arm::nominal(&Table::built_in("so101-webcam").unwrap())?;
//! assert!(check::arm(&Robot::read(&robot_toml)?, &arm).iter().all(check::Finding::is_ok));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod check;
mod fault;
mod feetech;
mod joints;
mod motors;
mod pilot;
mod port;
mod pump;
mod robot;

pub use fault::Fault;
pub use feetech::Servos;
pub use joints::Mapping;
pub use motors::{Left, Motors};
pub use pilot::Pilot;
pub use pump::{Pump, WithPump};
pub use robot::{Drive, Feetech, FileError, Firmata, FirstMoves, Robot, Ros2Control};
