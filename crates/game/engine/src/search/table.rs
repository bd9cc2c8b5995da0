//! The transposition table, and the Zobrist hashes that index it. Threads share it with no lock, since an
//! entry is one word.

use std::sync::atomic::{AtomicU64, Ordering};

use kibitz_board::Player;
use kibitz_rules::Change;

/// Stands for the side to move.
const TURN: u64 = 0x9e37_79b9_7f4a_7c15;
/// An entry of this search gives way only to one that is at most so much shallower.
const KEPT_DEPTH: i32 = 3;

/// SplitMix64's mixing, in place of a table of random numbers.
#[inline]
fn key(cell: usize, content: u8) -> u64 {
    let seed = (cell as u64 * 256 + u64::from(content) + 2).wrapping_mul(TURN);
    let mixed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb).rotate_left(23)
}

/// Of the board and the side to move, and not of what else the rules remember.
pub(crate) fn hash(board: &[u8], to_move: Player) -> u64 {
    let keys = board.iter().enumerate().map(|(cell, &content)| key(cell, content));
    keys.fold(TURN * to_move.index() as u64, |hash, key| hash ^ key)
}

/// The bits of the hash that a move on `board` flips.
#[inline]
pub(crate) fn move_hash(board: &[u8], changes: &[Change]) -> u64 {
    changes.iter().fold(TURN, |hash, &Change { cell, content }| {
        hash ^ key(cell.into(), content) ^ key(cell.into(), board[usize::from(cell)])
    })
}

/// What a search's score says of the true one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bound {
    AtLeast = 1,
    AtMost = 2,
    Exact = 3,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// The low bits of the best move's hash.
    pub best: u16,
    /// With wins counted from the entry's own position.
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
}

pub(crate) struct Table {
    /// From the top: 16 bits of the hash, the move, the score, 8 of depth, 6 of age and 2 of bound.
    slots: Vec<AtomicU64>,
    age: u64,
}

impl Table {
    /// With 2 to the power of `bits` slots.
    pub fn new(bits: u32) -> Self {
        Self { slots: (0..1_usize << bits).map(|_| AtomicU64::new(0)).collect(), age: 0 }
    }

    /// Lets the entries so far give way to any.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % 64;
    }

    #[inline]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.slots[hash as usize & (self.slots.len() - 1)]
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<Entry> {
        let word = self.slot(hash).load(Ordering::Relaxed);
        let bound = [None, Some(Bound::AtLeast), Some(Bound::AtMost), Some(Bound::Exact)];
        Some(Entry {
            bound: bound[word as usize & 3].filter(|_| word >> 48 == hash >> 48)?,
            best: (word >> 32) as u16,
            score: ((word >> 16) as i16).into(),
            depth: ((word >> 8) as u8).into(),
        })
    }

    #[inline]
    pub fn put(&self, hash: u64, Entry { best, score, depth, bound }: Entry) {
        let (slot, depth) = (self.slot(hash), depth.clamp(0, 255));
        let old = slot.load(Ordering::Relaxed);
        if old >> 2 & 63 != self.age || i32::from((old >> 8) as u8) <= depth + KEPT_DEPTH {
            let high = hash >> 48 << 48 | u64::from(best) << 32 | u64::from(score as u16) << 16;
            slot.store(
                high | (depth as u64) << 8 | self.age << 2 | bound as u64,
                Ordering::Relaxed,
            );
        }
    }
}
