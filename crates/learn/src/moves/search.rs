//! The search: first for single clauses, shortest first, then for the cheapest set of them.

use std::collections::BTreeMap;

use super::MAX_CLAUSES;
use super::language::{Action, CLAUSE};
use super::options::{Kind, Options};
use crate::Bits;

/// The most sets of clauses that are weighed. The games that kibitz can state need under a
/// thousand; moves that follow no rule would need billions, to end in a table of cases.
const MAX_SETS: usize = 20_000;

#[derive(Clone)]
pub(super) struct Candidate {
    pub action: usize,
    /// Indices into the action's conditions, ascending.
    pub conditions: Vec<usize>,
    cost: Bits,
    /// For each kind of move, whether the clause allows it.
    allows: Vec<bool>,
}

/// Every clause that allows a move that was seen and none known to be illegal. Of those that
/// allow the same, the cheapest.
pub(super) fn candidates(actions: &[Action], options: &Options) -> Vec<Candidate> {
    let most_general = |action| {
        let allows = options.kinds.iter().map(|kind| kind.action == action).collect();
        Candidate { action, conditions: Vec::new(), cost: CLAUSE, allows }
    };
    let mut level: Vec<Candidate> = (0..actions.len()).map(most_general).collect();
    let mut best = BTreeMap::<Vec<bool>, Candidate>::new();
    while !level.is_empty() {
        let mut longer = Vec::new();
        for clause in level {
            let is_needed = clause.allowed(options).any(|kind| kind.was_seen);
            if is_needed && best.get(&clause.allows).is_none_or(|rival| clause.cost < rival.cost) {
                longer.extend(clause.refinements(&actions[clause.action], options));
                best.insert(clause.allows.clone(), clause);
            }
        }
        level = longer;
    }
    best.into_values()
        .filter(|clause| clause.allowed(options).all(|kind| !kind.is_illegal))
        .collect()
}

impl Candidate {
    fn allowed<'a>(&self, options: &'a Options) -> impl Iterator<Item = &'a Kind> {
        options.kinds.iter().zip(&self.allows).filter_map(|(kind, allows)| allows.then_some(kind))
    }

    /// This clause with one more condition.
    fn refinements(&self, action: &Action, options: &Options) -> Vec<Self> {
        let first = self.conditions.last().map_or(0, |last| last + 1);
        let refine = |i: usize| {
            let kinds = self.allows.iter().zip(&options.kinds);
            Self {
                action: self.action,
                conditions: [&self.conditions[..], &[i]].concat(),
                cost: self.cost + action.conditions[i].1,
                allows: kinds
                    .map(|(&allows, kind)| allows && kind.conditions >> i & 1 == 1)
                    .collect(),
            }
        };
        (first..action.conditions.len()).map(refine).collect()
    }
}

/// The set of candidates that allows every move seen at the least cost, by branch and bound.
pub(super) fn cheapest_cover<'a>(
    candidates: &'a [Candidate],
    options: &Options,
) -> Option<(Bits, Vec<&'a Candidate>)> {
    let mut best: Option<(Bits, Vec<&Candidate>)> = None;
    let mut open =
        vec![Cover { clauses: Vec::new(), allows: vec![false; options.kinds.len()], cost: 0.0 }];
    let mut weighed = 0;
    while let Some(cover) = open.pop() {
        // Another clause can only add to both parts of the cost.
        if best.as_ref().is_some_and(|(least, _)| cover.cost >= *least) {
            continue;
        }
        let is_missing = |&kind: &usize| options.kinds[kind].was_seen && !cover.allows[kind];
        match (0..options.kinds.len()).find(is_missing) {
            None => best = Some((cover.cost, cover.clauses)),
            Some(kind) if cover.clauses.len() < MAX_CLAUSES && weighed < MAX_SETS => {
                let helpful = candidates.iter().filter(|clause| clause.allows[kind]);
                let mut larger: Vec<_> =
                    helpful.map(|clause| cover.with(clause, options)).collect();
                larger.sort_by(|a, b| b.cost.total_cmp(&a.cost));
                weighed += larger.len();
                open.extend(larger);
            }
            Some(_) => {}
        }
    }
    best
}

struct Cover<'a> {
    clauses: Vec<&'a Candidate>,
    allows: Vec<bool>,
    cost: Bits,
}

impl<'a> Cover<'a> {
    fn with(&self, clause: &'a Candidate, options: &Options) -> Self {
        let clauses = [&self.clauses[..], &[clause]].concat();
        let allows: Vec<bool> =
            self.allows.iter().zip(&clause.allows).map(|(a, b)| a | b).collect();
        let length: Bits = clauses.iter().map(|clause| clause.cost).sum();
        Self { cost: length + options.cost_of_choices(&allows), clauses, allows }
    }
}
