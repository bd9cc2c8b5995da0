//! Chains of jumps. The boards show only where one begins and ends, and what it takes.

use kibitz_board::{Board, Content, Square};
use rustc_hash::FxHashSet;

const DIAGONAL: [(i32, i32); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
const STRAIGHT: [(i32, i32); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
/// A search gives up after so many partial chains, and the turn is then named without its path.
const MOST_TRIED: usize = 20_000;

/// The ways in which the piece on one square can jump each of some pieces once.
pub(super) struct Jumps<'a> {
    board: &'a Board,
    from: Square,
    taken: &'a [Square],
}

/// One jump.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub over: Square,
    pub landing: Square,
}

/// How a search may jump.
struct Manner<'a> {
    strides: &'a [(i32, i32)],
    longest: usize,
}

impl<'a> Jumps<'a> {
    pub fn new(board: &'a Board, from: Square, taken: &'a [Square]) -> Self {
        Self { board, from, taken }
    }

    /// The landings of a chain that ends on `to`. Short jumps and jumps of one sort are tried first,
    /// since a path that mixes more than it must is seldom one that the rules allow.
    pub fn path_to(&self, to: Square) -> Option<Vec<Square>> {
        let both = [DIAGONAL, STRAIGHT].concat();
        for longest in [2, usize::MAX] {
            for strides in [&DIAGONAL[..], &STRAIGHT, &both] {
                let (mut path, mut tried) = (Vec::new(), FxHashSet::default());
                let manner = Manner { strides, longest };
                if self.extend(&mut path, self.taken.to_vec(), to, &manner, &mut tried) {
                    return Some(path);
                }
            }
        }
        None
    }

    /// Each chain that ends on `to`, and jumps in the same manner as that of [`Jumps::path_to`].
    pub fn paths_to(&self, to: Square) -> Vec<Vec<Hop>> {
        let (mut strides, mut longest, mut at) = (Vec::new(), 0, self.from);
        for landing in self.path_to(to).unwrap_or_default() {
            let is_straight = at.row == landing.row || at.col == landing.col;
            strides.extend(if is_straight { STRAIGHT } else { DIAGONAL });
            longest = if at.distance(landing) > 2 { usize::MAX } else { longest.max(2) };
            at = landing;
        }
        strides.sort_unstable();
        strides.dedup();
        let mut paths: Vec<Vec<Hop>> = vec![Vec::new()];
        for _ in self.taken {
            let mut longer = Vec::new();
            for path in paths.iter().take(MOST_TRIED) {
                let at = path.last().map_or(self.from, |hop| hop.landing);
                let mut left = self.taken.to_vec();
                left.retain(|&square| path.iter().all(|hop| hop.over != square));
                for hop in strides.iter().flat_map(|&stride| self.hops(at, stride, &left)) {
                    if at.distance(hop.landing) <= longest {
                        longer.push([&path[..], &[hop]].concat());
                    }
                }
            }
            paths = longer;
        }
        paths.retain(|path| path.last().is_some_and(|hop| hop.landing == to));
        paths
    }

    /// Whether a chain with these landings takes all the pieces.
    pub fn allows(&self, landings: &[Square]) -> bool {
        let (mut at, mut left) = (self.from, self.taken.to_vec());
        for &landing in landings {
            let hops = at.stride_to(landing).map(|(stride, _)| self.hops(at, stride, &left));
            let Some(hop) = hops.into_iter().flatten().find(|hop| hop.landing == landing) else {
                return false;
            };
            left.retain(|&square| square != hop.over);
            at = landing;
        }
        left.is_empty()
    }

    fn extend(
        &self,
        path: &mut Vec<Square>,
        left: Vec<Square>,
        to: Square,
        manner: &Manner,
        tried: &mut FxHashSet<(Square, Vec<Square>)>,
    ) -> bool {
        let at = path.last().copied().unwrap_or(self.from);
        if left.is_empty() {
            return at == to;
        } else if tried.len() > MOST_TRIED || !tried.insert((at, left.clone())) {
            return false;
        }
        for &stride in manner.strides {
            for Hop { over, landing } in self.hops(at, stride, &left) {
                let rest = left.iter().copied().filter(|&square| square != over).collect();
                path.push(landing);
                if at.distance(landing) <= manner.longest
                    && self.extend(path, rest, to, manner, tried)
                {
                    return true;
                }
                path.pop();
            }
        }
        false
    }

    /// The jumps from `at` along `stride`, over one of the pieces that are `left`.
    fn hops(&self, at: Square, stride: (i32, i32), left: &[Square]) -> Vec<Hop> {
        let is_free =
            |&square: &Square| square == self.from || self.board.content(square) == Content::Empty;
        let mut ray = self.board.size().ray(at, stride).skip_while(is_free);
        match ray.next().filter(|over| left.contains(over)) {
            Some(over) => ray.take_while(is_free).map(|landing| Hop { over, landing }).collect(),
            None => Vec::new(),
        }
    }
}
