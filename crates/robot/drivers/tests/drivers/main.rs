//! The drivers, against stand-ins for the hardware.

mod checks;
mod pump;
mod robot_file;
mod servo_mishaps;
mod servo_moves;
mod support;
mod webcam;
