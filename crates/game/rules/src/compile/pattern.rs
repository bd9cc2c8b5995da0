//! Instances that differ only in where they lie, as one pattern that is tried everywhere at once.
//!
//! Each instance has an anchor, which is one of its squares. The others are offsets from its index.

use std::collections::BTreeMap;

use kibitz_board::{Owner, Player, Size};

use super::bits::Bits;
use super::instance::{Enclosure, Instance, Mobility, Test};

/// The squares of x, of o, and of neither.
pub(super) type Planes<const N: usize> = [Bits<N>; 3];

pub(super) fn plane(piece: Owner) -> usize {
    piece.map_or(2, Player::index)
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pattern<const N: usize> {
    anchors: Bits<N>,
    /// An offset, and the plane that must have it.
    cells: Vec<(i32, usize)>,
    /// Those that count pieces.
    tests: Vec<Test>,
    enclosures: Vec<Pincer<N>>,
    pub mobility: Vec<Mobility>,
}

/// What a move does.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Effect<const N: usize> {
    writes: Vec<(i32, Owner)>,
    sequel: Option<(Pincer<N>, Owner)>,
}

/// An [`Enclosure`] from an offset.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Pincer<const N: usize> {
    player: Player,
    offset: i32,
    /// What each stride adds to an index, and the squares from which it stays on the board.
    strides: Vec<(i32, Bits<N>)>,
}

/// The patterns of `instances`, by what they do.
pub(super) fn patterns<'a, const N: usize>(
    instances: impl IntoIterator<Item = &'a Instance>,
    size: Size,
) -> Vec<(Effect<N>, Vec<Pattern<N>>)> {
    let mut anchors = BTreeMap::<_, BTreeMap<_, _>>::new();
    for instance in instances {
        let index = |square| size.index(square) as i32;
        let first = instance.writes.first().map(|&(square, _)| square);
        let anchor = first.or(instance.holds.first().map(|&(square, _)| square)).map_or(0, index);
        let pincer = |enclosure| Pincer::new(enclosure, anchor, size);
        let writes = instance.writes.iter().map(|&(square, piece)| (index(square) - anchor, piece));
        let sequel = instance.sequel.as_ref().map(|(enclosure, piece)| (pincer(enclosure), *piece));
        let cells = instance.holds.iter().map(|&(at, piece)| (index(at) - anchor, plane(piece)));
        let mut pattern = Pattern {
            anchors: Bits::NONE,
            cells: cells.collect(),
            tests: Vec::new(),
            enclosures: Vec::new(),
            mobility: instance.mobility.clone(),
        };
        for test in &instance.tests {
            match test {
                Test::Encloses(enclosure) => pattern.enclosures.push(pincer(enclosure)),
                _ => pattern.tests.push(test.clone()),
            }
        }
        let alike = anchors.entry(Effect { writes: writes.collect(), sequel }).or_default();
        let all = alike.entry(pattern).or_insert(Bits::NONE);
        *all = *all | Bits::only(anchor);
    }
    let anchored = |(pattern, anchors)| Pattern { anchors, ..pattern };
    let each =
        |(effect, alike): (_, BTreeMap<_, _>)| (effect, alike.into_iter().map(anchored).collect());
    anchors.into_iter().map(each).collect()
}

impl<const N: usize> Pattern<N> {
    /// The anchors at which all but its [`Mobility`] holds.
    #[inline]
    pub fn matches(&self, planes: &Planes<N>) -> Bits<N> {
        let narrow =
            |anchors, &(offset, plane): &(i32, usize)| anchors & planes[plane].before(offset);
        let anchors = self.cells.iter().fold(self.anchors, narrow);
        let count = |player: Player| planes[player.index()].count();
        if anchors.is_empty() || !self.tests.iter().all(|test| test.passes(count, |_| true)) {
            return Bits::NONE;
        }
        self.enclosures.iter().fold(anchors, |anchors, pincer| anchors & pincer.anchors(planes))
    }
}

impl<const N: usize> Effect<N> {
    #[inline]
    pub fn apply(&self, mut sides: [Bits<N>; 2], anchor: i32) -> [Bits<N>; 2] {
        for &(offset, piece) in &self.writes {
            sides = fill(sides, Bits::only(anchor + offset), piece);
        }
        let Some((pincer, piece)) = &self.sequel else { return sides };
        fill(sides, pincer.victims(sides, anchor), *piece)
    }
}

#[inline]
fn fill<const N: usize>(sides: [Bits<N>; 2], squares: Bits<N>, piece: Owner) -> [Bits<N>; 2] {
    Player::BOTH.map(|side| match piece == Some(side) {
        true => sides[side.index()] | squares,
        false => sides[side.index()] & !squares,
    })
}

impl<const N: usize> Pincer<N> {
    fn new(Enclosure { player, square, strides }: &Enclosure, anchor: i32, size: Size) -> Self {
        let stride = |&(down, across): &(i32, i32)| {
            let inside = size.squares().filter(|&from| size.shift(from, (down, across)).is_some());
            (
                down * i32::from(size.cols()) + across,
                Bits::of(inside.map(|at| size.index(at) as i32)),
            )
        };
        let offset = size.index(*square) as i32 - anchor;
        Self { player: *player, offset, strides: strides.iter().map(stride).collect() }
    }

    /// The anchors from which it encloses something.
    fn anchors(&self, planes: &Planes<N>) -> Bits<N> {
        let [own, enemy] = [self.player, self.player.opponent()].map(|side| planes[side.index()]);
        let mut squares = Bits::NONE;
        for &(stride, inside) in &self.strides {
            let mut run = own.before(stride) & inside & enemy;
            while !run.is_empty() {
                let behind = run.before(stride) & inside;
                (squares, run) = (squares | behind, behind & enemy);
            }
        }
        squares.before(self.offset)
    }

    fn victims(&self, sides: [Bits<N>; 2], anchor: i32) -> Bits<N> {
        let [own, enemy] = [self.player, self.player.opponent()].map(|side| sides[side.index()]);
        let mut victims = Bits::NONE;
        for &(stride, inside) in &self.strides {
            let next = |square: Bits<N>| (square & inside).before(-stride);
            let (mut run, mut square) = (Bits::NONE, next(Bits::only(anchor + self.offset)));
            while !(square & enemy).is_empty() {
                (run, square) = (run | square, next(square));
            }
            if !(square & own).is_empty() {
                victims = victims | run;
            }
        }
        victims
    }
}
