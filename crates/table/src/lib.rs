//! The description of a table: board, caches, marks, arm and camera.
//!
//! Lengths are metres and angles radians. The table's frame is that of the arm's base: x ahead of
//! the arm, y to its left, z up from the table top.

mod camera;
mod config;
mod layout;
mod viewer;

pub use camera::Pinhole;
pub use config::{
    Arm, BoardSpec, Caches, Camera, Error, Marks, Pendulum, Pieces, Simulation, Squares, Table,
    Viewpoints,
};
pub use layout::{BoardPose, Place};
pub use viewer::Viewer;
