use std::ops::{BitAnd, BitOr, Not};

/// A set of up to 64 × `N` squares, by their indices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);

    #[inline]
    pub fn only(index: i32) -> Self {
        let mut words = [0; N];
        words[index as usize / 64] = 1 << (index as usize % 64);
        Self(words)
    }

    pub fn of(indices: impl IntoIterator<Item = i32>) -> Self {
        indices.into_iter().map(Self::only).fold(Self::NONE, BitOr::bitor)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The indices that are `offset` short of one of these, and perhaps some that are no square's.
    #[inline]
    pub fn before(self, offset: i32) -> Self {
        if N == 1 {
            // What comes round the end is never a square that the callers' masks let through.
            return Self(self.0.map(|word| word.rotate_right(offset as u32)));
        }
        let word = |index: i32| self.0.get(index as usize).copied().unwrap_or(0);
        Self(std::array::from_fn(|index| {
            let low = index as i32 + offset.div_euclid(64);
            let both = u128::from(word(low + 1)) << 64 | u128::from(word(low));
            (both >> offset.rem_euclid(64)) as u64
        }))
    }

    #[inline]
    pub fn indices(mut self) -> impl Iterator<Item = i32> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&word| word != 0)?;
            let index = 64 * word as u32 + self.0[word].trailing_zeros();
            self.0[word] &= self.0[word] - 1;
            Some(index as i32)
        })
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
