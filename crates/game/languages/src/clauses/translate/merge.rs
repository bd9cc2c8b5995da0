//! Says in one rule what several say that differ only in a direction, or in what a piece lands on.

use kibitz_rules::language::{Operator, Term, Type};

use super::terms::{call, name_of};

/// More rules than this are a table of cases, which nobody reads.
const MAX_RULES: usize = 64;

/// The arguments in which a choice means the same as the choice between two whole terms.
const OPEN_TO_CHOICE: [(&str, usize); 14] = [
    ("may", 0),
    ("win", 0),
    ("lose", 0),
    ("provided", 1),
    ("then", 0),
    ("then", 1),
    ("move_piece", 1),
    ("move_piece", 2),
    ("jump_capture", 0),
    ("go", 0),
    ("slide", 0),
    ("up_to", 1),
    ("hop_over", 1),
    ("line", 2),
];

/// Fewer rules for the same game, each with the indices of those that it stands for. Endings are merged
/// only with their neighbours; they then give x a win that both sides have by different lines.
pub fn merge_alike(rules: Vec<Term>) -> Vec<(Term, Vec<usize>)> {
    let mut rules = Vec::from_iter(rules.into_iter().zip(0..).map(|(rule, i)| (rule, vec![i])));
    if rules.len() > MAX_RULES {
        return rules;
    }
    for choice in [either_way, either_target] {
        let mut merged: Vec<(Term, Vec<usize>)> = Vec::new();
        for (rule, parts) in rules {
            let first =
                if name_of(&rule) == Some("may") { 0 } else { merged.len().saturating_sub(1) };
            let partner = merged[first..]
                .iter_mut()
                .find_map(|earlier| Some((merge(&earlier.0, &rule, choice)?, earlier)));
            match partner {
                Some((both, earlier)) => {
                    earlier.0 = both;
                    earlier.1.extend(parts);
                }
                None => merged.push((rule, parts)),
            }
        }
        rules = merged;
    }
    rules
}

/// One term for two that differ in one part only, where `choice` has a term for both parts.
fn merge(one: &Term, other: &Term, choice: fn(&Term, &Term) -> Option<Term>) -> Option<Term> {
    if let Some(both) = choice(one, other) {
        return Some(both);
    }
    let name = name_of(one).filter(|&name| name_of(other) == Some(name))?;
    let mut args = one.args().to_vec();
    let differing = Vec::from_iter((0..args.len()).filter(|&i| args[i] != other.args()[i]));
    let [index] = differing[..] else { return None };
    if !OPEN_TO_CHOICE.contains(&(name, index)) {
        return None;
    }
    args[index] = merge(&args[index], &other.args()[index], choice)?;
    Some(call(name, args))
}

fn either_way(one: &Term, other: &Term) -> Option<Term> {
    (one.type_of() == Type::Ways).then(|| Operator::EitherWay.of([one.clone(), other.clone()]))
}

fn either_target(one: &Term, other: &Term) -> Option<Term> {
    let pair = (name_of(one)?, name_of(other)?);
    matches!(pair, ("empty", "theirs") | ("theirs", "empty")).then(|| call("empty_or_theirs", []))
}
