//! One clause for two that differ in only their side, their directions or where they end.

use kibitz_rules::Setting;
use kibitz_rules::language::{Operator, Term, Type};

use super::hypothesis::{Clause, Hypothesis, Part};
use super::ways::Compass;
use crate::grammar::{mentions, name_of, term};

/// Whether clauses for different directions become one. A direction that players seldom choose must stay
/// apart while bans are searched for, or any part of it could be banned on the others' evidence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Directions {
    Apart,
    Together,
}

/// The same game in fewer clauses.
pub(crate) fn merged(
    hypothesis: &Hypothesis,
    setting: &Setting,
    directions: Directions,
) -> Hypothesis {
    let (mut parts, mut links) = (hypothesis.parts.clone(), None);
    let mut union = |one: &Term, other: &Term| match one.type_of() {
        Type::Ways => {
            let links = links.get_or_insert_with(|| Compass::of_links(setting));
            let sets = links.set(setting, one).zip(links.set(setting, other));
            let named = sets.and_then(|(one, other)| links.name(one | other));
            named.or_else(|| Some(Operator::EitherWay.of([one.clone(), other.clone()])))
        }
        _ => {
            let mut names = [name_of(one), name_of(other)];
            names.sort_unstable();
            let is_both = matches!(
                names,
                ["empty", "theirs" | "empty_or_theirs"] | ["empty_or_theirs", "theirs"]
            );
            is_both.then(|| term("empty_or_theirs", []))
        }
    };
    // Sides first and directions last, so that a step and a capture that are alike stay together.
    let order =
        [None, Some(Type::Cells), Some(Type::Ways), None, Some(Type::Cells), Some(Type::Ways)];
    for differs in
        order.into_iter().take(if directions == Directions::Apart { 2 } else { order.len() })
    {
        let mut kept: Vec<Part> = Vec::new();
        for part in parts {
            let both =
                kept.iter().enumerate().find_map(|(place, earlier)| match (earlier, &part) {
                    (Part::May(one), Part::May(other)) => {
                        Some((place, both(one, other, differs, &mut union)?))
                    }
                    _ => None,
                });
            match both {
                Some((place, clause)) => kept[place] = Part::May(clause),
                None => kept.push(part),
            }
        }
        parts = kept;
    }
    Hypothesis { parts }
}

type Union<'a> = &'a mut dyn FnMut(&Term, &Term) -> Option<Term>;

/// `differs` is the type of the one term in which they may differ. With none, it is their side.
fn both(one: &Clause, other: &Clause, differs: Option<Type>, union: Union) -> Option<Clause> {
    if (&one.mover, &one.sequel, &one.bans) != (&other.mover, &other.sequel, &other.bans) {
        return None;
    }
    let Some(differs) = differs else {
        let side = one.side.filter(|_| one.side == other.side);
        return (one.action == other.action).then(|| Clause { side, ..one.clone() });
    };
    // A chain in each of two sets of directions is less than a chain in both.
    let is_single = !one.is_chain() && !mentions(&one.action, &["closure"]);
    let is_alike = one.side == other.side && is_single && one.mover.is_some();
    let action = is_alike.then(|| joined(&one.action, &other.action, differs, union)).flatten()?;
    Some(Clause { action, ..one.clone() })
}

fn joined(one: &Term, other: &Term, differs: Type, union: Union) -> Option<Term> {
    if one.type_of() == differs && other.type_of() == differs {
        return union(one, other);
    }
    let pairs = one.args().iter().zip(other.args());
    let [(old, new)] = Vec::from_iter(pairs.filter(|(one, other)| one != other))[..] else {
        return None;
    };
    let part = (name_of(one) == name_of(other)).then(|| joined(old, new, differs, union))??;
    Some(one.mapped(|arg| if std::ptr::eq(arg, old) { part.clone() } else { arg.clone() }))
}
