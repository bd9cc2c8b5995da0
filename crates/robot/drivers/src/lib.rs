//! A real robot: its file, its Feetech servos, its pump and its webcams, and checks of them.
//!
//! A [`Pilot`] does what is the same for every arm: it wakes it, slows its first moves, halts it
//! and parks it. [`Motors`] are what differs. States are as in `kibitz_motion`.

pub mod check;
mod fault;
mod feetech;
mod joints;
mod motors;
mod pilot;
mod port;
mod pump;
mod robot;
mod webcam;

pub use fault::Fault;
pub use feetech::Servos;
pub use joints::Mapping;
pub use motors::{Left, Motors};
pub use pilot::Pilot;
pub use pump::{Pump, WithPump};
pub use robot::{Camera, Drive, Feetech, FileError, Firmata, FirstMoves, Robot, Ros2Control};
pub use webcam::{Frame, Webcam};
