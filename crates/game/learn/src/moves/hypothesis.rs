//! Rules of movement as the search holds them: parts that can be added and taken away.

use kibitz_board::Player;
use kibitz_rules::language::{Operator, Term};
use kibitz_rules::{Rules, Setting};

use crate::Bits;
use crate::grammar::{mentions, name_of, price, term};
use crate::tables::{Literal, Slot, all_of, opposite};

/// For beginning a part, and for keeping a clause to one side.
const PART: Bits = 2.0;
pub(super) const ONE_SIDE: Bits = 3.0;

/// Literals that are never all true of a legal move.
pub(crate) type Ban = Vec<Literal>;

/// One way to begin a turn.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Clause {
    /// The only side that has it.
    pub side: Option<Player>,
    /// The pieces of which it picks one, if it does.
    pub mover: Option<Term>,
    pub action: Term,
    /// Its own further effects.
    pub sequel: Vec<Term>,
    pub bans: Vec<Ban>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    May(Clause),
    Afterwards(Term),
    Forbid(Ban),
    /// A rule that comes to `insist` or `maximize`.
    Priority(Term),
    /// A rule that comes to `if_stuck`.
    Resort(Term),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Hypothesis {
    pub parts: Vec<Part>,
}

/// A change to a hypothesis.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Patch {
    pub remove: Vec<Part>,
    pub add: Vec<Part>,
}

impl Clause {
    pub fn new(side: Option<Player>, mover: Option<Term>, action: Term) -> Self {
        Self { side, mover, action, sequel: Vec::new(), bans: Vec::new() }
    }

    /// Its move, with each ban said where it reads best.
    pub fn term(&self) -> Term {
        let (mut mover, mut action) = (self.mover.clone(), self.action.clone());
        let mut before =
            Vec::from_iter(self.side.map(|side| term("you_are(A)", [&Some(side).into()])));
        let mut after = self.sequel.clone();
        // A sequel that moves a second piece vacates a second cell, and a ban is about both.
        let is_simple = !self.sequel.iter().any(|effect| mentions(effect, &["bring"]));
        for ban in &self.bans {
            let slot = Some(ban[0].slot).filter(|&slot| ban.iter().all(|own| own.slot == slot));
            let allowed = || match &ban[..] {
                [only] => Some(only.negated().signed()),
                _ => all_of(ban.iter().map(Literal::signed)).map(|all| opposite(&all)),
            };
            match (slot, &mover) {
                (Some(Slot::Before), _) => before.extend(allowed()),
                (Some(Slot::Origin), Some(pieces)) if is_simple => {
                    mover = all_of([pieces.clone()].into_iter().chain(allowed()));
                }
                (Some(Slot::Target), _) if is_targeted(&action) => {
                    let mut left = action.args().len();
                    action = action.mapped(|arg| {
                        left -= 1;
                        let more = allowed().filter(|_| left == 0);
                        all_of([arg.clone()].into_iter().chain(more)).unwrap_or_else(|| arg.clone())
                    });
                }
                _ => after.push(term("require(A)", [&opposite(&forbidden(ban))])),
            }
        }
        let first = match (mover, name_of(&action), action.args()) {
            (Some(mover), "go_on", [path, onto]) => {
                term("move_piece(A, B, C)", [&mover, path, onto])
            }
            (Some(mover), ..) => sequence(&[term("pick(A)", [&mover]), action]),
            (None, ..) => action,
        };
        let whole = sequence(&[vec![first], after].concat());
        all_of(before).map_or(whole.clone(), |fact| term("provided(A, B)", [&fact, &whole]))
    }

    pub fn is_chain(&self) -> bool {
        mentions(&self.action, &["chain", "one_or_more", "repeat", "as_long_as_possible"])
    }

    fn bits(&self) -> Bits {
        let terms = self.mover.iter().chain([&self.action]).chain(&self.sequel);

        terms.map(price).chain(self.side.map(|_| ONE_SIDE)).sum()
    }
}

/// Whether its last argument is the cells on which it may end.
fn is_targeted(action: &Term) -> bool {
    matches!(name_of(action), "go_on" | "place" | "place_from_hand" | "place_for" | "go_by_count")
}

/// One move after another, nested as a rules file's are read.
pub(crate) fn sequence(moves: &[Term]) -> Term {
    let steps = moves.iter().flat_map(|own| own.split(Operator::Then)).cloned();
    Operator::Then.join(steps).unwrap_or_else(|| term("pass", []))
}

/// The fact that a move breaks the ban.
pub(crate) fn forbidden(ban: &Ban) -> Term {
    all_of(ban.iter().map(Literal::after_the_move)).unwrap_or_else(|| term("yes", []))
}

impl Part {
    pub fn rule(&self) -> Term {
        match self {
            Self::May(clause) => Operator::May.of([clause.term()]),
            Self::Afterwards(effect) => Operator::Afterwards.of([effect.clone()]),
            Self::Forbid(ban) => Operator::Forbid.of([forbidden(ban)]),
            Self::Priority(rule) | Self::Resort(rule) => rule.clone(),
        }
    }

    pub fn has_effect(&self) -> bool {
        matches!(self, Self::Afterwards(_))
            || matches!(self, Self::May(own) if !own.sequel.is_empty())
    }

    /// Without those of its literals.
    fn bits(&self) -> Bits {
        PART + match self {
            Self::May(clause) => clause.bits(),
            Self::Forbid(_) => 0.0,
            Self::Afterwards(own) | Self::Priority(own) | Self::Resort(own) => price(own),
        }
    }

    /// Its place in the order in which rules are put together.
    fn rank(&self) -> u8 {
        match self {
            Self::May(_) => 0,
            Self::Afterwards(_) => 1,
            Self::Forbid(_) => 2,
            Self::Priority(_) => 3,
            Self::Resort(_) => 4,
        }
    }
}

impl Hypothesis {
    pub fn bits(&self) -> Bits {
        let literals = self.literals();
        let of_literal = |(place, own): (usize, &&Literal)| match literals[..place]
            .iter()
            .any(|other| other.is_like(own))
        {
            true => Literal::AGAIN,
            false => own.bits(),
        };
        self.parts.iter().map(Part::bits).chain(literals.iter().enumerate().map(of_literal)).sum()
    }

    pub fn literals(&self) -> Vec<&Literal> {
        let bans = self.parts.iter().flat_map(|part| match part {
            Part::May(clause) => &clause.bans[..],
            Part::Forbid(ban) => std::slice::from_ref(ban),
            _ => &[],
        });
        bans.flatten().collect()
    }

    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.parts
            .iter()
            .filter_map(|part| if let Part::May(own) = part { Some(own) } else { None })
    }

    pub fn rules(&self, setting: &Setting) -> Rules {
        Rules { setting: setting.clone(), rules: self.parts.iter().map(Part::rule).collect() }
    }

    /// Only those of its parts that are `kept`.
    pub fn only(&self, kept: impl Fn(&Part) -> bool) -> Self {
        Self { parts: self.parts.iter().filter(|part| kept(part)).cloned().collect() }
    }

    /// The same without the bans that are intricate, which more games may put more simply.
    pub fn with_plain_bans(&self) -> Self {
        let is_plain = |ban: &Ban| matches!(&ban[..], [own] if !own.term.uses(Operator::Squares));
        let mut plain = self.only(|part| !matches!(part, Part::Forbid(ban) if !is_plain(ban)));
        for part in &mut plain.parts {
            if let Part::May(clause) = part {
                clause.bans.retain(is_plain);
            }
        }
        plain
    }

    /// `None` if it lacks a part that the patch takes away. What is added takes that part's place.
    pub fn patched(&self, patch: &Patch) -> Option<Self> {
        let (mut parts, mut place) = (self.parts.clone(), self.parts.len());
        for part in &patch.remove {
            let found = parts.iter().position(|own| own == part)?;
            parts.remove(found);
            place = place.min(found);
        }
        let new = patch.add.iter().filter(|part| !parts.contains(part));
        parts.splice(place..place, Vec::from_iter(new.cloned()));
        parts.sort_by_key(Part::rank);
        Some(Self { parts })
    }
}

impl Patch {
    pub fn adding(parts: impl IntoIterator<Item = Part>) -> Self {
        Self { remove: Vec::new(), add: parts.into_iter().collect() }
    }

    pub fn replacing(old: &Part, new: impl IntoIterator<Item = Part>) -> Self {
        Self { remove: vec![old.clone()], add: new.into_iter().collect() }
    }
}
