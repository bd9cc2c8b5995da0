//! What a stone would make along one line.

use std::sync::LazyLock;

/// What wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Rule {
    /// Five or more in a row: freestyle.
    #[default]
    FiveOrMore,
    /// Exactly five: six in a row count for nothing.
    ExactlyFive,
}

/// What a stone on an empty point would make along one line. Each is defined by what one more
/// stone can make of it, so gaps and edges need no cases of their own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// No five can pass through the point.
    Dead,
    HalfOpenOne,
    OpenOne,
    HalfOpenTwo,
    /// Becomes an open three in up to two ways; the next, in three; the next, in more.
    OpenTwo,
    WideTwo,
    WidestTwo,
    /// Becomes a half-open four in two ways; the next, in more.
    HalfOpenThree,
    WideHalfOpenThree,
    /// Becomes an open four in one way; the next, in more.
    OpenThree,
    WideThree,
    /// Becomes a five in one way; the next, in more.
    HalfOpenFour,
    OpenFour,
    Five,
}

use Shape::*;

impl Shape {
    pub const ALL: [Self; 14] = [
        Dead,
        HalfOpenOne,
        OpenOne,
        HalfOpenTwo,
        OpenTwo,
        WideTwo,
        WidestTwo,
        HalfOpenThree,
        WideHalfOpenThree,
        OpenThree,
        WideThree,
        HalfOpenFour,
        OpenFour,
        Five,
    ];

    pub fn is_open_three(self) -> bool {
        matches!(self, OpenThree | WideThree)
    }

    /// The shape that becomes each of `next` with one more stone.
    fn before(next: &[Self]) -> Self {
        let ways = |least: Self| next.iter().filter(|&&shape| shape >= least).count();
        match next.iter().copied().max().unwrap_or(Dead) {
            Five if ways(Five) > 1 => OpenFour,
            Five => HalfOpenFour,
            OpenFour if ways(OpenFour) > 1 => WideThree,
            OpenFour => OpenThree,
            HalfOpenFour if ways(HalfOpenFour) > 2 => WideHalfOpenThree,
            HalfOpenFour => HalfOpenThree,
            OpenThree | WideThree => match ways(OpenThree) {
                ..=2 => OpenTwo,
                3 => WideTwo,
                _ => WidestTwo,
            },
            HalfOpenThree | WideHalfOpenThree => HalfOpenTwo,
            OpenTwo | WideTwo | WidestTwo => OpenOne,
            HalfOpenTwo => HalfOpenOne,
            Dead | HalfOpenOne | OpenOne => Dead,
        }
    }
}

/// In a line's key, the digit of one's own stone, and that of the other's or of the edge.
pub(crate) const OWN: u16 = 1;
pub(crate) const BLOCKED: u16 = 2;

/// The shape of every line. A line's key has a digit in base 3 for each neighbour of the point.
pub(crate) struct Lines {
    /// How many steps away each neighbour is, and the worth of its digit.
    pub neighbours: Vec<(isize, u16)>,
    pub shapes: Vec<Shape>,
}

impl Lines {
    pub fn of(rule: Rule) -> &'static Self {
        static FIVE_OR_MORE: LazyLock<Lines> = LazyLock::new(|| Lines::new(4, isize::MAX));
        // Only the fifth neighbour tells a five from a six.
        static EXACTLY_FIVE: LazyLock<Lines> = LazyLock::new(|| Lines::new(5, 5));
        match rule {
            Rule::FiveOrMore => &FIVE_OR_MORE,
            Rule::ExactlyFive => &EXACTLY_FIVE,
        }
    }

    fn new(reach: isize, longest: isize) -> Self {
        let steps = (-reach..=reach).filter(|&steps| steps != 0);
        let neighbours = Vec::from_iter(steps.zip((0..).map(|place| 3_u16.pow(place))));
        let (before, after) = neighbours.split_at(neighbours.len() / 2);
        let keys = 3_u16.pow(neighbours.len() as u32);
        let mut shapes = vec![Dead; keys.into()];
        // One more stone makes a greater key, whose shape is then known.
        for key in (0..keys).rev() {
            let is_own = |&&(_, worth): &&(isize, u16)| key / worth % 3 == OWN;
            let run = before.iter().rev().take_while(is_own).count()
                + 1
                + after.iter().take_while(is_own).count();
            let empty = neighbours.iter().filter(|(_, worth)| (key / worth).is_multiple_of(3));
            let next = Vec::from_iter(empty.map(|(_, worth)| shapes[usize::from(key + worth)]));
            let wins = (5..=longest).contains(&(run as isize));
            shapes[usize::from(key)] = if wins { Five } else { Shape::before(&next) };
        }
        Self { neighbours, shapes }
    }
}
