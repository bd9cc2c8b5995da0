//! One picture's evidence.

use std::sync::Arc;

use kibitz_board::{Board, Owner, Player, Square};
use serde::{Deserialize, Serialize};

use crate::Cost;

/// No reader is surer than this, whatever it says.
const LEAST_PROBABILITY: f64 = 0.001;
/// A frame shows a piece plainly when each other costs this much more: odds of 7 to 1.
const PLAIN: Cost = 2.0;

/// What a square can hold, in the order of beliefs.
pub(crate) const PIECES: [Owner; 3] = [None, Some(Player::X), Some(Player::O)];

pub(crate) fn index(piece: Owner) -> usize {
    piece.map_or(0, |player| 1 + player.index())
}

/// What one picture says of each square.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Frame {
    pub(crate) name: Arc<str>,
    /// Row by row.
    pub(crate) costs: Vec<[Cost; 3]>,
    /// The first moves that were made by this frame, if a person has said so.
    #[serde(skip)]
    pub(crate) told: Vec<Told>,
}

/// Who moved, and the square that they filled.
pub(crate) type Told = (Player, Option<Square>);

impl Frame {
    /// `name` is how a person would find the picture again. A belief, for each square row by row, is
    /// how probable nothing, x and o are there; all the same if the square is hidden.
    pub fn new(name: &str, beliefs: impl IntoIterator<Item = [f64; 3]>) -> Self {
        let costs = |belief: [f64; 3]| {
            from_least(belief.map(|probability| -probability.max(LEAST_PROBABILITY).ln() as Cost))
        };
        let costs = beliefs.into_iter().map(costs).collect();
        Self { name: name.into(), costs, told: Vec::new() }
    }

    /// A picture that leaves no doubt.
    pub fn showing(name: &str, board: &Board) -> Self {
        let belief = |square| PIECES.map(|piece| f64::from(piece == board.at(square)));
        Self::new(name, board.size().squares().map(belief))
    }

    /// What each square plainly shows, if anything.
    pub(crate) fn plain(&self) -> impl Iterator<Item = Option<Owner>> {
        self.costs.iter().copied().map(plain)
    }

    pub(crate) fn repeats(&self, earlier: &Self) -> bool {
        self.told.is_empty() && self.plain().eq(earlier.plain())
    }
}

pub(crate) fn plain(costs: [Cost; 3]) -> Option<Owner> {
    (costs.iter().filter(|&&cost| cost < PLAIN).count() == 1).then(|| cheapest(costs))
}

pub(crate) fn least(costs: [Cost; 3]) -> Cost {
    costs[0].min(costs[1]).min(costs[2])
}

pub(crate) fn from_least(costs: [Cost; 3]) -> [Cost; 3] {
    costs.map(|cost| cost - least(costs))
}

/// Of equals, no piece.
pub(crate) fn cheapest(costs: [Cost; 3]) -> Owner {
    costs.iter().position(|&cost| cost == least(costs)).and_then(|index| PIECES[index])
}
