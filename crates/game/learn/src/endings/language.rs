//! The parts from which an ending's clause is built: what each means and costs.

use kibitz_board::{Board, Outcome, Player, Position};
use kibitz_rules::form::{Axis, Clause, Literal, Predicate as P};

use crate::Bits;
use crate::moves::condition::CLAUSE;
use crate::setting::Setting;
use crate::vocabulary::Arg::{self, Along, Mover, Number, Other, Square};
use crate::vocabulary::{helper_literal, literal};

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
                0 => helper.probe.holds(player, board, &[]),
                1 => board
                    .squares_with(Some(player))
                    .any(|square| helper.probe.holds(player, board, &[square])),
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

    fn literals(self, setting: &Setting) -> Vec<Literal> {
        let (player, board) = (Arg::Player, Arg::Board);
        let own = literal(P::Own, &[player, board, Square]);
        match self {
            Self::FarRow => vec![own, literal(P::FarRow, &[player, Square])],
            Self::HomeRow => vec![own, literal(P::HomeRow, &[player, Square])],
            Self::Line(length, axis) => {
                vec![literal(P::Line, &[player, board, Number(length.into()), Along(axis)])]
            }
            Self::More => vec![literal(P::HasMore, &[player, board])],
            Self::AtMost(most) => vec![literal(P::AtMost, &[player, board, Number(most as i32)])],
            Self::AtLeast(least) => {
                vec![literal(P::AtLeast, &[player, board, Number(least as i32)])]
            }
            Self::Helper(index) => {
                let helper = &setting.helpers[index];
                let own = (helper.squares == 1).then_some(own);
                own.into_iter().chain([helper_literal(&helper.predicate, &[Square])]).collect()
            }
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

/// One clause of `outcome/3`.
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

    /// Its outcome as the compiled rules give it: the least, if it holds of both players.
    pub fn verdict(self, features: &Features) -> Option<Outcome> {
        self.verdicts(features).min()
    }

    /// Whether the two name one outcome whenever both first hold.
    pub fn always_agrees_with(self, other: Self) -> bool {
        self.outcome_after_x().is_some_and(|outcome| other.outcome_after_x() == Some(outcome))
    }

    /// The outcome when the ending first holds, if x made the last move, and if that settles it.
    /// No move adds to the other side's pieces, or takes more of them than of its own.
    fn outcome_after_x(self) -> Option<Outcome> {
        Some(self.fate.outcome(match (self.subject, self.property) {
            (Subject::ToMove | Subject::Stuck, _)
            | (Subject::Either, Some(Property::AtMost(_))) => Player::O,
            (Subject::AtTheEnd, _) | (_, Some(Property::Helper(_))) => return None,
            (Subject::Either, _) => Player::X,
        }))
    }

    pub fn clause(self, setting: &Setting) -> Clause {
        let to_move = if matches!(self.subject, Subject::Either | Subject::AtTheEnd) {
            Mover
        } else {
            Arg::Player
        };
        let mut body = self.property.map(|property| property.literals(setting)).unwrap_or_default();
        if matches!(self.subject, Subject::Stuck | Subject::AtTheEnd) {
            body.push(literal(P::HasNoMove, &[to_move, Arg::Board]));
        }
        body.extend(match self.fate {
            Fate::Wins => vec![literal(P::OwnsOutcome, &[Arg::Player, Arg::Outcome])],
            Fate::Loses => vec![
                literal(P::Opponent, &[Arg::Player, Other]),
                literal(P::OwnsOutcome, &[Other, Arg::Outcome]),
            ],
            Fate::Draws => vec![literal(P::Drawn, &[Arg::Outcome])],
        });
        Clause {
            head: literal(P::Outcome, &[to_move, Arg::Board, Arg::Outcome]),
            body,
            overrules: false,
        }
    }
}
