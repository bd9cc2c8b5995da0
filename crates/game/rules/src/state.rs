use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use kibitz_board::{Board, Position};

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
    /// Oldest first. They are kept only for an interpreter that remembers.
    pub(crate) earlier: Vec<Arc<Board>>,
}

impl State {
    pub(crate) fn new(position: Position, past: Option<Packed>) -> Self {
        Self { position, past, earlier: Vec::new() }
    }

    /// The board, and the side to move.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The boards before it, oldest first, if an [`Interpreter`](crate::Interpreter) remembers them.
    pub fn earlier(&self) -> impl ExactSizeIterator<Item = &Board> {
        self.earlier.iter().map(Arc::as_ref)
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
