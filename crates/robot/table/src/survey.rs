//! What vision tells the arm.

use kibitz_board::Piece;
use nalgebra::Point3;

use crate::BoardPose;

/// A piece, wherever it is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sighting {
    /// Whose it is, and of which kind.
    pub piece: Piece,
    /// The middle of its underside.
    pub spot: Point3<f64>,
}

/// Everything on the table, as one picture shows it.
#[derive(Debug, Clone, PartialEq)]
pub struct Survey {
    /// Where the board lies.
    pub board_pose: BoardPose,
    /// What each of [`Table::places`](crate::Table::places) holds, unless that is in doubt.
    pub contents: Vec<Option<Option<Piece>>>,
    /// The pieces in sight: in their places, and astray.
    pub pieces: Vec<Sighting>,
}
