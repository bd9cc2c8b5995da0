use std::fmt::{self, Write};
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Content, Legend, Owner, Piece, Player, Size, Square};

const AREA: usize = (Size::MAX_SIDE as usize).pow(2);
const WORDS: usize = AREA.div_ceil(64);

/// The pieces on a grid. As text it is its rows joined by `/`, with `.` for an empty cell, `#` for a hole,
/// and a letter for each piece. `parse` and serde know the letters `x` and `o`; a [`Legend`] reads others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Board {
    size: Size,
    /// For each 64 squares, a bit mask per player.
    words: [[u64; 2]; WORDS],
    /// The holes and the neutral pieces.
    others: [u64; WORDS],
    /// By square. That of an empty cell or a plain piece is 0.
    letters: [u8; AREA],
}

/// Why some rows are not a board.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// A character that stands for no piece, and those that do.
    #[error("unknown piece {0:?}: expected {1} or .")]
    UnknownPiece(char, String),
    /// A character that no piece may have.
    #[error("{0:?} cannot stand for a piece: use A to Z, a to z, a digit or one of {marks}", marks = Piece::MARKS)]
    NoLetter(char),
    /// A character that two pieces have.
    #[error("{0:?} stands for two pieces")]
    RepeatedLetter(char),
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
        Self { size, words: [[0; 2]; WORDS], others: [0; WORDS], letters: [0; AREA] }
    }

    /// The board whose squares hold `piece(square)`.
    pub fn from_fn(size: Size, mut piece: impl FnMut(Square) -> Owner) -> Self {
        let mut board = Self::empty(size);
        size.squares().for_each(|square| board.set(square, piece(square).into()));
        board
    }

    /// The board with these rows.
    pub fn from_rows<T: Copy + Into<Content>>(rows: &[Vec<T>]) -> Result<Self, BoardError> {
        let expected = rows.first().map_or(0, Vec::len);
        if let Some(i) = rows.iter().position(|row| row.len() != expected) {
            return Err(BoardError::Ragged { row: i + 1, found: rows[i].len(), expected });
        }
        let size = Size::new(rows.len(), expected).ok_or(BoardError::Size(rows.len(), expected))?;
        let mut board = Self::empty(size);
        for (square, &content) in size.squares().zip(rows.iter().flatten()) {
            board.set(square, content.into());
        }
        Ok(board)
    }

    /// The owners of the pieces, row by row.
    pub fn rows(&self) -> Vec<Vec<Owner>> {
        let pieces: Vec<Owner> = self.size.squares().map(|square| self.at(square)).collect();
        pieces.chunks(self.size.cols().into()).map(<[Owner]>::to_vec).collect()
    }

    /// The numbers of rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose piece `square` holds.
    #[inline]
    pub fn at(&self, square: Square) -> Owner {
        let (word, bit) = Self::locate(self.size, square);
        Player::BOTH.into_iter().find(|player| self.words[word][player.index()] & bit != 0)
    }

    /// What there is at `square`.
    #[inline]
    pub fn content(&self, square: Square) -> Content {
        match self.letters[self.size.index(square)] {
            0 => self.at(square).into(),
            b'#' => Content::Hole,
            letter => Content::Piece(Piece::of_byte(self.at(square), letter)),
        }
    }

    /// Puts `content` at `square`.
    #[inline]
    pub fn set(&mut self, square: Square, content: Content) {
        let (word, bit) = Self::locate(self.size, square);
        let owner = content.piece().and_then(Piece::owner);
        let is_plain = content == owner.into();
        self.words[word] = self.words[word].map(|mask| mask & !bit);
        self.others[word] &= !bit;
        match owner {
            Some(player) => self.words[word][player.index()] |= bit,
            None if !is_plain => self.others[word] |= bit,
            None => {}
        }
        self.letters[self.size.index(square)] = if is_plain { 0 } else { content.letter() as u8 };
    }

    /// This board, but with a plain piece, or none, on `square`.
    #[must_use]
    #[inline]
    pub fn with(mut self, square: Square, piece: Owner) -> Self {
        self.set(square, piece.into());
        self
    }

    /// Whether it has no holes, and no pieces but `x` and `o`.
    pub fn is_plain(&self) -> bool {
        self.letters().iter().all(|&letter| letter == 0)
    }

    /// The squares that are no holes, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Square> + Clone {
        self.size.squares().filter(|&square| self.content(square) != Content::Hole)
    }

    /// A square that is a hole on only one of this board and `other`, which has the same size.
    pub fn hole_difference(&self, other: &Self) -> Option<Square> {
        let mut pairs = self.letters().iter().zip(other.letters());
        let index = pairs.position(|(&ours, &theirs)| (ours == b'#') != (theirs == b'#'))?;
        self.size.squares().nth(index)
    }

    /// This board with its holes, and no pieces.
    #[must_use]
    pub fn cleared(mut self) -> Self {
        for square in self.size.squares() {
            if self.content(square) != Content::Hole {
                self.set(square, Content::Empty);
            }
        }
        self
    }

    #[inline]
    fn letters(&self) -> &[u8] {
        &self.letters[..self.size.area()]
    }

    /// How many pieces `player` has on the board.
    #[inline]
    pub fn count(&self, player: Player) -> usize {
        self.words.iter().map(|word| word[player.index()].count_ones() as usize).sum()
    }

    /// Every piece, row by row.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.size.squares().filter_map(|square| self.content(square).piece())
    }

    /// How many pieces like `piece` it has.
    pub fn count_like(&self, piece: Piece) -> usize {
        self.pieces().filter(|&other| other == piece).count()
    }

    /// The squares of one side's pieces, or the empty cells, row by row.
    #[inline]
    pub fn squares_with(&self, piece: Owner) -> impl Iterator<Item = Square> + Clone + use<> {
        let mask = |i: usize| {
            let [x, o] = self.words[i];
            piece.map_or(!(x | o | self.others[i]), |player| [x, o][player.index()])
        };
        squares_in(self.size, std::array::from_fn(mask))
    }

    /// The squares on which `other`, a board of the same size, differs.
    pub fn differences(&self, other: &Self) -> Vec<Square> {
        let differ = |i: usize| {
            (self.words[i][0] ^ other.words[i][0]) | (self.words[i][1] ^ other.words[i][1])
        };
        let mut masks: [u64; WORDS] = std::array::from_fn(differ);
        if self.letters() != other.letters() {
            for (index, (ours, theirs)) in self.letters().iter().zip(other.letters()).enumerate() {
                masks[index / 64] |= u64::from(ours != theirs) << (index % 64);
            }
        }
        squares_in(self.size, masks).collect()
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

    /// This board, which has no pieces, with plain ones by their [`Board::word`]s.
    #[must_use]
    #[inline]
    pub fn with_words(mut self, words: impl Iterator<Item = [u64; 2]>) -> Self {
        self.words.iter_mut().zip(words).for_each(|(own, word)| *own = word);
        self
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
        state.write(self.letters());
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Legend::default().read(text)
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
            f.write_char(self.content(square).letter())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
