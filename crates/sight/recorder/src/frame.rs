//! One picture's evidence.

use std::sync::Arc;

use kibitz_board::{Board, Owner, Player, Position, Size, Square, Symmetry};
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

/// How a piece looks: some features, in hundredths.
pub(crate) type Look = [i8; FEATURES];
pub(crate) const FEATURES: usize = 12;
/// Row by row, where a piece is plain to see.
pub(crate) type Looks = Arc<[Option<Look>]>;

/// What one picture says of each square.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Frame {
    pub(crate) name: Arc<str>,
    /// Row by row.
    pub(crate) costs: Vec<[Cost; 3]>,
    /// As the camera has the board, even in a frame that is turned. There may be none.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub(crate) looks: Looks,
    /// The first moves that were made by this frame, if a person has said so.
    #[serde(skip)]
    pub(crate) told: Vec<Told>,
    /// The position in which a game begins here, if a person has said so.
    #[serde(skip)]
    pub(crate) start: Option<Position>,
    /// The view in which they have said so.
    #[serde(skip)]
    pub(crate) view: Option<Symmetry>,
}

/// Who moved, and the square that they filled. Where that is not all of a move, also the letter that it
/// leaves on each square that it changes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Told(
    pub Player,
    pub Option<Square>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")] pub Vec<(Square, char)>,
);

impl Told {
    pub fn between(mover: Player, before: &Board, after: &Board) -> Self {
        let changes = before.differences(after);
        let square = filled(before, after, &changes);
        let is_all = after.is_plain() && changes.iter().all(|&at| before.at(at) != Some(mover));
        let letters = changes.iter().map(|&at| (at, after.content(at).letter()));
        Self(mover, square, letters.filter(|_| !is_all).collect())
    }

    pub fn is_pass(&self) -> bool {
        self.1.is_none() && self.2.is_empty()
    }

    /// Whether it tells of the move `other`. Earlier files say less of some moves.
    pub fn is(&self, other: &Self) -> bool {
        (self.0, self.1) == (other.0, other.1) && (self.2.is_empty() || self.2 == other.2)
    }
}

/// Of the squares that a move `changes`, one that it puts a piece on; if it can, one that was empty.
pub(crate) fn filled(before: &Board, after: &Board, changes: &[Square]) -> Option<Square> {
    let held = changes.iter().copied().filter(|&square| after.at(square).is_some());
    held.min_by_key(|&square| before.at(square).is_some())
}

/// For nothing, x and o.
pub(crate) fn turned_belief<T>(symmetry: Symmetry, [empty, x, o]: [T; 3]) -> [T; 3] {
    if symmetry.swaps_sides { [empty, o, x] } else { [empty, x, o] }
}

impl Frame {
    /// `name` is how a person would find the picture again. A belief, for each square row by row, is
    /// how probable nothing, x and o are there; all the same if the square is hidden.
    pub fn new(name: &str, beliefs: impl IntoIterator<Item = [f64; 3]>) -> Self {
        let costs = |belief: [f64; 3]| {
            from_least(belief.map(|probability| -probability.max(LEAST_PROBABILITY).ln() as Cost))
        };
        let costs = beliefs.into_iter().map(costs).collect();
        Self {
            name: name.into(),
            costs,
            looks: Looks::default(),
            told: Vec::new(),
            start: None,
            view: None,
        }
    }

    /// With some features of each piece, row by row, that are within about 1. They help to tell kinds apart.
    #[must_use]
    pub fn with_looks(self, looks: impl IntoIterator<Item = Option<[f32; FEATURES]>>) -> Self {
        let looks =
            looks.into_iter().map(|look| look.map(|own| own.map(|value| (100.0 * value) as i8)));
        Self { looks: looks.collect(), ..self }
    }

    /// The same evidence, of another picture.
    #[must_use]
    pub fn named(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }

    /// How a person would find its picture again.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// With the word of a person that a game begins here, in this position.
    #[must_use]
    pub fn starting(self, start: Option<Position>) -> Self {
        Self { start, ..self }
    }

    /// With the evidence of a board of `size` turned.
    #[must_use]
    pub fn turned(&self, symmetry: Symmetry, size: Size) -> Self {
        let mut turned = self.clone();
        for (square, &costs) in size.squares().zip(&self.costs) {
            turned.costs[size.index(symmetry.of_square(size, square))] =
                turned_belief(symmetry, costs);
        }
        turned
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

    /// Whether it hides the same squares as an `earlier` one, and plainly shows nothing that is improbable
    /// there, nor the other way round. In a noisy video, some square is always on the edge of being plain.
    pub(crate) fn agrees_with(&self, earlier: &Self) -> bool {
        let allows = |one: [Cost; 3], other: [Cost; 3]| {
            plain(one).is_none_or(|shown| other[index(shown)] < PLAIN / 2.0)
        };
        let agree = |(&now, &then): (&[Cost; 3], &[Cost; 3])| {
            (now == [0.0; 3]) == (then == [0.0; 3]) && allows(now, then) && allows(then, now)
        };
        self.told.is_empty()
            && self.start.is_none()
            && self.costs.iter().zip(&earlier.costs).all(agree)
    }

    /// Whether it plainly shows just what an `earlier` one does.
    pub fn repeats(&self, earlier: &Self) -> bool {
        self.told.is_empty() && self.start.is_none() && self.plain().eq(earlier.plain())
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
