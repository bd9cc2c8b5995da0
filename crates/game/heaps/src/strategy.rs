//! Playing a heap game perfectly.

use kibitz_board::Player;

use crate::learner::learn_within;
use crate::truth::Truth;
use crate::{Example, Extent, Formula, HeapGame, Unlearned};

/// The paper needs at most so many examples.
const FIRST_EXAMPLES: usize = 26;
/// A formula that breaks a condition gets more examples, at most so many times.
const ROUNDS: usize = 8;
const CORRECTIONS: usize = 4;
/// For each round, about a fifth of a second, since a player may be waiting.
const WORK: usize = 80_000_000;
/// For another length than the usual, a formula is checked on about so many positions.
const POSITIONS_CHECKED: f64 = 20_000.0;
/// A heap has as many moves as pieces, so the work for one heap grows as the square of this.
const LARGEST_CHECKED: u32 = 200;

/// A way to tell a game's P-positions, and the paper's move generator on top of it.
#[derive(Debug, Clone)]
pub struct Strategy {
    game: HeapGame,
    formula: Option<Formula>,
    truth: Truth,
}

impl HeapGame {
    /// A formula that meets the three conditions in [`crate::Kind::extent`]. It is learned from examples
    /// made by search, to which the smallest positions that an earlier formula got wrong are added.
    pub fn learn(self, seed: u64) -> Result<Formula, Unlearned> {
        let (mut examples, mut truth) = (self.examples(FIRST_EXAMPLES, seed), Truth::new(self));
        for _ in 0..ROUNDS {
            let formula = learn_within(&examples, WORK)?.formula;
            if self.check(&formula, self.kind.extent()).is_ok() {
                return Ok(formula);
            }
            let labelled =
                |position: Vec<u32>| Some(Example { is_p: truth.is_p(&position)?, position });
            let all = self.kind.positions(self.kind.extent()).filter_map(labelled);
            examples.extend(
                all.filter(|example| formula.holds(&example.position) != example.is_p)
                    .take(CORRECTIONS),
            );
        }
        Err(Unlearned::Inexact)
    }
}

impl Strategy {
    /// Plays by `formula`, right or wrong.
    pub fn by(game: HeapGame, formula: Formula) -> Self {
        Self { game, formula: Some(formula), truth: Truth::new(game) }
    }

    /// Plays by a learned formula if one holds for positions of this `length`, and else by search.
    pub fn learned(game: HeapGame, length: usize) -> Self {
        let short = length.min(POSITIONS_CHECKED.log2() as usize);
        let most =
            (POSITIONS_CHECKED.powf(1.0 / short as f64) as u32 - 1).clamp(1, LARGEST_CHECKED);
        let serves = |formula: &Formula| {
            length == game.kind.extent().length
                || !formula.has_columns()
                    && game.check(formula, Extent { length: short, most }).is_ok()
        };
        Self { game, formula: game.learn(0).ok().filter(serves), truth: Truth::new(game) }
    }

    /// The formula that it plays by, unless it searches.
    pub fn formula(&self) -> Option<&Formula> {
        self.formula.as_ref()
    }

    /// `None` if it has no formula, and the position is too large to search.
    pub fn is_p(&mut self, position: &[u32]) -> Option<bool> {
        match &self.formula {
            Some(formula) => Some(formula.holds(position)),
            None => self.truth.is_p(position),
        }
    }

    /// A move to a P-position; with none, the one that changes least, to give the opponent time to err.
    pub fn advise(&mut self, position: &[u32], side: Player) -> Option<Vec<u32>> {
        let [mut all, least] = [self.game.kind; 2].map(|kind| kind.moves(position, side));
        let change = |next: &Vec<u32>| {
            next.iter().zip(position).map(|(a, b)| u64::from(a.abs_diff(*b))).sum::<u64>()
        };
        let can_win = self.is_p(position) == Some(false);
        can_win
            .then(|| all.find(|next| self.is_p(next) == Some(true)))
            .flatten()
            .or_else(|| least.min_by_key(change))
    }
}
