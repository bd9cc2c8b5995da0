//! Tells a board at rest from one that a hand is still at.

use kibitz_board::Board;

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
