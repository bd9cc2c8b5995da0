//! What is fixed while rules are searched for.

use std::time::Instant;

use kibitz_languages::clauses::Helper;
use kibitz_rules::{Rules, Setting};

use crate::evidence::{Game, count_turns};
use crate::grammar::{Breadth, Grammar, Without};
use crate::players::Players;

/// Fewer turns than this hardly ever pay for a term of the wide grammar, unless they cannot be explained
/// without it.
const TURNS_FOR_WIDE: usize = 600;

/// Whom to tell how far a run has come.
pub type Tell<'a> = &'a (dyn Fn(Progress) + Sync);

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
    /// It looks for questions, and has had so many answers.
    Wondering(usize),
    /// It changes the rules to suit the answer with this number.
    Revising(usize),
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Board(which, all) => write!(f, "trying board {which} of {all}"),
            Self::Moves(some, all) => write!(f, "learning the moves: {some} of {all} turns fit"),
            Self::Endings => f.write_str("learning the endings"),
            Self::Checking => f.write_str("testing the rules against the games"),
            Self::Wondering(0) => f.write_str("looking for questions"),
            Self::Wondering(heard) => write!(f, "looking for question {}", heard + 1),
            Self::Revising(answer) => write!(f, "changing the rules to suit answer {answer}"),
        }
    }
}

/// What a search is given beside the games.
pub(crate) struct Means<'a> {
    pub helpers: &'a [Helper],
    pub without: &'a Without,
    pub players: Players,
    pub deadline: Option<Instant>,
    pub tell: Tell<'a>,
}

impl<'a> Means<'a> {
    pub fn grammar(&self, setting: &Setting) -> Grammar<'a> {
        Grammar::new(setting, self.helpers, self.without)
    }

    pub fn task<'b>(
        &'b self,
        setting: &'b Setting,
        grammar: &'b Grammar,
        games: &'b [Game],
    ) -> Task<'b> {
        Task {
            setting,
            grammar,
            games,
            least_support: 1,
            is_noisy: false,
            appetite: 1.0,
            players: self.players,
            least_breadth: Breadth::Narrow,
            deadline: self.deadline,
            tell: self.tell,
        }
    }

    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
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
    pub players: Players,
    /// It uses this much of the grammar, however few the turns are.
    pub least_breadth: Breadth,
    pub deadline: Option<Instant>,
    pub tell: Tell<'a>,
}

impl Task<'_> {
    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn turns(&self) -> usize {
        count_turns(self.games)
    }

    pub fn breadth(&self) -> Breadth {
        if self.turns() < TURNS_FOR_WIDE { self.least_breadth } else { Breadth::Wide }
    }

    /// The board and the pieces, with no rules.
    pub fn bare_rules(&self) -> Rules {
        Rules { setting: self.setting.clone(), rules: Vec::new() }
    }
}
