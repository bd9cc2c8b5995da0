//! How good a position looks, in a game that no one has written an evaluation for.
//!
//! It is a sum of weights, and stands for the log-odds that x wins.

mod patterns;
mod tally;

use std::sync::Arc;

use kibitz_board::{Game, Piece, Player, Square};
use kibitz_rules::{Evaluator, Packed};

pub(crate) use self::patterns::Patterns;
pub(crate) use self::tally::Tally;
use crate::profile::Profile;

/// A weight has a fixed part, one that grows with the number of pieces on the board, and one that
/// changes sign with the side to move. The fourth only fills a vector register.
pub(crate) type Weight = [f32; 4];

/// How much the second and third parts count at most. The less, the more slowly they are learned.
const PHASE: f32 = 0.7;
const TEMPO: f32 = 0.3;
/// The number of moves at which mobility counts for nothing.
const USUAL_MOVES: f32 = 8.0;

/// What is weighed in a game.
#[derive(Debug)]
pub(crate) struct Features {
    pub pieces: Vec<Piece>,
    pub profile: Profile,
    pub patterns: Patterns,
}

impl Features {
    /// After the patterns' entries come those for a constant, for x's mobility and for o's.
    pub const OTHERS: usize = 3;

    pub fn new(game: &Evaluator) -> Self {
        let (pieces, profile) = (game.pieces().to_vec(), Profile::new(game));
        Self { patterns: Patterns::new(&profile, pieces.len() + 1), pieces, profile }
    }

    /// How much each part of a weight counts.
    #[inline]
    pub fn context(&self, pieces: usize, to_move: Player) -> Weight {
        let (&least, &most) = (self.profile.pieces.start(), self.profile.pieces.end());
        let fullness = (2 * pieces) as f32 - (least + most) as f32;
        let phase = (fullness / (most - least).max(1) as f32).clamp(-1.0, 1.0);
        [1.0, PHASE * phase, TEMPO * sign(to_move), 0.0]
    }

    /// A measure of how many moves x has, and o, were it their turn.
    #[inline]
    pub fn mobility(&self, game: &Evaluator, state: &Packed) -> [f32; 2] {
        if self.profile.only_places {
            return [0.0; 2];
        }
        let measure = |state| ((1 + game.count_moves(state)) as f32 / USUAL_MOVES).ln();
        let (own, other) = (measure(state), measure(&game.after(state, &[])));
        if game.to_move(state) == Player::X { [own, other] } else { [other, own] }
    }
}

/// The search that plays a game better.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Alpha-beta, with the evaluation.
    AlphaBeta,
    /// Monte Carlo tree search.
    Mcts,
}

/// What [`Practice`](crate::Practice) has learned of a game.
#[derive(Debug, Clone)]
pub struct Evaluation {
    pub(crate) features: Arc<Features>,
    /// By entry.
    pub(crate) weights: Vec<Weight>,
    /// By content, what it is worth to x on an average cell.
    pub(crate) worths: Vec<f32>,
    pub(crate) style: Style,
}

impl Evaluation {
    pub(crate) fn new(features: Arc<Features>, weights: Vec<Weight>, style: Style) -> Self {
        let Features { profile, patterns, .. } = &*features;
        let used = Vec::from_iter((0..profile.size.area()).filter(|&cell| profile.is_used[cell]));
        let worth = |content: usize| {
            let sum: f32 =
                used.iter().map(|cell| weights[cell * patterns.contents + content][0]).sum();
            sum / used.len().max(1) as f32
        };
        let worths = (0..patterns.contents).map(worth).collect();
        Self { features, weights, worths, style }
    }

    /// The search that has won the match at the end of the practice; until then, a guess.
    pub fn style(&self) -> Style {
        self.style
    }

    /// What `piece` adds to the log-odds that x wins, on an average cell, halfway through a game. What it
    /// adds by its moves and with its neighbours is not counted.
    pub fn worth(&self, piece: Piece) -> f32 {
        self.content(piece).map_or(0.0, |content| self.worths[content])
    }

    /// The same on `square`, if pieces ever stand there.
    pub fn worth_on(&self, piece: Piece, square: Square) -> Option<f32> {
        let cell = self.features.profile.size.index(square);
        let content = self.content(piece).filter(|_| self.features.profile.is_used[cell])?;
        Some(self.on_cell(cell, content as u8))
    }

    fn content(&self, piece: Piece) -> Option<usize> {
        Some(1 + self.features.pieces.iter().position(|&own| own == piece)?)
    }

    #[inline]
    pub(crate) fn on_cell(&self, cell: usize, content: u8) -> f32 {
        self.weights[cell * self.features.patterns.contents + usize::from(content)][0]
    }
}

/// 1 for x, and -1 for o.
#[inline]
pub(crate) fn sign(side: Player) -> f32 {
    [1.0, -1.0][side.index()]
}

#[inline]
pub(crate) fn dot(one: Weight, other: Weight) -> f32 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

/// `sum` with `weight` added so many `times`.
#[inline]
pub(crate) fn added(sum: Weight, weight: Weight, times: f32) -> Weight {
    std::array::from_fn(|part| sum[part] + times * weight[part])
}

/// The probability that log-odds stand for.
pub(crate) fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
