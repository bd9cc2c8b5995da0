use std::fmt;

use kibitz_board::{Board, Owner, Player, Size, Square};

/// A square is taken to hold something once that is this probable.
const SURE: f64 = 0.99;
/// Below this a person should check it.
const DOUBTFUL: f64 = 0.8;

/// How probable it is that a square holds each of [`Belief::STATES`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Belief(pub [f64; 3]);

impl Belief {
    /// What a square can hold.
    pub const STATES: [Owner; 3] = [None, Some(Player::X), Some(Player::O)];

    /// Nothing is known.
    pub const UNKNOWN: Self = Self([1.0 / 3.0; 3]);

    /// There is no doubt that the square holds `piece`.
    pub fn certain(piece: Owner) -> Self {
        Self(Self::STATES.map(|state| f64::from(state == piece)))
    }

    /// What the square most probably holds; of equals, nothing.
    pub fn most_probable(&self) -> Owner {
        (0..3).rev().max_by(|&a, &b| self.0[a].total_cmp(&self.0[b])).and_then(|i| Self::STATES[i])
    }

    /// How probable it is that the square holds something other than that.
    pub(crate) fn risk(&self) -> f64 {
        1.0 - self.0.into_iter().fold(0.0, f64::max)
    }

    /// Whether the most probable piece is little more than a guess.
    pub fn is_doubtful(&self) -> bool {
        self.risk() > 1.0 - DOUBTFUL
    }

    /// What the square holds, if that is beyond doubt.
    pub fn sure(&self) -> Option<Owner> {
        self.0.iter().position(|&probability| probability >= SURE).map(|i| Self::STATES[i])
    }
}

/// What one picture says of the board.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    /// The board's size.
    pub size: Size,
    /// A belief for each square, row by row.
    pub beliefs: Vec<Belief>,
}

impl Reading {
    /// The most probable piece on each square.
    pub fn most_probable(&self) -> Board {
        Board::from_fn(self.size, |square| self.beliefs[self.size.index(square)].most_probable())
    }

    /// How many squares of that board are expected to be wrong.
    pub fn risk(&self) -> f64 {
        self.beliefs.iter().map(Belief::risk).sum()
    }

    /// The board, or else every square that is in doubt.
    pub fn board(&self) -> Result<Board, Vec<Square>> {
        let sure = |square| self.beliefs.get(self.size.index(square)).and_then(Belief::sure);
        let doubtful: Vec<Square> = self.size.squares().filter(|&s| sure(s).is_none()).collect();
        match doubtful.is_empty() {
            true => Ok(Board::from_fn(self.size, |square| sure(square).flatten())),
            false => Err(doubtful),
        }
    }
}

/// As a board, with `?` for a square in doubt.
impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |belief: &Belief| {
            belief.sure().map_or("?".into(), |piece| piece.map_or(".".into(), |p| p.to_string()))
        };
        let rows = self
            .beliefs
            .chunks(self.size.cols().into())
            .map(|row| String::from_iter(row.iter().map(sign)));
        f.write_str(&Vec::from_iter(rows).join("/"))
    }
}
