//! Does away with the squares that need not be chosen: one that a step only passes over, or one of which
//! it matters only that there is such a square.

use kibitz_rules::language::{Operator, Term};

use super::atom::Atom;
use super::terms::{self, args_of, call, intersection, leading_to, reach};
use crate::clauses::value::Place;

/// Atoms that mean the same of the `kept` places, with fewer variables.
pub(super) fn simplify(atoms: &mut Vec<Atom>, kept: &[Place]) {
    narrow_leaps(atoms);
    let is_free = |place: &Place| matches!(place, Place::Variable(_)) && !kept.contains(place);
    loop {
        let free = Vec::from_iter(atoms.iter().flat_map(Atom::places).filter(is_free));
        let Some((place, summary)) =
            free.into_iter().find_map(|place| Some((place, without(place, atoms)?)))
        else {
            return;
        };
        atoms.retain(|atom| !atom.places().contains(&place));
        atoms.push(summary);
    }
}

/// A step to the middle square of `beyond` tells which ways that can go.
fn narrow_leaps(atoms: &mut [Atom]) {
    for index in 0..atoms.len() {
        let Atom::Beyond(places @ [from, over, _], _) = atoms[index] else { continue };
        let ways = atoms.iter().find_map(|atom| match atom {
            Atom::Path(start, path, end) if (*start, *end) == (from, over) => args_of(path, "go"),
            _ => None,
        });
        if let Some([ways]) = ways {
            atoms[index] = Atom::Beyond(places, ways.clone());
        }
    }
}

/// One atom for all those that speak of `place`, which does not.
fn without(place: Place, atoms: &[Atom]) -> Option<Atom> {
    let (mut cells, mut links) = (Vec::new(), Vec::new());
    for atom in atoms {
        match (atom, atom.places().into_iter().filter(|&own| own == place).count()) {
            (_, 0) => {}
            (Atom::In(_, own), _) => cells.push(own.clone()),
            (_, 1) => links.push(atom),
            _ => return None,
        }
    }
    let among = intersection(cells.clone());
    match links[..] {
        [] => Some(Atom::Fact(Vec::new(), terms::some(cells))),
        [Atom::Path(from, path, to)] if *to == place => {
            Some(Atom::In(*from, leading_to(among, path)))
        }
        [Atom::Path(_, path, to)] => Some(Atom::In(*to, reach(among, path))),
        [Atom::Beyond([from, over, to], ways)] if *over == place => {
            Some(Atom::Path(*from, call("hop_over", [among, ways.clone()]), *to))
        }
        [Atom::Beyond([from, over, to], ways), step]
        | [step, Atom::Beyond([from, over, to], ways)] => {
            let is_implied = *step == Atom::Path(*from, Operator::Go.of([ways.clone()]), *over);
            let hop = Atom::Path(*from, call("hop_over", [among, ways.clone()]), *to);
            (is_implied && *over == place).then_some(hop)
        }
        [one, other] => through(place, cells, one, other),
        _ => None,
    }
}

/// The path along two that meet at `place`, which is among all of `cells`.
fn through(place: Place, cells: Vec<Term>, one: &Atom, other: &Atom) -> Option<Atom> {
    let (Atom::Path(a, first, b), Atom::Path(c, second, d)) = (one, other) else { return None };
    if (*a, *d) == (place, place) {
        return through(place, cells, other, one);
    }
    let back = |path: &Term| Operator::Back.of([path.clone()]);
    let (from, first) = if *b == place { (*a, first.clone()) } else { (*b, back(first)) };
    let (second, to) = if *c == place { (second.clone(), *d) } else { (back(second), *c) };
    let only = (!cells.is_empty()).then(|| Operator::Only.of([intersection(cells)]));
    let path = Operator::Compose.join([Some(first), only, Some(second)].into_iter().flatten())?;
    Some(Atom::Path(from, path, to))
}
