//! Points of a board that has a margin, so that no step along a line needs a check.

use kibitz_board::Square;

const MARGIN: u8 = 5;
const SIDE: usize = 32;
pub(crate) const POINTS: usize = SIDE * SIDE;
/// One step along each line: a row, a column and the two diagonals.
pub(crate) const STRIDES: [isize; 4] = [1, SIDE as isize, SIDE as isize + 1, SIDE as isize - 1];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub(crate) struct Point(u16);

impl Point {
    /// In the margin, and far from every square.
    pub const NONE: Self = Self(0);

    pub fn of(square: Square) -> Self {
        Self(u16::from(square.row + MARGIN) * SIDE as u16 + u16::from(square.col + MARGIN))
    }

    pub fn square(self) -> Square {
        Square { row: self.row() as u8 - MARGIN, col: self.col() as u8 - MARGIN }
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % POINTS
    }

    #[inline]
    pub fn shifted(self, by: isize) -> Self {
        Self(self.0.wrapping_add_signed(by as i16))
    }

    /// The rows and the columns to `other`, the greater first.
    #[inline]
    pub fn apart(self, other: Self) -> (usize, usize) {
        let (rows, cols) = (self.row().abs_diff(other.row()), self.col().abs_diff(other.col()));
        (rows.max(cols), rows.min(cols))
    }

    /// Whether one five could hold both.
    #[inline]
    pub fn lines_up_with(self, other: Self) -> bool {
        let (far, near) = self.apart(other);
        far < 5 && (near == 0 || near == far)
    }

    #[inline]
    fn row(self) -> usize {
        self.index() / SIDE
    }

    #[inline]
    fn col(self) -> usize {
        self.index() % SIDE
    }
}

/// A set of points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Points([u64; POINTS / 64]);

impl Points {
    #[inline]
    pub fn set(&mut self, point: Point, is_in: bool) {
        let (word, bit) = (&mut self.0[point.index() / 64], point.index() % 64);
        *word = *word & !(1 << bit) | u64::from(is_in) << bit;
    }

    /// Adds all within two steps of `point`, and those three steps along a line.
    #[inline]
    pub fn add_round(&mut self, point: Point) {
        const STAR: [u64; 7] = [0x49, 0x3e, 0x3e, 0x7f, 0x3e, 0x3e, 0x49];
        for (row, mask) in (point.row() - 3..).zip(STAR) {
            self.0[row / 2 % (POINTS / 64)] |= mask << (row % 2 * SIDE + point.col() - 3);
        }
    }

    #[inline]
    pub fn and(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline]
    pub fn or(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Point> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let point = Point((64 * word) as u16 + self.0[word].trailing_zeros() as u16);
            self.0[word] &= self.0[word] - 1;
            Some(point)
        })
    }
}
