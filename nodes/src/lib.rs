//! The nodes: thin loops that join the bus to the other crates.
//!
//! Each `run` declares what it hears, announces itself, and then serves until it is dropped.

mod agent;
pub mod arm;
pub mod conductor;
pub mod convert;
mod eyes;
pub mod observer;
pub mod output;
pub mod pendulum_camera;
pub mod player;
pub mod referee;
pub mod table;
pub mod vision;
pub mod wannabe;
pub mod watched;

/// Every node, by the name that it has on the bus and in the policy.
pub const NAMES: [&str; 10] = [
    "observer",
    "referee",
    "table",
    "pendulum_camera",
    "vision",
    "arm",
    "protagonist",
    "antagonist",
    "wannabe",
    "conductor",
];
