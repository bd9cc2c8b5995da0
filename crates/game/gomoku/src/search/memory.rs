//! The table of positions that have been searched.

use super::score::{PROVEN, Score};
use crate::point::Point;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Entry {
    hash: u64,
    /// Forced wins are counted from this position, and not from the root.
    score: i16,
    pub depth: i16,
    pub best: Point,
    pub bound: Bound,
}

impl Entry {
    pub fn score(&self, ply: Score) -> Score {
        moved(self.score.into(), -ply)
    }
}

fn moved(score: Score, plies: Score) -> Score {
    if score.abs() > PROVEN { score + score.signum() * plies } else { score }
}

pub(super) struct Memory(Vec<Entry>);

impl Memory {
    pub fn new(bytes: usize) -> Self {
        Self(vec![Entry::default(); (bytes / size_of::<Entry>()).max(1)])
    }

    #[inline]
    fn place(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.0.len() as u128) >> 64) as usize
    }

    #[inline]
    pub fn recall(&self, hash: u64) -> Option<Entry> {
        Some(self.0[self.place(hash)]).filter(|entry| entry.hash == hash)
    }

    #[inline]
    pub fn note(&mut self, hash: u64, depth: i32, ply: Score, found: (Score, Bound, Point)) {
        let ((score, bound, best), place) = (found, self.place(hash));
        let (score, depth) = (moved(score, ply) as i16, depth as i16);
        self.0[place] = Entry { hash, score, depth, best, bound };
    }
}
