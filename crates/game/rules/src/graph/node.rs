//! The operations of the graph.

use crate::layout::Contents;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub(super) u32);

pub(crate) const NONE: Id = Id(0);
pub(crate) const ALL: Id = Id(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Arithmetic {
    Plus,
    Minus,
    Times,
    Quotient,
}

impl Arithmetic {
    #[inline]
    pub fn of(self, a: i32, b: i32) -> i32 {
        match self {
            Self::Plus => a.wrapping_add(b),
            Self::Minus => a.wrapping_sub(b),
            Self::Times => a.wrapping_mul(b),
            Self::Quotient => a.checked_div(b).unwrap_or(0),
        }
    }
}

/// What is put into the machine before it runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    Plane(usize),
    /// Something that the rules remember.
    Memory(usize),
    /// A plane or a mark that a [`crate::Probe`] is given.
    Given(usize),
}

/// Relations, bundles of them, constants and searches are known by their index in the graph.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Constant(u32),
    Number(i32),
    Input(Input),
    /// The cells that hold one of these as the turn begins.
    Holds(Contents),
    /// A chosen cell, or a value that a repetition changes. Each has a number of its own.
    Variable(u32),
    /// The same value, where it is known to have a cell.
    Sure(Id),
    And(Id, Id),
    Or(Id, Id),
    Not(Id),
    /// The fact that the set has a cell.
    Any(Id),
    First(Id),
    Image(u32, Id),
    /// The first set, less what the second lacks once the offset is added to its indices.
    Aligned(Id, Id, i32),
    /// For each relation of the bundle, one or more of its steps, with all but the last to a cell of
    /// `through`. It need be right only on the cells of `care`.
    Spread {
        bundle: u32,
        from: Id,
        through: Id,
        care: Id,
    },
    Count(Id),
    Arithmetic(Arithmetic, Id, Id),
    AtLeast(Id, Id),
    /// If the fact holds the first number, and else the second.
    Select(Id, Id, Id),
    /// A hash, with one more plane.
    Digest(Id, Id),
    /// How many turns have begun with a position of this hash.
    Occurrences(Id),
    Search(u32),
}

impl Node {
    pub fn children(self) -> impl Iterator<Item = Id> {
        let (all, count) = match self {
            Self::Sure(a) | Self::Not(a) | Self::Any(a) | Self::First(a) | Self::Count(a) => {
                ([a; 3], 1)
            }
            Self::Image(_, a) | Self::Occurrences(a) => ([a; 3], 1),
            Self::And(a, b) | Self::Or(a, b) | Self::AtLeast(a, b) | Self::Digest(a, b) => {
                ([a, b, b], 2)
            }
            Self::Arithmetic(_, a, b) | Self::Aligned(a, b, _) => ([a, b, b], 2),
            Self::Select(a, b, c) => ([a, b, c], 3),
            Self::Spread { from, through, care, .. } => ([from, through, care], 3),
            _ => ([NONE; 3], 0),
        };
        all.into_iter().take(count)
    }
}
