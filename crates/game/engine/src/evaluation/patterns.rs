//! The groups of cells whose contents have a weight: an n-tuple network.

use smallvec::SmallVec;

use crate::profile::Profile;

/// A line is as long as it can be with at most so many ways to fill it: 4 cells with one kind a side,
/// 3 with two, and 2 with up to seven.
const LINE_WAYS: usize = 230;
/// Blocks of 2×3 cells are for games with one kind a side, on a board of at most so many cells. A larger
/// one has too many to learn in the time.
const BLOCK_AREA: usize = 100;

/// Some cells. Their contents, as the digits of a number, pick one of its entries.
#[derive(Debug)]
pub(crate) struct Pattern {
    pub cells: SmallVec<[usize; 6]>,
    /// Patterns of one shape differ only in where they lie. Shape 0 is a single cell.
    pub shape: usize,
    /// The first of its entries.
    pub start: usize,
}

#[derive(Debug)]
pub(crate) struct Patterns {
    /// How many things a cell can hold.
    pub contents: usize,
    /// The single cells come first, in order.
    pub all: Vec<Pattern>,
    /// For each cell, the patterns that have it, and the place value of its digit in each.
    pub through: Vec<Vec<(u32, i32)>>,
    pub entries: usize,
}

impl Patterns {
    pub fn new(profile: &Profile, contents: usize) -> Self {
        let size = profile.size;
        let through = vec![Vec::new(); size.area()];
        let mut patterns = Self { contents, all: Vec::new(), through, entries: 0 };
        for (shape, offsets) in shapes(contents, size.area()).iter().enumerate() {
            for origin in size.squares() {
                let cell = |&offset| {
                    let cell = size.index(size.shift(origin, offset)?);
                    (shape == 0 || profile.is_used[cell]).then_some(cell)
                };
                if let Some(cells) = offsets.iter().map(cell).collect() {
                    patterns.add(cells, shape);
                }
            }
        }
        patterns
    }

    fn add(&mut self, cells: SmallVec<[usize; 6]>, shape: usize) {
        let mut ways = 1;
        for &cell in cells.iter().rev() {
            self.through[cell].push((self.all.len() as u32, ways as i32));
            ways *= self.contents;
        }
        self.all.push(Pattern { cells, shape, start: self.entries });
        self.entries += ways;
    }

    /// How many entries `pattern` has.
    pub fn ways(&self, pattern: &Pattern) -> usize {
        self.contents.pow(pattern.cells.len() as u32)
    }

    /// Which of the entries of `pattern` a board picks.
    #[inline]
    pub fn way(&self, pattern: &Pattern, board: &[u8]) -> usize {
        pattern.cells.iter().fold(0, |way, &cell| way * self.contents + usize::from(board[cell]))
    }
}

/// Each as the offsets of its cells, down and to the right.
fn shapes(contents: usize, area: usize) -> Vec<Vec<(i32, i32)>> {
    let mut shapes = vec![vec![(0, 0)]];
    if let Some(length) = (2..=4).rev().find(|&length| contents.pow(length) <= LINE_WAYS) {
        let line = |(down, right)| (0..length as i32).map(|at| (at * down, at * right)).collect();
        shapes.extend([(0, 1), (1, 0), (1, 1), (1, -1)].map(line));
    }
    if contents <= 3 && area <= BLOCK_AREA {
        let block = |cols| (0..6).map(|at| (at / cols, at % cols)).collect();
        shapes.extend([2, 3].map(block));
    }
    shapes
}
