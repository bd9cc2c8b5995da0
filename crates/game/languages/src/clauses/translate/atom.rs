//! A goal in the words of the rule language.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use kibitz_board::{Player, Size};
use kibitz_rules::language::{Library, Operator, Term, Type};

use super::Scope;
use super::terms::{self, call, fill, leading_to, opponent, reach};
use crate::clauses::relation::Goal;
use crate::clauses::value::{Place, Value};

static PREDICATES: LazyLock<Library> = LazyLock::new(|| {
    let source = Library::standard().clone().read(include_str!("predicates.rules"));
    source.expect("the tests read the predicates").library
});

/// The cells that stand for the places which have been chosen.
pub(super) type Known = BTreeMap<Place, Term>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Atom {
    /// The place is among the cells.
    In(Place, Term),
    /// The path leads from the first place to the second.
    Path(Place, Term, Place),
    /// One of the ways leads from the first place to the second, and from there to the third.
    Beyond([Place; 3], Term),
    /// A fact with a [`parameter`] for each of the places.
    Fact(Vec<Place>, Term),
}

/// The name of the parameter for a helper's square, counted from 0.
pub(super) fn parameter(index: usize) -> String {
    format!("Square{}", index + 1)
}

impl Atom {
    /// What `goal` says, as `you` see it. `None` if it is no condition.
    pub fn of<'a>(scope: Scope<'_, 'a>, goal: &Goal<'a>, you: Player) -> Option<Self> {
        let places = Vec::from_iter(goal.args.iter().filter_map(|arg| arg.place()));
        if let ("beyond", &[from, over, to]) = (goal.name, &places[..]) {
            return Some(Self::Beyond([from, over, to], every_leap(scope.size)));
        }
        let term = scope.helpers.meaning(goal, you).or_else(|| built_in(goal, you))?;
        Some(match (term.type_of(), &places[..]) {
            (Type::Cells, &[place]) => Self::In(place, term),
            (Type::Path, &[from, to]) => Self::Path(from, term, to),
            _ => Self::Fact(places, term),
        })
    }

    pub fn places(&self) -> Vec<Place> {
        match self {
            Self::In(place, _) => vec![*place],
            Self::Path(from, _, to) => vec![*from, *to],
            Self::Beyond(places, _) => places.to_vec(),
            Self::Fact(places, _) => places.clone(),
        }
    }

    /// The cells that it allows `place` to be, if its other places are known and it can be read that way.
    pub fn cells(&self, place: Place, known: &Known) -> Option<Term> {
        let at = |other: &Place| known.get(other).filter(|_| *other != place).cloned();
        match self {
            Self::In(own, cells) if *own == place => Some(cells.clone()),
            Self::Path(from, path, to) if *to == place => Some(reach(at(from)?, path)),
            Self::Path(from, path, to) if *from == place => Some(leading_to(at(to)?, path)),
            Self::Beyond([from, over, to], ways) if *to == place => {
                Some(beyond(at(from)?, at(over)?, ways.clone()))
            }
            Self::Beyond([from, over, to], ways) if *from == place => {
                Some(beyond(at(to)?, at(over)?, Operator::Reversed.of([ways.clone()])))
            }
            _ => None,
        }
    }

    /// The fact that it states, if all of its places are known.
    pub fn fact(&self, known: &Known) -> Option<Term> {
        let at = |place: &Place| known.get(place).cloned();
        let among = |place, cells| Some(terms::some(vec![at(place)?, cells]));
        match self {
            Self::In(place, cells) => among(place, cells.clone()),
            Self::Path(from, path, to) => among(to, reach(at(from)?, path)),
            Self::Beyond([from, over, to], ways) => {
                among(to, beyond(at(from)?, at(over)?, ways.clone()))
            }
            Self::Fact(places, fact) => {
                let cells = places.iter().map(at).collect::<Option<Vec<_>>>()?;
                let index = |name: &str| (0..cells.len()).find(|&index| parameter(index) == name);
                Some(fill(fact, &|name| Some(cells[index(name)?].clone())))
            }
        }
    }
}

/// The body of the goal's idea in `predicates.rules`.
pub(super) fn built_in(goal: &Goal, you: Player) -> Option<Term> {
    let idea = PREDICATES.idea(&format!("{}_{}", goal.name, goal.args.len()))?;
    let args = Vec::from_iter(goal.args.iter().filter_map(argument));
    let index = |name: &str| idea.parameters.iter().position(|(own, _)| **own == *name);
    let term = fill(&idea.body, &|name| args.get(index(name)?).cloned());
    let is_yours = goal.args[0].player().is_none_or(|player| player == you);
    Some(if is_yours { term } else { opponent(term) })
}

/// The term for a number, a way, a direction or an axis.
pub(super) fn argument(value: &Value) -> Option<Term> {
    match *value {
        Value::Number(number) => Some(number.into()),
        Value::Ways { idea, .. } => Some(call(idea, [])),
        _ => None,
    }
}

fn beyond(from: Term, over: Term, ways: Term) -> Term {
    let onward = Operator::Go.of([Operator::Onward.into()]);
    let middle = Operator::Intersection.of([over, reach(from, &onward)]);
    Operator::Along.of([ways, reach(middle, &onward)])
}

/// Every leap that can be made twice on a board of `size`.
fn every_leap(size: Size) -> Term {
    let most = (i32::from(size.rows().max(size.cols())) - 1) / 2;
    let mut leaps = Vec::new();
    for ahead in -most..=most {
        leaps.extend((0..=most).map(|aside| call("leaps", [ahead.into(), aside.into()])));
    }
    terms::join(Operator::EitherWay, &leaps).unwrap_or_else(|| call("any_way", []))
}
