//! Photos of a Go or Gomoku board, from any camera.
//!
//! Two small networks, trained only on rendered pictures, do the seeing. The finder marks the points
//! of a board, bare or under stones, and a [`Grid`] is grown through them. The reader then gets the
//! board redrawn as if from above. It says of each point whether it is on the board, where exactly,
//! and what is on it. [`look`] reads one photo, and a [`Follower`] one frame after another.

mod cells;
mod convolution;
mod finder;
mod follow;
mod grid;
mod lattice;
mod network;
mod overlay;
mod reader;
mod search;

use image::RgbImage;
use kibitz_rules::{Size, Square};
use nalgebra::Point2;

pub use self::follow::Follower;
pub use self::grid::Grid;
use self::reader::Glance;
use crate::{Belief, Reading};

/// The numbers of lines that are tried when none is given.
pub const SIZES: [u8; 4] = [9, 13, 15, 19];

/// A photo is in doubt when its [`Reading::risk`] is above this.
pub const MOST_WRONG: f64 = 5.0;

/// What a person may say of a picture.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hints {
    /// The number of lines each way.
    pub lines: Option<u8>,
    /// The pixels of the grid's four corner points, in any order.
    pub corners: Option<[Point2<f64>; 4]>,
}

/// A board in a picture.
#[derive(Debug, Clone)]
pub struct Sighted {
    /// Where its points are.
    pub grid: Grid,
    /// What is on them. Black is x, and nothing is known of a point under a hand.
    pub reading: Reading,
}

/// Why no board is given.
#[derive(Debug, thiserror::Error)]
pub enum Unseen {
    /// Nothing looks like a grid.
    #[error("no Go board is in sight")]
    NoBoard,
    /// A grid, but not a whole one of a size that was tried.
    #[error("a grid is in sight, but not the four edges of a board of {} lines", either(.0))]
    NoEdges(Vec<u8>),
    /// A [`Follower`] has lost its own.
    #[error("only another board is in sight")]
    Another,
    /// The hints are of no use.
    #[error("the four corners, in pixels, do not enclose a board")]
    Corners,
    /// OpenCV failed.
    #[error("OpenCV: {0}")]
    OpenCv(#[from] opencv::Error),
}

fn either(sizes: &[u8]) -> String {
    match &Vec::from_iter(sizes.iter().map(u8::to_string))[..] {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        one => one.concat(),
    }
}

/// Finds the board in a photo, and reads it. Its first row is the one nearest the top.
pub fn look(picture: &RgbImage, hints: &Hints) -> Result<Sighted, Unseen> {
    let grid = search::find(picture, hints)?.upright();
    Ok(Sighted { reading: Glance::new(picture, &grid, reader::ALL_VIEWS).reading(), grid })
}

/// Reads a board whose points are within half a pitch of `pixel`, and numbers them as that does.
/// It takes second opinions only if a point is in doubt.
pub(crate) fn read_near(
    picture: &RgbImage,
    size: Size,
    pixel: impl Fn(Square) -> Point2<f64>,
) -> opencv::Result<Option<Sighted>> {
    let place = |square: Square| Point2::new(square.col, square.row).cast();
    let matches = Vec::from_iter(size.squares().map(|square| (place(square), pixel(square))));
    let Some(grid) = Grid::through(&matches, size.rows())? else { return Ok(None) };
    let mut glance = Glance::new(picture, &grid.bent(&matches), 1);
    for _ in 0..3 {
        let Some(nearer) = search::refit(&glance, Default::default(), size.rows())? else { break };
        if glance.misfit() < search::SNUG {
            let is_whole = glance.agreement_in_place() > search::AGREED;
            let mut reading = glance.reading();
            if is_whole && reading.beliefs.iter().any(Belief::is_doubtful) {
                reading = Glance::new(picture, &nearer, reader::ALL_VIEWS).reading();
            }
            return Ok(is_whole.then_some(Sighted { grid: nearer, reading }));
        }
        glance = Glance::new(picture, &nearer, 1);
    }
    Ok(None)
}
