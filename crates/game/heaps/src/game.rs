//! The paper's six games.

use kibitz_board::Player;

use crate::MAX_LENGTH;

/// In play no heap is larger, since the paper's move generator tries every move.
const MAX_HEAP: u32 = 10_000_000;

/// A game on a list of numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HeapGame {
    /// How a player moves.
    pub kind: Kind,
    /// Whether the player who makes the last move loses.
    pub is_misere: bool,
}

/// How a player moves; [`Kind::rules`] says it in words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the cases are described by Kind::rules")]
pub enum Kind {
    TakeAway,
    Nim,
    Nimble,
    TurningTurtles,
    Northcott,
    Hackenbush,
}

/// All the positions of so many numbers, none of which is larger than `most`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    /// How many numbers.
    pub length: usize,
    /// The largest.
    pub most: u32,
}

impl Extent {
    /// How many lists of numbers it has, of which a game may allow fewer.
    pub fn count(self) -> f64 {
        (f64::from(self.most) + 1.0).powi(self.length as i32)
    }
}

impl Kind {
    /// All six.
    pub const ALL: [Self; 6] = [
        Self::TakeAway,
        Self::Nim,
        Self::Nimble,
        Self::TurningTurtles,
        Self::Northcott,
        Self::Hackenbush,
    ];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        ["takeaway", "nim", "nimble", "turning-turtles", "northcott", "hackenbush"][self as usize]
    }

    /// The one that is called `name`.
    pub fn find(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// What the numbers are, and what a move does.
    pub fn rules(self) -> &'static str {
        match self {
            Self::TakeAway => "The number is a heap. Take one, two or three from it.",
            Self::Nim => "The numbers are heaps. Take as many as you like from one of them.",
            Self::Nimble => {
                "The numbers are the coins on each square of a strip. Move one coin to any square on its left."
            }
            Self::TurningTurtles => {
                "1 is a turtle on its feet, and 0 one on its back. Turn a 1 over, and if you like any one turtle on its left."
            }
            Self::Northcott => {
                "Each pair of numbers is the squares of x's and o's checkers in one row. Move one of yours toward the other, but not past it."
            }
            Self::Hackenbush => {
                "The numbers are the edges in a trunk, in two branches on its top, and in a stalk beside it. Cut an edge, and all above it falls."
            }
        }
    }

    /// Where a game begins unless the players say otherwise. The first player can win.
    pub fn start(self) -> Vec<u32> {
        match self {
            Self::TakeAway => vec![22],
            Self::Nim => vec![3, 4, 5],
            Self::Nimble => vec![0, 1, 2, 1, 3],
            Self::TurningTurtles => vec![0, 1, 1, 0, 1, 0, 0, 1, 1, 0],
            Self::Northcott => vec![0, 7, 1, 5, 2, 5],
            Self::Hackenbush => vec![3, 2, 4, 6],
        }
    }

    /// The positions that examples are drawn from, and that formulas are checked on.
    pub fn extent(self) -> Extent {
        Extent { length: self.start().len(), most: [200, 15, 4, 1, 7, 9][self as usize] }
    }

    /// Why `position` is none of this game's.
    pub fn objection(self, position: &[u32]) -> Option<String> {
        let length = position.len();
        Some(match self {
            _ if !(1..=MAX_LENGTH).contains(&length) => {
                format!("a position has from 1 to {MAX_LENGTH} numbers")
            }
            _ if position.iter().any(|&number| number > MAX_HEAP) => {
                format!("no number may be over {MAX_HEAP}")
            }
            Self::TakeAway if length != 1 => "a position is one number".into(),
            Self::Hackenbush if length != 4 => "a position is four numbers".into(),
            Self::TurningTurtles if position.iter().any(|&number| number > 1) => {
                "a turtle is 0 or 1".into()
            }
            Self::Northcott if !position.chunks(2).all(|row| matches!(row, [x, o] if x < o)) => {
                "each row is two numbers, and the first is the smaller".into()
            }
            _ => return None,
        })
    }

    /// The positions in `extent`.
    pub fn positions(self, Extent { length, most }: Extent) -> impl Iterator<Item = Vec<u32>> {
        let most = if self == Self::TurningTurtles { most.min(1) } else { most };
        let next = move |last: &Vec<u32>| {
            let place = last.iter().rposition(|&number| number < most)?;
            Some([&last[..place], &[last[place] + 1], &vec![0; length - place - 1]].concat())
        };
        let fits = move |position: &Vec<u32>| {
            self != Self::Northcott || position.chunks(2).all(|row| row.is_sorted_by(|x, o| x < o))
        };
        std::iter::successors(Some(vec![0; length]), next).filter(fits)
    }

    /// The positions after each of `side`'s moves. For each number, the least change comes first.
    pub fn moves(self, position: &[u32], side: Player) -> impl Iterator<Item = Vec<u32>> {
        let changes = move |place: usize| -> Box<dyn Iterator<Item = Vec<(usize, u32)>> + '_> {
            let here = position[place];
            let less = (0..here).rev().map(move |left| vec![(place, left)]);
            match self {
                Self::TakeAway => Box::new(less.take(3)),
                Self::Hackenbush if place == 0 => {
                    Box::new(less.map(|cut| [cut, vec![(1, 0), (2, 0)]].concat()))
                }
                Self::Nim | Self::Hackenbush => Box::new(less),
                Self::Nimble | Self::TurningTurtles if here == 0 => Box::new(less),
                Self::Nimble => Box::new(
                    (0..place).rev().map(move |to| vec![(place, here - 1), (to, position[to] + 1)]),
                ),
                Self::TurningTurtles => {
                    Box::new(less.chain(
                        (0..place).map(move |too| vec![(place, 0), (too, 1 - position[too])]),
                    ))
                }
                Self::Northcott if place % 2 != side.index() => Box::new(less.take(0)),
                Self::Northcott if side == Player::X => {
                    Box::new((here + 1..position[place + 1]).map(move |to| vec![(place, to)]))
                }
                Self::Northcott => Box::new(less.take((here - position[place - 1] - 1) as usize)),
            }
        };
        (0..position.len()).flat_map(changes).map(|changes| {
            let mut next = position.to_vec();
            changes.into_iter().for_each(|(place, number)| next[place] = number);
            next
        })
    }
}
