//! The names of cells.

use kibitz_board::{Size, Square};

/// How people name the cells of a game's board. Columns are letters from the left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Notation {
    /// Row 1 is the top row.
    #[default]
    RowsDown,
    /// Row 1 is the bottom row, as in chess.
    RowsUp,
    /// The same, and no column is `i`, as in Go.
    RowsUpWithoutI,
    /// The dark squares have numbers from 1, row by row from the top, as in draughts. The bottom left
    /// square is dark. Letters with rows from the bottom do too.
    Numbered,
    /// The same, but counted from the bottom right, as in checkers seen from Black's side.
    NumberedUp,
}

impl Notation {
    /// Every notation.
    pub const ALL: [Self; 5] =
        [Self::RowsDown, Self::RowsUp, Self::RowsUpWithoutI, Self::Numbered, Self::NumberedUp];

    /// Its name in a rules file.
    pub fn name(self) -> &'static str {
        ["rows down", "rows up", "rows up without i", "numbered", "numbered up"][self as usize]
    }

    /// The number of the row that is `row` below the top one.
    pub fn row_number(self, size: Size, row: u8) -> u8 {
        if self == Self::RowsDown { row + 1 } else { size.rows() - row }
    }

    /// The letter of the column that is `col` to the right of the first.
    pub fn column_letter(self, col: u8) -> char {
        let letter = b'a' + col;
        char::from(letter + u8::from(self == Self::RowsUpWithoutI && letter >= b'i'))
    }

    /// Such as `b3`, even where the square also has a number.
    pub fn coordinates(self, size: Size, square: Square) -> String {
        format!("{}{}", self.column_letter(square.col), self.row_number(size, square.row))
    }

    /// Such as `b3` or `11`.
    pub fn square_name(self, size: Size, square: Square) -> String {
        let is_dark = |at: &Square| (size.rows() - at.row + at.col) % 2 == 1;
        let dark = size.squares().filter(is_dark);
        match self {
            Self::Numbered if is_dark(&square) => {
                dark.filter(|&at| at <= square).count().to_string()
            }
            Self::NumberedUp if is_dark(&square) => {
                dark.filter(|&at| at >= square).count().to_string()
            }
            _ => self.coordinates(size, square),
        }
    }

    /// The square with this name or these coordinates, in small letters or capitals.
    pub fn square(self, size: Size, name: &str) -> Option<Square> {
        let Some(letter) = name.chars().next().filter(char::is_ascii_alphabetic) else {
            return size.squares().find(|&square| self.square_name(size, square) == name);
        };
        let number: u8 = name[1..].parse().ok()?;
        let row = (0..size.rows()).find(|&row| self.row_number(size, row) == number)?;
        let col =
            (0..size.cols()).find(|&col| self.column_letter(col).eq_ignore_ascii_case(&letter))?;
        Some(Square { row, col })
    }
}
