use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A cell of a board. Row 0 is the first row of the board's text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Square {
    /// The row, from 0.
    pub row: u8,
    /// The column, from 0.
    pub col: u8,
}

impl Square {
    /// The rows and columns from `self` to `other`.
    #[inline]
    pub fn offset_to(self, other: Self) -> (i32, i32) {
        (i32::from(other.row) - i32::from(self.row), i32::from(other.col) - i32::from(self.col))
    }

    /// The stride that leads to `other` along a row, a column or a diagonal, and how many it takes.
    #[inline]
    pub fn stride_to(self, other: Self) -> Option<((i32, i32), usize)> {
        let (down, across) = self.offset_to(other);
        let is_straight = self != other && (down == 0 || across == 0 || down.abs() == across.abs());
        is_straight.then(|| ((down.signum(), across.signum()), self.distance(other)))
    }

    /// The steps to `other`, where a step may be diagonal.
    #[inline]
    pub fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col)).into()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{} c{}", self.row, self.col)
    }
}

/// How many rows and columns a board has: from 1 to [`Size::MAX_SIDE`] of each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: u8 = 20;

    /// The size, if it is within the limits.
    pub fn new(rows: usize, cols: usize) -> Option<Self> {
        let side = |n| u8::try_from(n).ok().filter(|n| (1..=Self::MAX_SIDE).contains(n));
        Some(Self { rows: side(rows)?, cols: side(cols)? })
    }

    /// The number of rows.
    pub fn rows(self) -> u8 {
        self.rows
    }

    /// The number of columns.
    pub fn cols(self) -> u8 {
        self.cols
    }

    /// With rows for columns.
    pub fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// As in "an 8×8 board".
    pub fn with_article(self) -> String {
        format!("{} {self}", if matches!(self.rows(), 8 | 11 | 18) { "an" } else { "a" })
    }

    /// The number of squares.
    pub fn area(self) -> usize {
        usize::from(self.rows) * usize::from(self.cols)
    }

    /// Every square, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Square { row, col }))
    }

    /// The place of `square` in [`Size::squares`].
    #[inline]
    pub fn index(self, square: Square) -> usize {
        usize::from(square.row) * usize::from(self.cols) + usize::from(square.col)
    }

    /// The square `(rows, columns)` away from `square`, unless that is off the board.
    #[inline]
    pub fn shift(self, square: Square, (down, across): (i32, i32)) -> Option<Square> {
        let row = u8::try_from(i32::from(square.row) + down).ok()?;
        let col = u8::try_from(i32::from(square.col) + across).ok()?;
        (row < self.rows && col < self.cols).then_some(Square { row, col })
    }

    /// The squares from `square` to the edge, one `stride` after another, without `square`.
    #[inline]
    pub fn ray(self, square: Square, stride: (i32, i32)) -> impl Iterator<Item = Square> {
        std::iter::successors(self.shift(square, stride), move |&last| self.shift(last, stride))
    }
}

/// A size as a person types it: `3x4`, or one number for both sides. Neither may be below 2.
impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let side = |text: &str| text.trim().parse().ok().filter(|&side| side >= 2);
        let size = side(rows).zip(side(cols)).and_then(|(rows, cols)| Self::new(rows, cols));
        size.ok_or("it must be like 3x3, from 2x2 to 20x20")
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}
