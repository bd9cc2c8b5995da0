use std::fmt;

use crate::{BoardError, Player};

/// Whose piece a square holds, if it is either side's.
pub type Owner = Option<Player>;

/// A piece, as a board shows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    owner: Owner,
    letter: u8,
}

impl Piece {
    /// The marks that can stand for a piece, beside the letters and digits of ASCII.
    pub const MARKS: &str = "*@+=%&$!?^~";

    /// `None` if `letter` cannot stand for a piece. A piece with no owner is neutral.
    pub fn new(owner: Owner, letter: char) -> Option<Self> {
        let is_letter = letter.is_ascii_alphanumeric() || Self::MARKS.contains(letter);
        is_letter.then_some(Self { owner, letter: letter as u8 })
    }

    /// As [`Piece::new`], for a game that already has `others`.
    pub fn beside<'a>(
        others: impl IntoIterator<Item = &'a Self>,
        owner: Owner,
        letter: char,
    ) -> Result<Self, BoardError> {
        if others.into_iter().any(|other| other.letter() == letter) {
            return Err(BoardError::RepeatedLetter(letter));
        }
        Self::new(owner, letter).ok_or(BoardError::NoLetter(letter))
    }

    /// The piece of a side that has only one kind: `x` or `o`.
    #[inline]
    pub const fn plain(side: Player) -> Self {
        Self { owner: Some(side), letter: b"xo"[side as usize] }
    }

    /// Whose it is.
    #[inline]
    pub fn owner(self) -> Owner {
        self.owner
    }

    /// What stands for it in a board's text.
    #[inline]
    pub fn letter(self) -> char {
        self.letter.into()
    }

    pub(crate) fn of_byte(owner: Owner, letter: u8) -> Self {
        Self { owner, letter }
    }
}

/// What there is at one place of a board's grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Content {
    /// No cell: `#`.
    Hole,
    /// A cell with no piece: `.`.
    Empty,
    /// A cell with a piece.
    Piece(Piece),
}

impl Content {
    /// What stands for it in a board's text.
    pub fn letter(self) -> char {
        match self {
            Self::Hole => '#',
            Self::Empty => '.',
            Self::Piece(piece) => piece.letter(),
        }
    }

    /// Its piece, if it has one.
    #[inline]
    pub fn piece(self) -> Option<Piece> {
        match self {
            Self::Piece(piece) => Some(piece),
            _ => None,
        }
    }
}

impl From<Owner> for Content {
    /// That side's plain piece, or an empty cell.
    #[inline]
    fn from(owner: Owner) -> Self {
        owner.map_or(Self::Empty, |side| Self::Piece(Piece::plain(side)))
    }
}

impl fmt::Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
