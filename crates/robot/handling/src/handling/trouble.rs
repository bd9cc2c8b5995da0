//! What the arm cannot mend alone, in words for a person.

use std::fmt;

use kibitz_board::{Piece, Square};
use kibitz_table::Place;
use nalgebra::Point3;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Trouble {
    /// No picture could be read, for this reason.
    Blind(String),
    /// These squares are in doubt from every angle.
    Unclear(Vec<Square>),
    NoPiece(Piece),
    NoRoom(Piece),
    /// A piece on `spot`, which is `apart` metres from the middle of `near`, will not be moved.
    Stuck {
        piece: Piece,
        spot: Point3<f64>,
        near: Place,
        apart: Option<f64>,
        to: Place,
    },
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blind(why) => {
                write!(f, "Clear the camera's view, and put the board back in its place: {why}.")
            }
            Self::Unclear(squares) => {
                let squares = Vec::from_iter(squares.iter().map(Square::to_string)).join(", ");
                write!(
                    f,
                    "Clear or shade the view of {squares}, and set any piece there in the middle of its square."
                )
            }
            Self::NoPiece(piece) => {
                let letter = piece.letter();
                write!(
                    f,
                    "Find a lost or a spare {letter} piece, and put it in the cache for {letter}."
                )
            }
            Self::NoRoom(piece) => write!(
                f,
                "Clear the cache for {} of all but its own pieces, and set those in their squares.",
                piece.letter()
            ),
            Self::Stuck { piece, near, apart: None, to, .. } => {
                let letter = piece.letter();
                write!(f, "Move the {letter} piece from {near} to {to}.")
            }
            Self::Stuck { piece, near, apart: Some(apart), to, .. } => {
                let letter = piece.letter();
                write!(
                    f,
                    "Move the {letter} piece that lies {:.0} mm from the middle of {near} to {to}.",
                    apart * 1e3
                )
            }
        }
    }
}
