//! Learns `outcome/3`: the shortest list of endings that labels every watched position rightly.

mod evidence;
mod language;

use kibitz_rules::form::{Axis, Clause, Rules};

use self::evidence::{Candidate, Evidence, Says};
use self::language::{Ending, Feat};
use crate::examples::Examples;
use crate::{Bits, Error};

/// More endings than this would be a table of cases, not a rule.
const MAX_CLAUSES: usize = 4;

/// The cheapest clauses, and their cost, given the learned moves in `movement`.
pub(crate) fn learn(examples: &Examples, movement: &Rules) -> Result<(Bits, Vec<Clause>), Error> {
    let evidence = Evidence::of(examples, movement)?;
    let mut best = None;
    search(&evidence, &mut Vec::new(), &mut best);
    let (bits, list) = best.ok_or_else(|| hardest_end(examples, &evidence))?;
    let endings: Vec<Ending> = widen_lines(list, &evidence).iter().map(|c| c.ending).collect();
    let clause = |(i, ending): (usize, &Ending)| {
        let disagrees = |later: &Ending| later.outcome_after_x() != ending.outcome_after_x();
        ending.clause(endings[i..].iter().any(disagrees))
    };
    Ok((bits, endings.iter().enumerate().map(clause).collect()))
}

/// Extends `list` in every way that labels one more end and mislabels none.
fn search<'a>(
    evidence: &'a Evidence,
    list: &mut Vec<&'a Candidate>,
    best: &mut Option<(Bits, Vec<&'a Candidate>)>,
) {
    let cost: Bits = list.iter().map(|candidate| candidate.ending.cost()).sum();
    if best.as_ref().is_some_and(|(least, _)| cost >= *least) {
        return;
    }
    let ends = 0..evidence.needs_rule.len();
    let open: Vec<usize> = ends.filter(|&end| says(list, end) == Says::Nothing).collect();
    if !open.iter().any(|&end| evidence.needs_rule[end]) {
        *best = Some((cost, list.clone()));
    } else if list.len() < MAX_CLAUSES {
        for candidate in &evidence.candidates {
            let ever = |what| open.iter().any(|&end| candidate.says[end] == what);
            if ever(Says::Right) && !ever(Says::Wrong) {
                list.push(candidate);
                search(evidence, list, best);
                list.pop();
            }
        }
    }
}

/// What the first ending of `list` that holds at `end` says.
fn says(list: &[&Candidate], end: usize) -> Says {
    let mut all = list.iter().map(|candidate| candidate.says[end]);
    all.find(|&says| says != Says::Nothing).unwrap_or(Says::Nothing)
}

/// A line counts in every direction that no game rules out.
fn widen_lines<'a>(mut list: Vec<&'a Candidate>, evidence: &'a Evidence) -> Vec<&'a Candidate> {
    let undirected = |ending: Ending| match ending.feat {
        Some(Feat::Line(length, axis)) if axis != Axis::Any => {
            Some((ending.subject, length, ending.fate))
        }
        _ => None,
    };
    for candidate in evidence.candidates.iter().filter(|c| undirected(c.ending).is_some()) {
        let sibling =
            list.iter().rposition(|c| undirected(c.ending) == undirected(candidate.ending));
        if let Some(i) = sibling.filter(|_| list.iter().all(|c| c.ending != candidate.ending)) {
            list.insert(i + 1, candidate);
            if (0..evidence.needs_rule.len()).any(|end| says(&list, end) == Says::Wrong) {
                list.remove(i + 1);
            }
        }
    }
    list
}

/// The end to blame when no list fits: the one that the endings with most support explain least.
fn hardest_end(examples: &Examples, evidence: &Evidence) -> Error {
    let net_support = |candidate: &Candidate| {
        let count = |what| candidate.says.iter().filter(|&&says| says == what).count();
        count(Says::Right).saturating_sub(count(Says::Wrong))
    };
    let support = |end: usize| {
        let right = evidence.candidates.iter().filter(|c| c.says[end] == Says::Right);
        (!evidence.needs_rule[end], right.map(net_support).max())
    };
    let ends = examples.ends.iter().enumerate();
    ends.min_by_key(|&(end, (_, &game))| (support(end), game)).map_or(
        Error::NoMoves,
        |(_, (&(position, outcome), &game))| Error::UnexplainedEnding {
            game,
            outcome,
            position: Box::new(position),
        },
    )
}
