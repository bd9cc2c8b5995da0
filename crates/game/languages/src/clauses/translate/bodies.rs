//! What a helper means: a fact, cells or a path, by how many squares it has.

use std::sync::Arc;

use kibitz_board::Player;
use kibitz_rules::language::{Operator, Term, Type};

use super::Scope;
use super::atom::{Atom, parameter};
use super::conditions::Conditions;
use super::terms::{self, all_of, any_of, call, for_both, intersection, marked};
use crate::clauses::solve::Case;
use crate::clauses::value::Place;

/// The parameters of an idea.
type Parameters = Vec<(Arc<str>, Type)>;

/// The idea for a helper that has these solutions for x and for o. `None` if they are too hard to try.
pub(in crate::clauses) fn of_helper<'a>(
    scope: Scope<'_, 'a>,
    sides: &[Vec<&Case<'a>>; 2],
    squares: usize,
) -> Option<(Parameters, Term)> {
    let alternatives = |translate: fn(&mut Conditions, &[Place]) -> Option<Term>| {
        let mut all = [Vec::new(), Vec::new()];
        for you in Player::BOTH {
            for case in &sides[you.index()] {
                let (mut conditions, places) = conditions_of(scope, case, you);
                let term = translate(&mut conditions, &places);
                all[you.index()].push(term.filter(|_| !conditions.is_too_hard())?);
            }
        }
        Some(for_both(all))
    };
    if squares == 1 {
        return Some((Vec::new(), terms::union(alternatives(cells)?)));
    }
    if squares == 2
        && let Some(paths) = alternatives(path)
    {
        return Some((Vec::new(), terms::join(Operator::EitherPath, &paths)?));
    }
    Some((parameters(squares), any_of(&alternatives(fact)?)))
}

/// The idea for a helper that has no solution.
pub(in crate::clauses) fn never(squares: usize) -> (Parameters, Term) {
    if squares == 1 {
        (Vec::new(), call("nowhere", []))
    } else {
        (parameters(squares), call("no", []))
    }
}

pub(in crate::clauses) fn parameters(squares: usize) -> Parameters {
    (0..squares).map(|index| (parameter(index).into(), Type::Cells)).collect()
}

pub(super) fn no_path() -> Term {
    Operator::Only.of([call("nowhere", [])])
}

/// The conditions of `case`, and a variable of its own for each square in its head.
fn conditions_of<'s, 'a>(
    scope: Scope<'s, 'a>,
    case: &Case<'a>,
    you: Player,
) -> (Conditions<'s, 'a>, Vec<Place>) {
    let (mut conditions, mut places) = (Conditions::new(scope), Vec::new());
    conditions.add(&case.goals, you);
    for place in case.head.iter().filter_map(|arg| arg.place()) {
        let spare = Place::Variable(usize::MAX - places.len());
        let tie = match place {
            Place::Fixed(square) => Some(Atom::In(spare, terms::squares(scope.size, [square]))),
            _ if places.contains(&place) => Some(Atom::Path(place, call("stay", []), spare)),
            _ => None,
        };
        places.push(if tie.is_some() { spare } else { place });
        conditions.atoms.extend(tie);
    }
    conditions.simplify(&places);
    (conditions, places)
}

fn fact(conditions: &mut Conditions, places: &[Place]) -> Option<Term> {
    for (index, &place) in places.iter().enumerate() {
        conditions.known.insert(place, Term::Parameter(parameter(index).into(), Type::Cells));
    }
    Some(all_of(&conditions.take_all()))
}

fn cells(conditions: &mut Conditions, places: &[Place]) -> Option<Term> {
    let facts = conditions.take_facts();
    let mut cells = intersection(conditions.take_cells(places[0]));
    if !conditions.atoms.is_empty() {
        let mark = conditions.reserve_mark();
        conditions.known.insert(places[0], marked(&mark));
        cells = Operator::Those.of([Term::text(&mark), cells, all_of(&conditions.take_all())]);
    }
    let given = |cells| Operator::If.of([all_of(&facts), cells, call("nowhere", [])]);
    Some(if facts.is_empty() { cells } else { given(cells) })
}

/// `None` if more than one path, or anything else, ties the two squares together.
fn path(conditions: &mut Conditions, places: &[Place]) -> Option<Term> {
    let (facts, from, to) = (conditions.take_facts(), places[0], places[1]);
    let middle = conditions
        .take_path(from, to)
        .or_else(|| conditions.take_path(to, from).map(|backward| Operator::Back.of([backward])));
    let [first, last] = [from, to].map(|place| {
        let cells = conditions.take_cells(place);
        (!cells.is_empty()).then(|| Operator::Only.of([intersection(cells)]))
    });
    let parts = [first, middle.or_else(|| Some(call("anywhere", []))), last];
    let path = Operator::Compose.join(parts.into_iter().flatten());
    let path = path.filter(|_| conditions.atoms.is_empty())?;
    Some(if facts.is_empty() { path } else { Operator::If.of([all_of(&facts), path, no_path()]) })
}
