//! One thing that is so, or is not, of a move or a position.

use kibitz_rules::language::{Library, Operator, Term, Type};

use crate::Bits;
use crate::grammar::{price, term};

/// What a literal's term is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    /// A fact as the turn begins.
    Before,
    /// Cells, as the turn begins, among which the piece starts.
    Origin,
    /// The same, for where it ends.
    Target,
    /// The ways in which it goes.
    Way,
    /// A fact about the board as it is, or cells among which some other cell is.
    Now,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Literal {
    pub slot: Slot,
    pub term: Term,
    pub holds: bool,
}

impl Slot {
    /// What `about` says in this slot, as a term that can be asked at the end of a move.
    pub fn after_the_move(self, about: &Term) -> Term {
        match self {
            Self::Before => as_the_turn_began(about),
            Self::Origin => term("started_on(A)", [about]),
            Self::Target => term("landed_on(A)", [about]),
            Self::Way => term("went(A)", [about]),
            Self::Now => about.clone(),
        }
    }
}

impl Literal {
    /// For saying what one is about, and whether it holds.
    pub const OVERHEAD: Bits = 3.0;
    /// The price of one that the rules already have.
    pub const AGAIN: Bits = Self::OVERHEAD + 1.0;

    /// Whether it is `other`, or its negation.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.slot, &self.term) == (other.slot, &other.term)
    }

    pub fn bits(&self) -> Bits {
        Self::OVERHEAD + price(&self.term)
    }

    #[must_use]
    pub fn negated(&self) -> Self {
        Self { holds: !self.holds, ..self.clone() }
    }

    /// Its term, or the opposite.
    pub fn signed(&self) -> Term {
        if self.holds { self.term.clone() } else { opposite(&self.term) }
    }

    /// The same, as it can be asked at the end of a move.
    pub fn after_the_move(&self) -> Term {
        let fact = self.slot.after_the_move(&self.term);
        if self.holds { fact } else { opposite(&fact) }
    }
}

/// The complement of cells, or the negation of a fact, in the plainest words.
pub(crate) fn opposite(of: &Term) -> Term {
    match (of, of.args()) {
        (Term::Operator(Operator::Not | Operator::Complement, _), [inner]) => inner.clone(),
        (Term::Operator(Operator::Some, _), [cells]) => term("none(A)", [cells]),
        (Term::Operator(Operator::AtLeast, _), [number, Term::Number(least)]) => {
            term("at_most(A, B)", [number, &(least - 1).into()])
        }
        (Term::Operator(Operator::YouAre, _), [side]) if *side == Operator::X.into() => {
            term("you_are(o)", [])
        }
        (Term::Operator(Operator::Opponent, _), [inner]) => {
            Operator::Opponent.of([opposite(inner)])
        }
        _ => term("!A", [of]),
    }
}

/// The intersection of cells, or the conjunction of facts.
pub(crate) fn all_of(terms: impl IntoIterator<Item = Term>) -> Option<Term> {
    terms.into_iter().reduce(|one, other| match one.type_of() {
        Type::Cells => Operator::Intersection.of([one, other]),
        _ => Operator::And.of([one, other]),
    })
}

/// What the rules remember is the same all through a turn, so only counts and tests of cells change.
fn as_the_turn_began(of: &Term) -> Term {
    use Operator as Op;
    match of {
        Term::Operator(Op::Count | Op::Some, _) => {
            of.mapped(|cells| Op::AtTurnStart.of([cells.clone()]))
        }
        Term::Operator(Op::Total | Op::Streak, _) => of.clone(),
        Term::Idea(idea, _) if Library::standard().has(idea) => of.clone(),
        Term::Idea(..) => of.expand().map_or_else(|_| of.clone(), |own| as_the_turn_began(&own)),
        _ => of.mapped(as_the_turn_began),
    }
}
