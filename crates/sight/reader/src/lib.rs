//! Photos of a game board, from any camera, with no marks and no set-up.
//!
//! For each [`Kind`] of board, two small networks do the seeing. They are trained only on rendered
//! pictures. The finder marks the points of a board, which are the places where pieces belong, and a
//! [`Grid`] is grown through them. The reader then gets the board redrawn as if from above. It says of
//! each point whether it is on the board, where exactly, and what is on it. [`look`] reads one photo,
//! and a [`Follower`] one frame after another.
//!
//! ```
//! use kibitz_reader::{Hints, look};
//! use kibitz_studio::{Room, View};
//!
//! let board = format!("x......../.o.......{}", "/.........".repeat(7)).parse()?;
//! let photo = Room::homely(9).photograph(&View::SEATED, &board, None);
//! assert_eq!(look(&photo.picture, &Hints::default())?.reading.most_probable(), board);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod convolution;
mod diagram;
pub mod drawing;
mod familiarity;
mod finder;
mod fit;
mod follow;
mod grid;
pub mod homography;
mod lattice;
mod network;
mod overlay;
mod patch;
pub mod pixels;
mod plan;
mod reader;
mod reading;
pub mod resize;
mod rivalry;
mod search;
mod sides;
mod tensor;

use image::RgbImage;
use kibitz_board::{Size, Square};
use nalgebra::Point2;

use self::familiarity::Familiarity;
pub use self::familiarity::Glimpse;
pub use self::follow::Follower;
pub use self::grid::Grid;
use self::reader::{Extent, Glance};
pub use self::reading::{Belief, Reading};

/// The numbers of lines that a Go board is taken to have when none is given.
pub const GO_SIZES: [u8; 4] = [9, 13, 15, 19];

/// Where a board has its pieces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Where its lines cross, as in Go and Gomoku.
    Go,
    /// In its cells, as in chess, Connect Four and tic-tac-toe.
    Cells,
}

/// What a person may say of a picture.
#[derive(Debug, Clone, Copy, Default)]
pub struct Hints {
    /// The kind of board.
    pub kind: Option<Kind>,
    /// Its rows and columns. For Go, a size that is not square may be that of a part of the board.
    pub size: Option<Size>,
    /// The pixels of the four corners of the board's lines, in any order.
    pub corners: Option<[Point2<f64>; 4]>,
}

/// A board in a picture.
#[derive(Debug, Clone)]
pub struct Sighted {
    /// Where its points are.
    pub grid: Grid,
    /// What is on them. The darker side is x, and nothing is known of a point under a hand.
    pub reading: Reading,
}

impl Sighted {
    /// Whether so many points are expected to be wrong that the board should not be believed.
    pub fn is_in_doubt(&self) -> bool {
        let most_wrong = match self.grid.kind() {
            Kind::Go => 5.0,
            // One hidden cell is too many on 3×3, and three are on 8×8.
            Kind::Cells => 0.5 + self.grid.size().area() as f64 / 64.0,
        };
        self.reading.risk() > most_wrong
    }
}

/// Why no board is given.
#[derive(Debug, thiserror::Error)]
pub enum Unseen {
    /// Nothing looks like a grid.
    #[error("no board is in sight")]
    NoBoard,
    /// A grid, but not a whole one of a size that was tried.
    #[error("a grid is in sight, but not the four edges of a board")]
    NoEdges,
    /// A board, but not of the size that was given.
    #[error("the board in sight is {seen}, and not {wanted}")]
    OtherSize {
        /// Its size.
        seen: Size,
        /// The one that was given.
        wanted: Size,
    },
    /// A [`Follower`] has lost its own.
    #[error("only another board is in sight")]
    Another,
    /// The hints are of no use.
    #[error("the four corners, in pixels, do not enclose a board")]
    Corners,
}

/// Finds the board in a photo, and reads it. Its first row is the one nearest the top.
pub fn look(picture: &RgbImage, hints: &Hints) -> Result<Sighted, Unseen> {
    let grid = locate(picture, hints)?;
    let reading = diagram::read(picture, &grid).unwrap_or_else(|| {
        let glimpse = Glimpse::new(&Glance::new(picture, &grid, reader::ALL_VIEWS), grid.kind());
        let mut familiarity = Familiarity::default();
        familiarity.learn(&glimpse);
        familiarity.read(&glimpse)
    });
    Ok(Sighted { grid, reading })
}

/// The upright grid of a board that has not been seen before.
fn locate(picture: &RgbImage, hints: &Hints) -> Result<Grid, Unseen> {
    match (search::find(picture, hints), hints.size) {
        (Ok(grid), size) => Ok(grid.upright(size)),
        (Err(unseen @ (Unseen::NoBoard | Unseen::NoEdges)), Some(wanted)) => {
            let other = search::find(picture, &Hints { size: None, ..*hints }).ok();
            let seen = other.map(|grid| grid.upright(None).size()).filter(|&seen| seen != wanted);
            Err(seen.map_or(unseen, |seen| Unseen::OtherSize { seen, wanted }))
        }
        (Err(unseen), _) => Err(unseen),
    }
}

/// Reads a board whose points are within half a pitch of `pixel`, and numbers them as that does.
/// It takes second opinions only if a point is in doubt.
pub fn read_near(
    picture: &RgbImage,
    kind: Kind,
    size: Size,
    pixel: impl Fn(Square) -> Point2<f64>,
) -> Option<Sighted> {
    let matches =
        Vec::from_iter(size.squares().map(|square| (grid::place_of(square), pixel(square))));
    let grid = Grid::through(&matches, kind, size)?;
    let mut glance = Glance::new(picture, &grid.clone().bent(&matches), 1);
    for _ in 0..3 {
        let Some(nearer) = fit::refit(&grid, &glance) else { break };
        if glance.misfit() < fit::SNUG {
            let is_whole = glance.agreement_in_place(Extent::Whole) > search::AGREED;
            let mut reading = glance.reading();
            if is_whole && reading.beliefs.iter().any(Belief::is_doubtful) {
                reading = Glance::new(picture, &nearer, reader::ALL_VIEWS).reading();
            }
            return is_whole.then_some(Sighted { grid: nearer, reading });
        }
        glance = Glance::new(picture, &nearer, 1);
    }
    None
}
