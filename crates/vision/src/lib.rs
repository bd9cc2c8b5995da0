//! From a picture to the board's pose and a belief per cell.
//!
//! Marks beside the arm give the camera's pose in every picture. One picture of the known
//! position, with the board empty and the caches full, gives a [`Calibration`] for its viewpoint:
//! where the grid is, and what empty, X and O look like from there.

mod blobs;
mod calibration;
mod grid;
mod marks;
mod reading;
mod sight;
mod templates;

use image::RgbImage;
use kibitz_table::Pinhole;

pub use calibration::Calibration;
pub use reading::{Belief, Reading};

/// A picture, and what is known of how it was taken.
#[derive(Debug, Clone, Copy)]
pub struct Shot<'a> {
    /// The pixels.
    pub picture: &'a RgbImage,
    /// The camera's intrinsics.
    pub pinhole: Pinhole,
    /// The angle that the pendulum was sent to. It is never quite there.
    pub nominal_angle: f64,
}

/// Why a picture could not be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The camera's pose is unknown.
    #[error("fewer than four of the marks beside the arm are in sight, where they should be")]
    NoMarks,
    /// The board was not found.
    #[error("no empty grid of the board's size is in sight")]
    NoGrid,
    /// The templates do not work even on the picture that they were made from.
    #[error("the pieces in the caches cannot be told from each other or from an empty square")]
    Indistinct,
    /// OpenCV failed.
    #[error("OpenCV: {0}")]
    OpenCv(#[from] opencv::Error),
}
