//! The hidden Markov model of one square: what it shows, given what the game has on it.
//!
//! A misreading tends to last: a glint, a finger or a stone that has not been taken off misleads frame
//! after frame. So the model charges much for its first picture and little for the next.

use kibitz_board::Owner;

use crate::Cost;
use crate::frame::{Frame, PIECES, cheapest, from_least, index, least};

/// A move. It is under half of what one clear frame can prove.
pub(crate) const MOVE: Cost = 3.0;
/// For a square to begin to differ from the game.
const STRAY: Cost = 6.0;
/// While it goes on differing, a frame counts for this share of its evidence.
const STILL_ASTRAY: f32 = 0.12;
/// For it to differ still when the recording ends.
pub(crate) const LEFT_ASTRAY: Cost = 3.5;
/// For each frame in which a captured piece still lies there.
const LINGER: Cost = 0.1;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Point {
    /// Of the cheapest past in which it now shows each piece.
    costs: [Cost; 3],
    /// What the game has there.
    piece: Owner,
    /// What the game had before that.
    former: Owner,
}

impl Point {
    pub fn holding(piece: Owner) -> Self {
        Self {
            costs: PIECES.map(|shown| if shown == piece { 0.0 } else { STRAY }),
            piece,
            former: None,
        }
    }

    /// After a frame with this `evidence`, in which the game has `piece` there; and what that costs.
    pub fn next(&self, piece: Owner, evidence: [Cost; 3]) -> (Self, Cost) {
        let former = if piece == self.piece { self.former } else { self.piece };
        let costs = PIECES.map(|shown| {
            let staying = match shown {
                _ if shown == piece => return evidence[index(shown)],
                Some(_) if shown == former => LINGER,
                _ if shown == self.piece => STRAY,
                _ => STILL_ASTRAY * evidence[index(piece)],
            };
            evidence[index(shown)] + STRAY.min(self.costs[index(shown)] + staying)
        });
        (Self { costs: from_least(costs), piece, former }, least(costs))
    }

    /// Whether it shows what the game cannot account for.
    pub fn is_astray(&self) -> bool {
        let shown = cheapest(self.costs);
        shown != self.piece && (shown.is_none() || shown != self.former)
    }
}

/// For each square and piece, the least that the `later` frames will cost if the game has that piece
/// there now, were any change allowed at the cost of a move. It is the search's heuristic.
pub(crate) fn outlook<'a>(
    area: usize,
    later: impl DoubleEndedIterator<Item = &'a Frame>,
) -> Vec<[Cost; 3]> {
    let mut outlook = vec![[0.0; 3]; area];
    for frame in later.rev() {
        for (ahead, evidence) in outlook.iter_mut().zip(&frame.costs) {
            let costs = from_least(std::array::from_fn(|piece| ahead[piece] + evidence[piece]));
            *ahead = costs.map(|cost| cost.min(MOVE));
        }
    }
    outlook
}
