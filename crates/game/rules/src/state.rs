use std::fmt;
use std::ops::Deref;

use kibitz_board::Position;

use crate::Packed;

/// A position, and what the rules remember of the boards before it.
///
/// It belongs to the [`BoardGame`](crate::BoardGame) that made it: to follow one game by two sets of
/// rules takes two states.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    position: Position,
    /// Unless the rules remember nothing.
    pub(crate) past: Option<Packed>,
}

impl State {
    pub(crate) fn new(position: Position, past: Option<Packed>) -> Self {
        Self { position, past }
    }

    /// The board, and the side to move.
    pub fn position(&self) -> Position {
        self.position
    }
}

impl Deref for State {
    type Target = Position;

    fn deref(&self) -> &Position {
        &self.position
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.fmt(f)
    }
}
