//! The parts from which an ending's clause is built, and what each costs.

use kibitz_rules::form::{Axis, Clause, Literal, Predicate as P};
use kibitz_rules::{Outcome, Player, Size};

use crate::Bits;
use crate::vocabulary::Arg::{self, Along, Anyone, Board, Number, Other, Square};
use crate::vocabulary::literal;

const CLAUSE: Bits = 4.0;

/// Something that a player's pieces have achieved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feat {
    FarRow,
    HomeRow,
    Line(u8, Axis),
}

impl Feat {
    pub fn all(size: Size) -> Vec<Self> {
        let lines = |length| Axis::ALL.map(|axis| Self::Line(length, axis));
        let lines = (2..=size.rows().max(size.cols())).flat_map(lines);
        [Self::FarRow, Self::HomeRow].into_iter().chain(lines).collect()
    }

    fn cost(self) -> Bits {
        match self {
            Self::FarRow => 3.0,
            Self::Line(_, Axis::Any) => 4.0,
            Self::HomeRow => 5.0,
            Self::Line(..) => 6.0,
        }
    }

    fn literals(self) -> Vec<Literal> {
        let own = literal(P::Own, &[Arg::Player, Board, Square]);
        match self {
            Self::FarRow => vec![own, literal(P::FarRow, &[Arg::Player, Square])],
            Self::HomeRow => vec![own, literal(P::HomeRow, &[Arg::Player, Square])],
            Self::Line(length, axis) => {
                vec![literal(P::Line, &[Arg::Player, Board, Number(length.into()), Along(axis)])]
            }
        }
    }
}

/// Which player the ending is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Either,
    ToMove,
    /// The player to move, who has no move.
    Stuck,
}

/// What becomes of the subject.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Wins,
    Loses,
    Draws,
}

impl Fate {
    pub fn outcome(self, subject: Player) -> Outcome {
        match self {
            Self::Wins => Outcome::Win(subject),
            Self::Loses => Outcome::Win(subject.opponent()),
            Self::Draws => Outcome::Draw,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Ending {
    pub subject: Subject,
    pub feat: Option<Feat>,
    pub fate: Fate,
}

impl Ending {
    /// Every ending. Those with a feat come first: where the games do not say which of two
    /// endings overrules the other, a feat is done before the next player turns out to be stuck.
    pub fn all(size: Size) -> Vec<Self> {
        let subjects = [Subject::Either, Subject::ToMove, Subject::Stuck];
        let feats = Feat::all(size).into_iter().flat_map(|f| subjects.map(|s| (s, Some(f))));
        let fates = [Fate::Wins, Fate::Loses, Fate::Draws];
        let with_fates = |(subject, feat)| fates.map(|fate| Self { subject, feat, fate });
        feats.chain([(Subject::Stuck, None)]).flat_map(with_fates).collect()
    }

    pub fn cost(self) -> Bits {
        let subject = match self.subject {
            Subject::Either => 0.0,
            Subject::Stuck => 3.0,
            Subject::ToMove => 5.0,
        };
        let fate = if self.fate == Fate::Draws { 2.0 } else { 0.0 };
        CLAUSE + subject + self.feat.map_or(0.0, Feat::cost) + fate
    }

    /// The outcome when the ending first holds, if x made the last move. A feat is always the
    /// last mover's, since no move adds to the other side's pieces.
    pub fn outcome_after_x(self) -> Outcome {
        self.fate.outcome(if self.subject == Subject::Either { Player::X } else { Player::O })
    }

    pub fn clause(self, overrules: bool) -> Clause {
        let to_move = if self.subject == Subject::Either { Anyone } else { Arg::Player };
        let mut body = self.feat.map(Feat::literals).unwrap_or_default();
        if self.subject == Subject::Stuck {
            body.push(literal(P::HasNoMove, &[Arg::Player, Board]));
        }
        body.extend(match self.fate {
            Fate::Wins => vec![literal(P::OwnsOutcome, &[Arg::Player, Arg::Outcome])],
            Fate::Loses => vec![
                literal(P::Opponent, &[Arg::Player, Other]),
                literal(P::OwnsOutcome, &[Other, Arg::Outcome]),
            ],
            Fate::Draws => vec![literal(P::Drawn, &[Arg::Outcome])],
        });
        Clause { head: literal(P::Outcome, &[to_move, Board, Arg::Outcome]), body, overrules }
    }
}
