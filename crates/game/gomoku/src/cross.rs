//! What a stone would make along all four lines through a point.

use std::sync::LazyLock;

use crate::shape::Shape;

/// What a stone on an empty point would force, from the least to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    Nothing,
    OpenThree,
    TwoOpenThrees,
    /// A four with nothing to follow it up.
    LoneFour,
    /// A four and a half-open three, which can become the next four.
    FourAndMore,
    FourAndOpenThree,
    /// Or two fours: either way, two points then make five.
    OpenFour,
    Five,
}

pub(crate) const THREATS: usize = Threat::Five as usize + 1;

impl Threat {
    /// `shapes` has the strongest first.
    pub fn of([first, second, ..]: [Shape; 4]) -> Self {
        match first {
            Shape::Five => Self::Five,
            Shape::OpenFour => Self::OpenFour,
            Shape::HalfOpenFour if second == Shape::HalfOpenFour => Self::OpenFour,
            Shape::HalfOpenFour if second.is_open_three() => Self::FourAndOpenThree,
            Shape::HalfOpenFour if second >= Shape::HalfOpenThree => Self::FourAndMore,
            Shape::HalfOpenFour => Self::LoneFour,
            _ if second.is_open_three() => Self::TwoOpenThrees,
            _ if first.is_open_three() => Self::OpenThree,
            _ => Self::Nothing,
        }
    }
}

/// The shapes of the four lines, with four bits for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct Shapes(u16);

impl Shapes {
    #[inline]
    pub fn with(self, line: usize, shape: Shape) -> Self {
        Self(self.0 & !(15 << (4 * line)) | (shape as u16) << (4 * line))
    }
}

/// The shapes of the four lines, whichever line has which.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cross {
    /// Its place in [`Crosses::all`].
    pub index: u16,
    pub threat: Threat,
}

impl Cross {
    /// That of four dead lines, which is the first.
    pub const DEAD: Self = Self { index: 0, threat: Threat::Nothing };
}

pub(crate) struct Crosses {
    /// Each with its strongest shape first.
    pub all: Vec<[Shape; 4]>,
    by_shapes: Vec<Cross>,
}

pub(crate) static CROSSES: LazyLock<Crosses> = LazyLock::new(Crosses::new);

impl Crosses {
    fn new() -> Self {
        let kinds = Shape::ALL.len();
        let arrangements = (0..kinds.pow(4))
            .map(|number| [3, 2, 1, 0].map(|place| Shape::ALL[number / kinds.pow(place) % kinds]));
        let all = Vec::from_iter(arrangements.clone().filter(|s| s.is_sorted_by(|a, b| a >= b)));
        let mut by_shapes = vec![Cross::DEAD; 1 << 16];
        for mut shapes in arrangements {
            let packed = (0..4).fold(Shapes(0), |packed, line| packed.with(line, shapes[line]));
            shapes.sort_unstable_by(|a, b| b.cmp(a));
            let index = all.partition_point(|other| *other < shapes) as u16;
            by_shapes[usize::from(packed.0)] = Cross { index, threat: Threat::of(shapes) };
        }
        Self { all, by_shapes }
    }

    #[inline]
    pub fn of(&self, shapes: Shapes) -> Cross {
        self.by_shapes[usize::from(shapes.0)]
    }
}
