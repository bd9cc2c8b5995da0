use std::fmt;
use std::ops::Deref;

use kibitz_board::Position;

/// A position, and what the rules remember of the boards before it.
///
/// It belongs to the [`BoardGame`](crate::BoardGame) that made it: to follow one game by two sets of
/// rules takes two states.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    position: Position,
    past: Past,
}

/// What the rules ask of earlier boards.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Past {}

impl State {
    pub(crate) fn new(position: Position) -> Self {
        Self { position, past: Past::default() }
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
