use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Player, Size, Square};

/// What a square holds: a player's piece, or none.
pub type Piece = Option<Player>;

const WORDS: usize = (Size::MAX_SIDE as usize).pow(2).div_ceil(64);

/// The pieces on a grid. As text it is its rows joined by `/`, with `x`, `o` and `.`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Board {
    size: Size,
    /// For each 64 squares, a bit mask per player.
    words: [[u64; 2]; WORDS],
}

/// Why some rows are not a board.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// A character that stands for no piece.
    #[error("unknown piece {0:?}: expected x, o or .")]
    UnknownPiece(char),
    /// Rows of different lengths.
    #[error("ragged board: row {row} has {found} squares, but the first row has {expected}")]
    Ragged {
        /// The odd row, counted from 1.
        row: usize,
        /// Its length.
        found: usize,
        /// The first row's length.
        expected: usize,
    },
    /// No squares, or too many.
    #[error("the board is {0}×{1}: it must be from 1×1 to {max}×{max}", max = Size::MAX_SIDE)]
    Size(usize, usize),
}

impl Board {
    /// How many masks of 64 squares the largest board takes.
    pub const WORDS: usize = WORDS;

    /// A board with no pieces.
    pub fn empty(size: Size) -> Self {
        Self { size, words: [[0; 2]; WORDS] }
    }

    /// The board whose squares hold `piece(square)`.
    pub fn from_fn(size: Size, mut piece: impl FnMut(Square) -> Piece) -> Self {
        size.squares().fold(Self::empty(size), |board, square| board.with(square, piece(square)))
    }

    /// The board with these rows.
    pub fn from_rows(rows: &[Vec<Piece>]) -> Result<Self, BoardError> {
        let expected = rows.first().map_or(0, Vec::len);
        if let Some(i) = rows.iter().position(|row| row.len() != expected) {
            return Err(BoardError::Ragged { row: i + 1, found: rows[i].len(), expected });
        }
        let size = Size::new(rows.len(), expected).ok_or(BoardError::Size(rows.len(), expected))?;
        Ok(Self::from_fn(size, |square| rows[usize::from(square.row)][usize::from(square.col)]))
    }

    /// The pieces, row by row.
    pub fn rows(&self) -> Vec<Vec<Piece>> {
        let pieces: Vec<Piece> = self.size.squares().map(|square| self.at(square)).collect();
        pieces.chunks(self.size.cols().into()).map(<[Piece]>::to_vec).collect()
    }

    /// The numbers of rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What `square` holds.
    #[inline]
    pub fn at(&self, square: Square) -> Piece {
        let (word, bit) = Self::locate(self.size, square);
        Player::BOTH.into_iter().find(|player| self.words[word][player.index()] & bit != 0)
    }

    /// This board, but with `piece` on `square`.
    #[must_use]
    #[inline]
    pub fn with(mut self, square: Square, piece: Piece) -> Self {
        let (word, bit) = Self::locate(self.size, square);
        self.words[word] = self.words[word].map(|mask| mask & !bit);
        if let Some(player) = piece {
            self.words[word][player.index()] |= bit;
        }
        self
    }

    /// How many pieces `player` has on the board.
    #[inline]
    pub fn count(&self, player: Player) -> usize {
        self.words.iter().map(|word| word[player.index()].count_ones() as usize).sum()
    }

    /// The squares that hold `piece`, row by row.
    #[inline]
    pub fn squares_with(&self, piece: Piece) -> impl Iterator<Item = Square> + Clone + use<> {
        squares_in(
            self.size,
            self.words.map(|[x, o]| piece.map_or(!(x | o), |p| [x, o][p.index()])),
        )
    }

    /// The squares on which `other`, a board of the same size, differs.
    pub fn differences(&self, other: &Self) -> Vec<Square> {
        let differ = |i: usize| {
            (self.words[i][0] ^ other.words[i][0]) | (self.words[i][1] ^ other.words[i][1])
        };
        squares_in(self.size, std::array::from_fn(differ)).collect()
    }

    /// The opponent's pieces that run from beside `square`, by one of `strides`, up to a piece of
    /// `player`.
    pub fn enclosed(&self, player: Player, square: Square, strides: &[(i32, i32)]) -> Vec<Square> {
        let mut enclosed = Vec::new();
        for &stride in strides {
            let ray = || self.size.ray(square, stride);
            let run = ray().take_while(|&s| self.at(s) == Some(player.opponent())).count();
            if run > 0 && ray().nth(run).is_some_and(|end| self.at(end) == Some(player)) {
                enclosed.extend(ray().take(run));
            }
        }
        enclosed
    }

    /// The word and the bit that stand for `square`.
    #[inline]
    fn locate(size: Size, square: Square) -> (usize, u64) {
        let index = size.index(square);
        (index / 64, 1 << (index % 64))
    }

    /// The board whose [`Board::word`]s are these.
    #[inline]
    pub fn of_words(size: Size, words: impl Iterator<Item = [u64; 2]>) -> Self {
        let mut board = Self::empty(size);
        board.words.iter_mut().zip(words).for_each(|(own, word)| *own = word);
        board
    }

    /// The bit sets of x and of o, for the 64 squares from `64 * word` on.
    #[inline]
    pub fn word(&self, word: usize) -> [u64; 2] {
        self.words[word]
    }
}

/// The squares of a board of `size` whose bits are set.
#[inline]
fn squares_in(size: Size, mut masks: [u64; WORDS]) -> impl Iterator<Item = Square> + Clone {
    let (cols, area, mut word) = (u16::from(size.cols()), size.area(), 0);
    std::iter::from_fn(move || {
        while masks[word] == 0 && 64 * (word + 1) < area {
            word += 1;
        }
        let index = (64 * word as u32 + masks[word].trailing_zeros()) as u16;
        masks[word] &= masks[word].wrapping_sub(1);
        (usize::from(index) < area)
            .then(|| Square { row: (index / cols) as u8, col: (index % cols) as u8 })
    })
}

impl Hash for Board {
    /// Leaves out the words past the last square, which are always zero.
    fn hash<H: Hasher>(&self, state: &mut H) {
        u64::hash_slice(self.words[..self.size.area().div_ceil(64)].as_flattened(), state);
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let piece = |c: char| match c {
            'x' | 'X' => Ok(Some(Player::X)),
            'o' | 'O' => Ok(Some(Player::O)),
            '.' => Ok(None),
            other => Err(BoardError::UnknownPiece(other)),
        };
        let rows = text.split('/').map(|row| row.chars().map(piece).collect());
        Self::from_rows(&rows.collect::<Result<Vec<_>, _>>()?)
    }
}

impl TryFrom<String> for Board {
    type Error = BoardError;

    fn try_from(text: String) -> Result<Self, BoardError> {
        text.parse()
    }
}

impl From<Board> for String {
    fn from(board: Board) -> Self {
        board.to_string()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.size.squares() {
            if square.col == 0 && square.row > 0 {
                f.write_char('/')?;
            }
            match self.at(square) {
                Some(player) => write!(f, "{player}")?,
                None => f.write_char('.')?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
