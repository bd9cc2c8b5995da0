//! Moves as the cells that they change, which is all that a search needs of most of them.

use crate::bits::Bits;
use crate::layout::Layout;

/// What a move leaves on one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Change {
    /// Its index, row by row.
    pub cell: u16,
    /// 0 for no piece, and else 1 more than a place among [`Evaluator::pieces`](crate::Evaluator::pieces).
    pub content: u8,
}

/// Which moves to list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    /// Every legal one.
    All,
    /// Those that leave the opponent fewer pieces.
    Captures,
}

/// Some moves of one state. One that can be made in two ways may be there twice.
#[derive(Debug, Clone, Default)]
pub struct MoveList {
    changes: Vec<Change>,
    /// Where each move's changes end, and whether it captures.
    moves: Vec<(u32, bool)>,
    left_out: usize,
}

impl MoveList {
    /// How many it has.
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// How many legal moves the [`Listing`] has left out.
    pub fn left_out(&self) -> usize {
        self.left_out
    }

    /// What one of them changes, in the order of the cells.
    #[inline]
    pub fn changes(&self, index: usize) -> &[Change] {
        let start = index.checked_sub(1).map_or(0, |before| self.moves[before].0);
        &self.changes[start as usize..self.moves[index].0 as usize]
    }

    /// Whether one of them leaves the opponent fewer pieces.
    #[inline]
    pub fn is_capture(&self, index: usize) -> bool {
        self.moves[index].1
    }

    /// Lists the moves from the planes `before` to each of `boards`. `opponent` is that side's plane.
    #[inline(always)]
    pub(crate) fn fill<const N: usize>(
        &mut self,
        layout: &Layout,
        (before, opponent): (&[Bits<N>], usize),
        boards: &[Bits<N>],
        listing: Listing,
    ) {
        self.changes.clear();
        self.moves.clear();
        self.left_out = 0;
        for after in boards.chunks_exact(before.len()) {
            let is_capture = after[opponent] != before[opponent]
                && after[opponent].count() < before[opponent].count();
            if listing == Listing::Captures && !is_capture {
                self.left_out += 1;
                continue;
            }
            let differ = |all, (&old, &new): (&Bits<N>, &Bits<N>)| all | old & !new | new & !old;
            for cell in before.iter().zip(after).fold(Bits::NONE, differ).indices() {
                let content = layout.content(|plane| after[plane].0[cell / 64 % N] >> (cell % 64));
                self.changes.push(Change { cell: cell as u16, content });
            }
            self.moves.push((self.changes.len() as u32, is_capture));
        }
    }
}
