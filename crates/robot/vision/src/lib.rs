//! From a picture to the board's pose, a belief per cell, and the place of every piece.
//!
//! Marks beside the arm give the camera's pose in every picture, and the colour of the light. One
//! picture of the known position, with the board empty and the caches full, gives an
//! [`Appearance`]: what the board, an empty square, an X and an O look like. [`teach`] gives one for
//! a board of any other design. [`kibitz_reader`] needs neither: it reads photos of any board.
//!
//! ```
//! use kibitz_sim::World;
//! use kibitz_table::{Table, Viewer};
//! use kibitz_vision::{Scanner, Shot};
//!
//! let table = Table::built_in("so101").unwrap();
//! let (mut world, (eye, stance)) = (World::new(table.clone(), Default::default(), 1)?, table.stance(Viewer::Wannabe, 0));
//! world.swing(stance);
//! let (picture, lens) = (&world.photograph(eye).unwrap(), table.lens(eye).unwrap());
//! let shot = Shot { picture, lens, nominal_pose: table.camera_pose(eye, &stance) };
//! assert_eq!(Scanner::default().read(&table, &shot)?.reading.to_string(), ".../.../...");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appearance;
mod blobs;
mod changes;
mod dots;
mod ellipses;
mod faces;
mod faint;
mod glare;
mod grid;
mod labels;
mod landmarks;
mod marks;
mod overlay;
mod pieces;
mod plan;
mod scan;
mod scanner;
mod sight;
mod start;
mod stones;
mod teach;
mod templates;

use image::RgbImage;
use kibitz_table::Lens;
use nalgebra::Isometry3;

pub use appearance::Appearance;
pub use changes::hatch_changes;
pub use marks::{Found, Pair, Pattern};
pub use overlay::overlay;
pub use scan::Scan;
pub use scanner::Scanner;
pub use stones::StoneReader;
pub use teach::{Pieces, SetupPictures, Taught, teach};

/// A picture, and what is known of how it was taken.
#[derive(Debug, Clone, Copy)]
pub struct Shot<'a> {
    /// The pixels.
    pub picture: &'a RgbImage,
    /// The camera's intrinsics.
    pub lens: Lens,
    /// From the optical frame to the table's, by the joints' readings. It is never quite there.
    pub nominal_pose: Isometry3<f64>,
}

/// Why a picture could not be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The camera's pose is unknown.
    #[error(
        "fewer than four of the marks beside the arm are in sight, or the camera is not calibrated"
    )]
    NoMarks,
    /// The board was not found in a picture of the known position.
    #[error("no empty grid of the board's size is in sight")]
    NoGrid,
    /// The board was not found again.
    #[error("the board is hidden, or is more than a third of a square from its place")]
    NoBoard,
    /// The templates do not work even on the picture that they were made from.
    #[error("the pieces cannot be told from each other or from an empty square")]
    Indistinct,
    /// A picture for [`teach`] is not as asked, or what it taught cannot be used.
    #[error("{0}")]
    Setup(String),
    /// OpenCV failed.
    #[error("OpenCV: {0}")]
    OpenCv(#[from] opencv::Error),
}
