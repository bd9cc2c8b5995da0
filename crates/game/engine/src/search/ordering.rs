//! The order in which moves are tried: the table's move; captures, of the most by the least; killer moves;
//! and the rest by their history and by what they gain at once.

use kibitz_board::Player;
use kibitz_rules::{Change, MoveList};

use super::score::{MAX_PLY, of_log_odds};
use super::table::move_hash;
use crate::evaluation::{Evaluation, Tally, sign};
use crate::profile::Captures;

const TABLE_MOVE: i32 = 1 << 30;
const CAPTURE: i32 = 1 << 28;
const KILLER: i32 = 1 << 26;
/// A move's history stays within this, either way.
const MOST_HISTORY: i32 = 1 << 12;
/// A gain of one in the score counts as so much history.
const GAIN_WEIGHT: i32 = 16;
/// From this depth on, a move's gain is found by making it, and not from its cells alone.
const THOROUGH_DEPTH: i32 = 2;

/// A move that has yet to be tried.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub index: usize,
    pub hash: u64,
    /// To the mover's score, at once.
    pub gain: i32,
    pub is_quiet: bool,
    /// The piece that arrives and its cell, as a place in the history.
    arrival: usize,
    rank: i32,
}

impl Candidate {
    pub fn is_killer(&self) -> bool {
        self.rank >= KILLER
    }
}

/// What one thread has seen of which quiet moves cut a search short.
pub(crate) struct Ordering<'a> {
    evaluation: &'a Evaluation,
    killers: [[u64; 2]; MAX_PLY],
    history: Vec<i32>,
}

/// Where in the search some moves are.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub mover: Player,
    pub ply: usize,
    pub depth: i32,
}

impl<'a> Ordering<'a> {
    pub fn new(evaluation: &'a Evaluation) -> Self {
        let patterns = &evaluation.features.patterns;
        let history = vec![0; patterns.through.len() * patterns.contents];
        Self { evaluation, killers: [[0; 2]; MAX_PLY], history }
    }

    /// Fills `into` with the moves of `list`. `best` is the table's.
    pub fn rank(
        &self,
        (list, best): (&MoveList, Option<u16>),
        tally: &mut Tally,
        Place { mover, ply, depth }: Place,
        into: &mut Vec<Candidate>,
    ) {
        let has_captures = self.evaluation.features.profile.captures != Captures::Unremarkable;
        let before = tally.log_odds(mover, [0.0; 2]);
        into.clear();
        for index in 0..list.len() {
            let changes = list.changes(index);
            let (hash, is_quiet) =
                (move_hash(tally.board(), changes), !(has_captures && list.is_capture(index)));
            let (arrival, mut gain) = self.arrival_and_gain(tally.board(), changes, mover);
            if is_quiet && (depth >= THOROUGH_DEPTH || !has_captures) {
                let undo = tally.make(changes);
                gain = of_log_odds(-tally.log_odds(mover.opponent(), [0.0; 2]) - before);
                tally.take_back(undo);
            }
            let rank = if Some(hash as u16) == best {
                TABLE_MOVE
            } else if !is_quiet {
                let attacker = self.evaluation.worths[arrival % self.evaluation.worths.len()];
                CAPTURE + 8 * gain - of_log_odds(attacker.abs())
            } else if let Some(age) = self.killers[ply].iter().position(|&own| own == hash) {
                KILLER + 1 - age as i32
            } else {
                self.history[arrival] + GAIN_WEIGHT * gain
            };
            into.push(Candidate { index, hash, gain, is_quiet, arrival, rank });
        }
    }

    #[inline]
    fn arrival_and_gain(&self, board: &[u8], changes: &[Change], mover: Player) -> (usize, i32) {
        let (mut arrival, mut gain) = (0, 0.0);
        for &Change { cell, content } in changes {
            let (cell, old) = (usize::from(cell), board[usize::from(cell)]);
            gain += self.evaluation.on_cell(cell, content) - self.evaluation.on_cell(cell, old);
            if content != 0 && (old == 0 || arrival == 0) {
                arrival = cell * self.evaluation.worths.len() + usize::from(content);
            }
        }
        (arrival, of_log_odds(sign(mover) * gain))
    }

    /// The last of `tried` has cut the search short, and the others have not.
    pub fn reward(&mut self, tried: &[Candidate], Place { ply, depth, .. }: Place) {
        let Some((best, others)) = tried.split_last().filter(|(best, _)| best.is_quiet) else {
            return;
        };
        if self.killers[ply][0] != best.hash {
            self.killers[ply] = [best.hash, self.killers[ply][0]];
        }
        let bonus = (16 * depth * depth).min(MOST_HISTORY / 4);
        let failed = others.iter().filter(|own| own.is_quiet).map(|own| (own, -bonus));
        for (candidate, change) in failed.chain([(best, bonus)]) {
            let history = &mut self.history[candidate.arrival];
            *history += change - *history * bonus / MOST_HISTORY;
        }
    }
}

/// Brings the best of the candidates from `place` on to that place. Most searches want only the first few.
#[inline]
pub(crate) fn pick(candidates: &mut [Candidate], place: usize) -> Candidate {
    let best = (place..candidates.len()).rev().max_by_key(|&at| candidates[at].rank);
    candidates.swap(place, best.unwrap_or(place));
    candidates[place]
}
