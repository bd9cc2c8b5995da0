//! The drivers, against stand-ins for the hardware.

mod checks;
mod pump;
mod robot_file;
mod servo_mishaps;
mod servo_moves;
#[path = "../stand_in/mod.rs"]
mod stand_in;
mod support;
mod webcam;
