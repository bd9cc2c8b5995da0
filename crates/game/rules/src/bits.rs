//! Sets of cells as bits.

use std::ops::{BitAnd, BitOr, Not};

use kibitz_board::Board;

/// A set of up to 64 × `N` cells, by their indices row by row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bits<const N: usize>(pub [u64; N]);

/// A set on a board of any size.
pub(crate) type Cells = Bits<{ Board::WORDS }>;

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);

    #[inline(always)]
    pub fn only(index: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(N == 1 || word == index / 64) << (index % 64)))
    }

    pub fn of(indices: impl IntoIterator<Item = usize>) -> Self {
        indices.into_iter().map(Self::only).fold(Self::NONE, BitOr::bitor)
    }

    /// The same set in more or fewer words.
    pub fn resized<const M: usize>(self) -> Bits<M> {
        Bits(std::array::from_fn(|word| self.0.get(word).copied().unwrap_or(0)))
    }

    /// A number, where a set would be kept.
    #[inline(always)]
    pub fn from_number(number: i32) -> Self {
        Self::from_word(u64::from(number as u32))
    }

    #[inline(always)]
    pub fn from_word(first: u64) -> Self {
        Self(std::array::from_fn(|word| if word == 0 { first } else { 0 }))
    }

    #[inline(always)]
    pub fn number(self) -> i32 {
        self.0[0] as i32
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn is_subset(self, other: Self) -> bool {
        (self & !other).is_empty()
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn inverted_if(self, inverts: bool) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ u64::from(inverts).wrapping_neg()))
    }

    /// With `offset` added to each index. In one word, what leaves at one end comes back at the other,
    /// so the caller must mask the result.
    #[inline(always)]
    pub fn shifted(self, offset: i32) -> Self {
        if N == 1 {
            return Self(self.0.map(|word| word.rotate_left(offset as u32)));
        }
        let word = |index: i32| self.0.get(index as usize).copied().unwrap_or(0);
        let bits = offset.unsigned_abs();
        match offset {
            1..64 => Self(std::array::from_fn(|at| {
                self.0[at] << bits | word(at as i32 - 1) >> (64 - bits)
            })),
            0 => self,
            -63..=-1 => Self(std::array::from_fn(|at| {
                self.0[at] >> bits | word(at as i32 + 1) << (64 - bits)
            })),
            _ => self.shifted_far(offset),
        }
    }

    fn shifted_far(self, offset: i32) -> Self {
        let word = |index: i32| self.0.get(index as usize).copied().unwrap_or(0);
        Self(std::array::from_fn(|at| {
            let high = at as i32 - offset.div_euclid(64);
            let both = u128::from(word(high)) << 64 | u128::from(word(high - 1));
            (both << offset.rem_euclid(64) >> 64) as u64
        }))
    }

    /// The least index, or the greatest that there could be.
    #[inline(always)]
    pub fn lowest(self) -> usize {
        let word = self.0[..N - 1].iter().position(|&word| word != 0).unwrap_or(N - 1);
        64 * word + (self.0[word] | 1 << 63).trailing_zeros() as usize
    }

    /// The greatest index, or 0.
    #[inline(always)]
    pub fn highest(self) -> usize {
        let word = self.0[1..].iter().rposition(|&word| word != 0).map_or(0, |word| word + 1);
        64 * word + (self.0[word] | 1).ilog2() as usize
    }

    /// Just the cell with the least index, if there is one.
    #[inline(always)]
    pub fn first(self) -> Self {
        self & Self::only(self.lowest())
    }

    /// The index that has `place` others before it.
    #[inline]
    pub fn nth(self, mut place: usize) -> usize {
        let mut word = 0;
        while word + 1 < N && place >= self.0[word].count_ones() as usize {
            place -= self.0[word].count_ones() as usize;
            word += 1;
        }
        let rest = (0..place).fold(self.0[word], |rest, _| rest & rest.wrapping_sub(1));
        64 * word + rest.trailing_zeros() as usize
    }

    #[inline(always)]
    pub fn indices(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&word| word != 0)?;
            let index = 64 * word + self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(index)
        })
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(std::array::from_fn(|word| !self.0[word]))
    }
}
