use kibitz_rules::{Board, Piece, Player, Size, Square};

/// A square is taken to hold something once that is this probable.
const SURE: f64 = 0.99;

/// How probable it is that a square holds each of [`Belief::STATES`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Belief(pub [f64; 3]);

impl Belief {
    /// What a square can hold.
    pub const STATES: [Piece; 3] = [None, Some(Player::X), Some(Player::O)];

    /// What the square most probably holds.
    pub fn most_probable(&self) -> Piece {
        (0..3).max_by(|&a, &b| self.0[a].total_cmp(&self.0[b])).and_then(|i| Self::STATES[i])
    }

    /// What the square holds, if that is beyond doubt.
    pub fn sure(&self) -> Option<Piece> {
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
