//! The sum of a board's weights, kept up as moves are made and taken back.

use kibitz_board::Player;
use kibitz_rules::Change;

use super::{Evaluation, Weight, added, dot, sign};

pub(crate) struct Tally<'a> {
    evaluation: &'a Evaluation,
    board: Vec<u8>,
    /// For each pattern, the entry that the board picks.
    entries: Vec<u32>,
    totals: Totals,
    /// What the changed cells held, oldest first.
    earlier: Vec<Change>,
}

#[derive(Clone, Copy)]
struct Totals {
    sum: Weight,
    pieces: usize,
}

/// What it takes to go back to the board before a move.
#[must_use]
pub(crate) struct Undo(Totals, usize);

impl<'a> Tally<'a> {
    pub fn new(evaluation: &'a Evaluation, board: Vec<u8>) -> Self {
        let (patterns, weights) = (&evaluation.features.patterns, &evaluation.weights);
        let entries = patterns.all.iter().map(|own| (own.start + patterns.way(own, &board)) as u32);
        let entries = Vec::from_iter(entries);
        let add = |sum, &entry: &u32| added(sum, weights[entry as usize], 1.0);
        let totals = Totals {
            sum: entries.iter().fold(weights[patterns.entries], add),
            pieces: board.iter().filter(|&&content| content != 0).count(),
        };
        Self { evaluation, board, entries, totals, earlier: Vec::new() }
    }

    /// The content of each cell.
    #[inline]
    pub fn board(&self) -> &[u8] {
        &self.board
    }

    pub fn make(&mut self, changes: &[Change]) -> Undo {
        let undo = Undo(self.totals, self.earlier.len());
        let Evaluation { features, weights, .. } = self.evaluation;
        let mut sum = self.totals.sum;
        for &Change { cell, content } in changes {
            let old = std::mem::replace(&mut self.board[usize::from(cell)], content);
            self.earlier.push(Change { cell, content: old });
            self.totals.pieces += usize::from(content != 0);
            self.totals.pieces -= usize::from(old != 0);
            let rise = i32::from(content) - i32::from(old);
            for &(pattern, place) in &features.patterns.through[usize::from(cell)] {
                let entry = &mut self.entries[pattern as usize];
                let before = weights[*entry as usize];
                *entry = entry.wrapping_add_signed(rise * place);
                sum = added(sum, added(weights[*entry as usize], before, -1.0), 1.0);
            }
        }
        self.totals.sum = sum;
        undo
    }

    pub fn take_back(&mut self, Undo(totals, changes): Undo) {
        self.totals = totals;
        for Change { cell, content } in self.earlier.drain(changes..) {
            let later = std::mem::replace(&mut self.board[usize::from(cell)], content);
            let rise = i32::from(content) - i32::from(later);
            for &(pattern, place) in &self.evaluation.features.patterns.through[usize::from(cell)] {
                let entry = &mut self.entries[pattern as usize];
                *entry = entry.wrapping_add_signed(rise * place);
            }
        }
    }

    /// The log-odds that the side to move wins.
    #[inline]
    pub fn log_odds(&self, to_move: Player, [x, o]: [f32; 2]) -> f32 {
        let Evaluation { features, weights, .. } = self.evaluation;
        let mobility = &weights[features.patterns.entries + 1..];
        let sum = added(added(self.totals.sum, mobility[0], x), mobility[1], o);
        sign(to_move) * dot(sum, features.context(self.totals.pieces, to_move))
    }
}
