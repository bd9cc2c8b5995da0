//! The bus on ROS 2, through r2r. Without the feature `ros` this crate is empty.
//!
//! ```
//! # #[cfg(feature = "ros")] {
//! use kibitz_bus::{Bus, Inbox, msg, topics};
//! use kibitz_ros::Link;
//!
//! tokio::runtime::Runtime::new()?.block_on(async {
//!     let conductor = Bus::new("conductor", Link::new("conductor", "/example")?);
//!     let wannabe = Bus::new("wannabe", Link::new("wannabe", "/example")?);
//!     let mut heard = Inbox::of(&wannabe, topics::turn())?;
//!     let turn = msg::Turn { phase: msg::Turn::TRAINING, ..Default::default() };
//!     assert_eq!(heard.ask(&conductor.publisher(topics::turn())?, &turn, Some).await?, turn);
//!     Ok::<(), kibitz_bus::Error>(())
//! })?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![cfg(feature = "ros")]

#[cfg(control_msgs)]
mod actions;
mod link;
#[cfg(moveit_msgs)]
pub mod moveit;
mod parameters;
pub mod security;
mod services;
mod spinner;

pub use link::Link;
pub use parameters::{as_flags, without_ros_arguments};

fn failure(error: impl ToString) -> kibitz_bus::Error {
    kibitz_bus::Error::Ros(error.to_string())
}
