//! What is fixed while rules are searched for.

use std::time::Instant;

use kibitz_rules::{Rules, Setting};

use crate::evidence::{Game, count_turns};
use crate::grammar::{Breadth, Grammar};

/// Fewer turns than this hardly ever pay for a term of the wide grammar, unless they cannot be explained
/// without it.
const TURNS_FOR_WIDE: usize = 600;

/// How far a long run has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// It tries one of so many boards, counted from 1.
    Board(usize, usize),
    /// The rules of movement explain so many of so many turns.
    Moves(usize, usize),
    /// It looks for the endings.
    Endings,
    /// It tests the rules against the games.
    Checking,
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Board(which, all) => write!(f, "trying board {which} of {all}"),
            Self::Moves(some, all) => write!(f, "learning the moves: {some} of {all} turns fit"),
            Self::Endings => f.write_str("learning the endings"),
            Self::Checking => f.write_str("testing the rules against the games"),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub setting: &'a Setting,
    pub grammar: &'a Grammar<'a>,
    pub games: &'a [Game],
    /// A new rule needs so many examples.
    pub least_support: usize,
    /// Whether some boards seem to be misread.
    pub is_noisy: bool,
    /// How many times better the players like captures than other moves.
    pub appetite: f64,
    pub deadline: Option<Instant>,
    pub tell: &'a (dyn Fn(Progress) + Sync),
}

impl Task<'_> {
    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn turns(&self) -> usize {
        count_turns(self.games)
    }

    pub fn breadth(&self) -> Breadth {
        if self.turns() < TURNS_FOR_WIDE { Breadth::Narrow } else { Breadth::Wide }
    }

    /// The board and the pieces, with no rules.
    pub fn bare_rules(&self) -> Rules {
        Rules { setting: self.setting.clone(), rules: Vec::new() }
    }
}
