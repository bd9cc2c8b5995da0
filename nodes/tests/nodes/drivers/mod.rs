//! The drivers' node over a router, against stand-ins for the hardware.

mod controller;
mod feetech;
mod frames;
mod ra605;
mod rig;
mod ros2_control;
