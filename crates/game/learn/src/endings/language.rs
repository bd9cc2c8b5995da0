//! The parts from which an ending's clause is built: what each means and costs.

use kibitz_board::{Board, Outcome, Player, Position};

use crate::Bits;
use crate::direction::Axis;
use crate::moves::condition::CLAUSE;
use crate::setting::Setting;

/// All that endings can ask of a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Features {
    to_move: Player,
    pub is_stuck: bool,
    sides: [Side; 2],
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Side {
    pieces: usize,
    in_far_row: bool,
    in_home_row: bool,
    /// The longest line along each [`Axis`].
    lines: [u8; 4],
    /// A bit for each helper that holds.
    helpers: u64,
}

impl Features {
    /// Those of a position in which there is a move.
    pub fn of(setting: &Setting, position: &Position) -> Self {
        Self {
            to_move: position.to_move,
            is_stuck: false,
            sides: Player::BOTH.map(|p| Side::of(setting, &position.board, p)),
        }
    }

    pub fn pieces(&self) -> [usize; 2] {
        self.sides.map(|side| side.pieces)
    }
}

impl Side {
    fn of(setting: &Setting, board: &Board, player: Player) -> Self {
        let (size, mut side) = (setting.size, Self::default());
        let is_own = |square| board.at(square) == Some(player);
        let at_edge = |square, facing| size.shift(square, setting.facing.heading(facing)).is_none();
        for square in board.squares_with(Some(player)) {
            side.pieces += 1;
            side.in_far_row |= at_edge(square, player);
            side.in_home_row |= at_edge(square, player.opponent());
            for axis in [Axis::Row, Axis::Column, Axis::Diagonal] {
                for &stride in axis.strides() {
                    let run =
                        1 + size.ray(square, stride).take_while(|&next| is_own(next)).count() as u8;
                    for axis in [axis, Axis::Any] {
                        side.lines[axis as usize] = side.lines[axis as usize].max(run);
                    }
                }
            }
        }
        let helpers =
            (0..u64::BITS).zip(&setting.helpers).filter(|(_, helper)| match helper.squares {
                0 => helper.holds(player, board, &[]),
                1 => board
                    .squares_with(Some(player))
                    .any(|square| helper.holds(player, board, &[square])),
                _ => false,
            });
        Self { helpers: helpers.map(|(bit, _)| 1 << bit).sum(), ..side }
    }
}

/// Something that is true of a player's pieces.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Property {
    FarRow,
    HomeRow,
    Line(u8, Axis),
    More,
    AtMost(usize),
    AtLeast(usize),
    /// One of the setting's helpers holds of the player, or of a square with one of its pieces.
    Helper(usize),
}

impl Property {
    /// Every property, with the numbers of pieces that the sides had at the `ends` of games.
    pub fn all<'a>(setting: &Setting, ends: impl Iterator<Item = &'a Features>) -> Vec<Self> {
        let lines = |length| Axis::ALL.map(|axis| Self::Line(length, axis));
        let mut all = vec![Self::FarRow, Self::HomeRow, Self::More];
        all.extend((2..=setting.size.rows().max(setting.size.cols())).flat_map(lines));
        all.extend(
            ends.map(Features::pieces)
                .flat_map(|[x, o]| [Self::AtMost(x.min(o)), Self::AtLeast(x.max(o))]),
        );
        let helpers = setting.helpers.iter().take(u64::BITS as usize).enumerate();
        all.extend(
            helpers.filter(|(_, helper)| helper.squares < 2).map(|(index, _)| Self::Helper(index)),
        );
        all.sort();
        all.dedup();
        all
    }

    pub fn holds(self, features: &Features, player: Player) -> bool {
        let side = &features.sides[player.index()];
        match self {
            Self::FarRow => side.in_far_row,
            Self::HomeRow => side.in_home_row,
            Self::Line(length, axis) => side.lines[axis as usize] >= length,
            Self::More => side.pieces > features.sides[player.opponent().index()].pieces,
            Self::AtMost(most) => side.pieces <= most,
            Self::AtLeast(least) => side.pieces >= least,
            Self::Helper(index) => side.helpers >> index & 1 == 1,
        }
    }

    /// A count is dearer than being stuck, so "has no move" comes before "has no pieces".
    fn cost(self) -> Bits {
        match self {
            Self::FarRow => 3.0,
            Self::Line(_, Axis::Any) | Self::More | Self::Helper(_) => 4.0,
            Self::HomeRow => 5.0,
            Self::Line(..) | Self::AtMost(_) | Self::AtLeast(_) => 6.0,
        }
    }
}

/// Which player the ending is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    Either,
    ToMove,
    /// The player to move, who has no move.
    Stuck,
    /// Either, once the player to move has no move.
    AtTheEnd,
}

/// What becomes of the subject.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Wins,
    Loses,
    Draws,
}

impl Fate {
    pub const ALL: [Self; 3] = [Self::Wins, Self::Loses, Self::Draws];

    fn outcome(self, subject: Player) -> Outcome {
        match self {
            Self::Wins => Outcome::Win(subject),
            Self::Loses => Outcome::Win(subject.opponent()),
            Self::Draws => Outcome::Draw,
        }
    }
}

/// One way for a game to end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Ending {
    pub subject: Subject,
    pub property: Option<Property>,
    pub fate: Fate,
}

impl Ending {
    pub fn cost(self) -> Bits {
        let subject = match self.subject {
            Subject::Either => 0.0,
            Subject::Stuck | Subject::AtTheEnd => 3.0,
            Subject::ToMove => 5.0,
        };
        let fate = if self.fate == Fate::Draws { 2.0 } else { 0.0 };
        CLAUSE + subject + self.property.map_or(0.0, Property::cost) + fate
    }

    /// The players of whom the subject and the property both hold.
    pub fn subjects(self, features: &Features) -> impl Iterator<Item = Player> {
        Player::BOTH.into_iter().filter(move |&player| {
            let is_subject = match self.subject {
                Subject::Either => true,
                Subject::ToMove => player == features.to_move,
                Subject::Stuck => player == features.to_move && features.is_stuck,
                Subject::AtTheEnd => features.is_stuck,
            };
            is_subject && self.property.is_none_or(|property| property.holds(features, player))
        })
    }

    /// Its outcome for each subject.
    pub fn verdicts(self, features: &Features) -> impl Iterator<Item = Outcome> {
        self.subjects(features).map(move |subject| self.fate.outcome(subject))
    }

    /// Its outcome as its rule gives it: the least, if it holds of both players.
    pub fn verdict(self, features: &Features) -> Option<Outcome> {
        self.verdicts(features).min()
    }
}
