//! The bus on ROS 2, through r2r. Without the feature `ros` this crate is empty.
#![cfg(feature = "ros")]

mod link;
mod parameters;
mod services;
mod spinner;

pub use link::Link;
pub use parameters::{as_flags, without_ros_arguments};

fn failure(error: impl ToString) -> kibitz_bus::Error {
    kibitz_bus::Error::Ros(error.to_string())
}
