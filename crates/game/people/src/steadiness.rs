//! Tells a board at rest from one that a hand is still at.

use std::fmt::Display;

use kibitz_board::{Board, Square};
use kibitz_play::square_name;

/// A board must be seen so often in a row. A hand that passes for a piece does so only once.
const AGREEING: u32 = 2;
/// Doubt is reported after so many looks in a row, which is more than from every angle.
const DOUBTING: u32 = 7;

/// What one look says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Look {
    /// Every square is beyond doubt.
    Board(Board),
    /// Something is not, and these words ask a person to mend it.
    Doubt(String),
    /// A hand is over the table.
    Hand,
}

impl Look {
    /// From the board that was read, or the squares in doubt, or why nothing was read.
    pub fn of(reading: Result<Result<Board, Vec<Square>>, impl Display>) -> Self {
        /// More squares than a stray piece can touch are under something.
        const TOUCHED: usize = 4;
        Self::Doubt(match reading {
            Ok(Ok(board)) => return Self::Board(board),
            Ok(Err(squares)) if squares.len() <= TOUCHED => format!(
                "kibitz is not sure of {}. Please set any piece there on the middle of its place.",
                Vec::from_iter(squares.into_iter().map(square_name)).join(", ")
            ),
            Ok(Err(_)) => "Something hides the board. Please take it away.".into(),
            Err(cause) => format!("Please clear the camera's view: {cause}."),
        })
    }
}

/// Passes on each state of the table once, when it has lasted.
#[derive(Debug, Clone, Default)]
pub struct Steadiness {
    last: Option<Look>,
    looks: u32,
}

impl Steadiness {
    /// `look`, if with it a board or a doubt has lasted long enough.
    pub fn take(&mut self, look: Look) -> Option<Look> {
        let goes_on = match (&self.last, &look) {
            (Some(Look::Doubt(_)), Look::Doubt(_)) => true,
            (last, look) => last.as_ref() == Some(look),
        };
        self.looks = if goes_on { self.looks.saturating_add(1) } else { 1 };
        match self.last.insert(look) {
            look @ Look::Board(_) if self.looks == AGREEING => Some(look.clone()),
            look @ Look::Doubt(_) if self.looks == DOUBTING => Some(look.clone()),
            _ => None,
        }
    }
}
