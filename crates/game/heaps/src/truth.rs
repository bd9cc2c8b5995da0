//! What is so of a game: by search, and by the paper's three conditions.
//!
//! In each game both sides have like moves, so only those of x are tried.

use std::fmt;

use kibitz_board::Player;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use crate::{Example, Extent, Formula, HeapGame, spell};

/// A search gives up after so many moves, which take a few seconds.
const MAX_MOVES: usize = 10_000_000;
/// The paper's samples have 32 P-positions in 50.
const P_SHARE: f64 = 0.64;

/// The P-positions of one game, as far as they have been searched.
#[derive(Debug, Clone)]
pub(crate) struct Truth {
    game: HeapGame,
    known: FxHashMap<Vec<u32>, bool>,
}

impl Truth {
    pub fn new(game: HeapGame) -> Self {
        Self { game, known: FxHashMap::default() }
    }

    /// `None` if the position is too large to search.
    pub fn is_p(&mut self, position: &[u32]) -> Option<bool> {
        let (mut waiting, mut moves) = (vec![position.to_vec()], 0);
        while let Some(top) = waiting.last() {
            let (mut open, mut is_p) = (None, None);
            for next in
                self.game.kind.moves(top, Player::X).take_while(|_| !self.known.contains_key(top))
            {
                moves += 1;
                (moves < MAX_MOVES).then_some(())?;
                match self.known.get(&next) {
                    Some(true) => {
                        (open, is_p) = (None, Some(false));
                        break;
                    }
                    Some(false) => is_p = Some(true),
                    None => open = Some(next),
                }
            }
            match open {
                Some(next) => waiting.push(next),
                None => drop(
                    self.known
                        .entry(waiting.pop()?)
                        .or_insert(is_p.unwrap_or(!self.game.is_misere)),
                ),
            }
        }
        self.known.get(position).copied()
    }
}

/// Where a formula breaks one of the three conditions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Breach {
    /// It is wrong about a position with no move.
    End(Vec<u32>),
    /// A move leads from one of its P-positions to another.
    Stays(Vec<u32>, Vec<u32>),
    /// No move leads from this N-position to one of its P-positions.
    Stranded(Vec<u32>),
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::End(end) => {
                write!(f, "it names the wrong winner of {}, where the game is over", spell(end))
            }
            Self::Stays(from, to) => write!(
                f,
                "it calls both {} and {} P-positions, and a move leads from one to the other",
                spell(from),
                spell(to)
            ),
            Self::Stranded(from) => write!(
                f,
                "it calls {} an N-position, but no move leads from there to a P-position",
                spell(from)
            ),
        }
    }
}

impl HeapGame {
    /// Up to `count` different positions of [`crate::Kind::extent`], labelled by search.
    pub fn examples(self, count: usize, seed: u64) -> Vec<Example> {
        let (mut truth, rng) = (Truth::new(self), &mut ChaCha8Rng::seed_from_u64(seed));
        let mut positions = Vec::from_iter(self.kind.positions(self.kind.extent()));
        positions.shuffle(rng);
        let p_count = (count as f64 * P_SHARE).round() as usize;
        let (mut wanted, mut examples) = ([count - p_count, p_count], Vec::new());
        for position in positions {
            let Some(is_p) = truth.is_p(&position).filter(|&is_p| wanted[usize::from(is_p)] > 0)
            else {
                continue;
            };
            wanted[usize::from(is_p)] -= 1;
            examples.push(Example { position, is_p });
        }
        examples.shuffle(rng);
        examples
    }

    /// How many positions `extent` has, if in all of them: each move from a P-position leads to an
    /// N-position; some move from an N-position leads to a P-position; and the end is labelled rightly.
    pub fn check(self, formula: &Formula, extent: Extent) -> Result<usize, Breach> {
        self.kind.positions(extent).try_fold(0, |count, position| {
            let is_over = self.kind.moves(&position, Player::X).next().is_none();
            let to_p = self.kind.moves(&position, Player::X).find(|next| formula.holds(next));
            match (formula.holds(&position), to_p) {
                (is_p, _) if is_over && is_p == self.is_misere => Err(Breach::End(position)),
                (true, Some(next)) => Err(Breach::Stays(position, next)),
                (false, None) if !is_over => Err(Breach::Stranded(position)),
                _ => Ok(count + 1),
            }
        })
    }
}
