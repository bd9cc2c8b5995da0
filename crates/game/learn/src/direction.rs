//! The directions that the learner chooses between.

use kibitz_board::{Player, Square};
use kibitz_rules::Facing;
use kibitz_rules::language::Term;

use crate::vocabulary::idea;

/// Steps and leaps as a player sees them.
pub(crate) trait Bearing: Copy {
    /// How far `stride`, in rows and columns, goes ahead for `player`, and how far to either side.
    fn ahead_and_aside(self, player: Player, stride: (i32, i32)) -> (i32, i32);

    #[inline]
    fn is_step(self, player: Player, direction: Direction, stride: (i32, i32)) -> bool {
        direction.steps().contains(&self.ahead_and_aside(player, stride))
    }

    /// The rows and columns of each step in `direction` for `player`.
    fn strides(self, player: Player, direction: Direction) -> Vec<(i32, i32)> {
        let around = (-1..=1).flat_map(|rows| (-1..=1).map(move |cols| (rows, cols)));
        around.filter(|&stride| self.is_step(player, direction, stride)).collect()
    }

    /// How far `to` is ahead of `from` for `player`, and how far to either side.
    #[inline]
    fn leap(self, player: Player, from: Square, to: Square) -> (i32, i32) {
        self.ahead_and_aside(player, from.offset_to(to))
    }
}

impl Bearing for Facing {
    #[inline]
    fn ahead_and_aside(self, player: Player, (rows, cols): (i32, i32)) -> (i32, i32) {
        let (down, across) = self.heading(player);
        (rows * down + cols * across, (rows * across - cols * down).abs())
    }
}

/// The way of a step, as the player who takes it sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Direction {
    /// Straight ahead.
    Forward,
    /// Straight back.
    Backward,
    /// To the left or the right.
    Sideways,
    /// Ahead and to either side.
    DiagonallyForward,
    /// Back and to either side.
    DiagonallyBackward,
    /// Forward, backward or sideways.
    Straight,
    /// Diagonally forward or backward.
    Diagonally,
    /// To any neighbour.
    AnyWay,
}

impl Direction {
    /// Every direction.
    pub const ALL: [Self; 8] = [
        Self::Forward,
        Self::Backward,
        Self::Sideways,
        Self::DiagonallyForward,
        Self::DiagonallyBackward,
        Self::Straight,
        Self::Diagonally,
        Self::AnyWay,
    ];

    pub fn term(self) -> Term {
        idea(self.name())
    }

    /// As in "step diagonally forward".
    pub fn words(self) -> String {
        match self {
            Self::Straight => "along a row or column".into(),
            Self::Diagonally => "along a diagonal".into(),
            Self::AnyWay => "in any direction".into(),
            _ => self.name().replace('_', " "),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Forward => "forward",
            Self::Backward => "backward",
            Self::Sideways => "sideways",
            Self::DiagonallyForward => "diagonally_forward",
            Self::DiagonallyBackward => "diagonally_backward",
            Self::Straight => "straight",
            Self::Diagonally => "diagonally",
            Self::AnyWay => "any_way",
        }
    }

    /// Its steps, in the terms of [`Bearing::leap`].
    #[inline]
    pub fn steps(self) -> &'static [(i32, i32)] {
        match self {
            Self::Forward => &[(1, 0)],
            Self::Backward => &[(-1, 0)],
            Self::Sideways => &[(0, 1)],
            Self::DiagonallyForward => &[(1, 1)],
            Self::DiagonallyBackward => &[(-1, 1)],
            Self::Straight => &[(1, 0), (-1, 0), (0, 1)],
            Self::Diagonally => &[(1, 1), (-1, 1)],
            Self::AnyWay => &[(1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1)],
        }
    }
}

/// The way in which a line of pieces runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Axis {
    /// Along a row, a column or a diagonal.
    Any,
    /// Along a row.
    Row,
    /// Along a column.
    Column,
    /// Along a diagonal of either slope.
    Diagonal,
}

impl Axis {
    /// Every axis, the most general first.
    pub const ALL: [Self; 4] = [Self::Any, Self::Row, Self::Column, Self::Diagonal];

    pub fn term(self) -> Term {
        idea(["any_way", "horizontally", "vertically", "diagonally"][self as usize])
    }

    /// The rows and columns from one square of such a line to the next.
    pub fn strides(self) -> &'static [(i32, i32)] {
        match self {
            Self::Any => &[(0, 1), (1, 0), (1, 1), (1, -1)],
            Self::Row => &[(0, 1)],
            Self::Column => &[(1, 0)],
            Self::Diagonal => &[(1, 1), (1, -1)],
        }
    }
}
