use std::fmt;

use crate::{Board, Player};

/// A board, and whose turn it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The pieces.
    pub board: Board,
    /// The side to move.
    pub to_move: Player,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} to move", self.board, self.to_move)
    }
}
