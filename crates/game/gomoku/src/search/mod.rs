//! Tree search with threat sequences, guided by a [`Model`].

mod memory;
pub(crate) mod score;
pub(crate) mod threats;
mod tree;

use std::sync::Arc;

use kibitz_board::{Position, Square};
use kibitz_play::Budget;

use self::memory::Memory;
use self::score::{PROVEN, Score, WIN};
use self::threats::sensible_moves;
use self::tree::{PLY, Tree};
use crate::field::Field;
use crate::model::{Model, Tables};
use crate::point::Point;
use crate::shape::Rule;
use crate::weighting::heaviest;

const DEEPEST: i32 = 100;
/// After a forced end is seen, the search goes on for so many plies, to find a better one.
const BEYOND_PROOF: i32 = 2;

/// A move, and what the search thinks of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Choice {
    /// Where to play.
    pub square: Square,
    /// The share of the points that the mover can expect.
    pub chance: f32,
    /// In how many turns, this one included, the mover wins by force; negative if it loses.
    pub forced_end: Option<i32>,
}

/// The search, with what it remembers from earlier moves.
pub struct Searcher {
    rule: Rule,
    tables: Arc<Tables>,
    memory: Memory,
}

impl Searcher {
    /// Enough memory for some seconds a move.
    pub const USUAL_BYTES: usize = 32 << 20;

    /// A searcher for boards of one size, which remembers up to `bytes`.
    pub fn new(model: &Model, rule: Rule, bytes: usize) -> Self {
        Self { rule, tables: Tables::new(model), memory: Memory::new(bytes) }
    }

    /// The best move that it finds within `budget`, unless the board is full.
    pub fn choose(&mut self, position: &Position, budget: Budget) -> Option<Choice> {
        let tables = Arc::clone(&self.tables);
        let mut field = Field::new(position, self.rule, &tables);
        let (square, score) = match self.think(&mut field, budget) {
            Some((point, score)) => (point.square(), score),
            None => (heaviest(position, self.rule)?, 0),
        };
        let forced_end = (score.abs() > PROVEN).then(|| score.signum() * (WIN - score.abs()));
        Some(Choice { square, chance: score::chance(score), forced_end })
    }

    /// One ply deeper at a time. There is no answer if no empty point is near a stone.
    pub(crate) fn think(&mut self, field: &mut Field, budget: Budget) -> Option<(Point, Score)> {
        if let Some(five) = field.five(field.to_move()) {
            return Some((five, WIN - 1));
        }
        let moves = sensible_moves(field);
        let liked = moves.iter().max_by(|&a, &b| field.liking(a).total_cmp(&field.liking(b)))?;
        let mut deepest = if moves.iter().nth(1).is_some() { DEEPEST } else { 2 };
        let (memory, choice) = (&mut self.memory, Some((liked, 0)));
        let mut tree = Tree { field, memory, meter: budget.start(), moves: Vec::new(), choice };
        let mut depth = 1;
        while depth <= deepest {
            match tree.search(depth * PLY, 0, -WIN, WIN) {
                Some(score) if score.abs() > PROVEN => deepest = deepest.min(depth + BEYOND_PROOF),
                Some(_) => {}
                None => break,
            }
            depth += 1;
        }
        tree.choice
    }
}
