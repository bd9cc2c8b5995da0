//! Builds terms as a person would write them.

use std::collections::HashSet;

use kibitz_board::{Player, Size, Square};
use kibitz_rules::Notation;
use kibitz_rules::language::{Library, Operator, Term, Type};

/// More terms than this are joined half by half, so that they nest only a little.
const LONGEST_CHAIN: usize = 8;

/// The library's idea or operator `name`.
pub(crate) fn call(name: &str, args: impl Into<Vec<Term>>) -> Term {
    Library::standard().call(name, args.into()).expect("the tests use every idea that is named")
}

/// Its arguments, if `term` is a use of the idea or operator `name`.
pub(super) fn args_of<'t>(term: &'t Term, name: &str) -> Option<&'t [Term]> {
    (name_of(term) == Some(name)).then(|| term.args())
}

pub(super) fn name_of(term: &Term) -> Option<&str> {
    match term {
        Term::Idea(idea, _) => Some(&idea.name),
        Term::Operator(operator, _) => Some(operator.name()),
        _ => None,
    }
}

/// `term` with `value` of each parameter's name in its place.
pub(crate) fn fill(term: &Term, value: &impl Fn(&str) -> Option<Term>) -> Term {
    if let Term::Parameter(name, _) = term {
        return value(name).unwrap_or_else(|| term.clone());
    }
    let Ok(filled) = term.map(|arg| Ok::<_, std::convert::Infallible>(fill(arg, value)));
    filled
}

pub(crate) fn marked(mark: &str) -> Term {
    Operator::Marked.of([Term::text(mark)])
}

pub(crate) fn opponent(term: Term) -> Term {
    match name_of(&term) {
        Some("yours") => call("theirs", []),
        Some("theirs") => call("yours", []),
        _ => Operator::Opponent.of([term]),
    }
}

pub(super) fn squares(size: Size, squares: impl IntoIterator<Item = Square>) -> Term {
    let names = squares.into_iter().map(|square| Notation::default().square_name(size, square));
    Operator::Squares.of([Term::text(&Vec::from_iter(names).join(" "))])
}

/// `terms` with `operator` between them, if there are any.
pub(super) fn join(operator: Operator, terms: &[Term]) -> Option<Term> {
    if terms.len() <= LONGEST_CHAIN {
        return operator.join(terms.iter().cloned());
    }
    let (left, right) = terms.split_at(terms.len() / 2);
    operator.join([left, right].into_iter().filter_map(|half| join(operator, half)))
}

/// The cells that are among all of these. What a square holds is said first.
pub(super) fn intersection(mut cells: Vec<Term>) -> Term {
    let contents = [Some("yours"), Some("theirs"), Some("empty"), Some("occupied")];
    cells.sort_by_key(|term| !contents.contains(&name_of(term)));
    join(Operator::Intersection, &distinct(cells)).unwrap_or(Operator::Everywhere.into())
}

/// The cells that are among any of these, with all named squares in one list.
pub(super) fn union(cells: Vec<Term>) -> Term {
    let (mut names, mut others) = (Vec::new(), Vec::new());
    for term in &cells {
        match args_of(term, "squares") {
            Some([Term::Text(own)]) => names.push(&**own),
            _ => others.push(term.clone()),
        }
    }
    others
        .extend((!names.is_empty()).then(|| Operator::Squares.of([Term::text(&names.join(" "))])));
    join(Operator::Union, &others).unwrap_or_else(|| call("nowhere", []))
}

pub(super) fn all_of(facts: &[Term]) -> Term {
    join(Operator::And, facts).unwrap_or_else(|| call("yes", []))
}

pub(super) fn any_of(facts: &[Term]) -> Term {
    join(Operator::Or, facts).unwrap_or_else(|| call("no", []))
}

/// The fact that some cell is among all of these.
pub(super) fn some(cells: Vec<Term>) -> Term {
    let (pieces, places): (Vec<_>, Vec<_>) =
        cells.iter().cloned().partition(|term| matches!(name_of(term), Some("yours" | "theirs")));
    match (pieces.len(), places.len()) {
        (1, 1..) => call("reaches", [intersection(pieces), intersection(places)]),
        _ => Operator::Some.of([intersection(cells)]),
    }
}

pub(super) fn reach(cells: Term, path: &Term) -> Term {
    if name_of(path) == Some("stay") { cells } else { Operator::Reach.of([cells, path.clone()]) }
}

pub(super) fn leading_to(cells: Term, path: &Term) -> Term {
    if name_of(path) == Some("stay") { cells } else { call("leading_to", [cells, path.clone()]) }
}

pub(super) fn provided(facts: &[Term], edits: Term) -> Term {
    if facts.is_empty() { edits } else { call("provided", [all_of(facts), edits]) }
}

pub(super) fn distinct(mut terms: Vec<Term>) -> Vec<Term> {
    let mut seen = HashSet::new();
    terms.retain(|term| seen.insert(term.clone()));
    terms
}

/// The alternatives of both sides, of x and of o. One that only one side has asks who you are.
pub(super) fn for_both(sides: [Vec<Term>; 2]) -> Vec<Term> {
    let sides = sides.map(distinct);
    let sets = sides.each_ref().map(HashSet::<&Term>::from_iter);
    let mut all = Vec::new();
    for you in Player::BOTH {
        for term in &sides[you.index()] {
            match (sets[you.opponent().index()].contains(term), you) {
                (true, Player::X) => all.push(term.clone()),
                (true, Player::O) => {}
                (false, _) => all.push(only_for(you, term.clone())),
            }
        }
    }
    all
}

fn only_for(you: Player, term: Term) -> Term {
    let you_are = Operator::YouAre.of([Some(you).into()]);
    match term.type_of() {
        Type::Fact => Operator::And.of([you_are, term]),
        Type::Cells => Operator::If.of([you_are, term, call("nowhere", [])]),
        Type::Path => Operator::If.of([you_are, term, super::bodies::no_path()]),
        _ => call("provided", [you_are, term]),
    }
}
