//! Learns how a game ends: the cheapest list of endings, where each wrong label has a price.

pub(crate) mod language;
mod wording;

use std::collections::BTreeMap;

use kibitz_board::Outcome;

use self::language::{Ending, Fate, Features, Property, Subject};
use crate::Bits;
use crate::direction::Axis;
use crate::setting::Setting;
use crate::shortlist::shortlist;

/// A position that the endings label wrongly. It is dearer than a simple ending, which one game
/// can therefore teach, and cheaper than an elaborate one.
pub(crate) const WRONG_LABEL: Bits = 14.0;
/// More endings than this would be a table of cases, not a rule.
const MAX_CLAUSES: usize = 4;
/// Each step of the search tries this many endings, the most promising first.
const BRANCHES: usize = 8;

/// The labelled positions.
#[derive(Default)]
pub(crate) struct Labels {
    /// Those from which a game went on, and how often.
    pub ongoing: BTreeMap<Features, usize>,
    /// For each finished game, what its last position may have been, and its outcome.
    pub ends: Vec<(Vec<Features>, Outcome)>,
}

/// An ending, held against the end of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Says {
    Wrong,
    Nothing,
    Right,
}

struct Candidate {
    ending: Ending,
    /// Its own cost, and the price of the games that it would have cut short.
    cost: Bits,
    /// An entry for each of [`Labels::ends`].
    says: Vec<Says>,
}

struct Search<'a> {
    candidates: &'a [Candidate],
    /// For each end, whether it needs a rule. A draw for want of a move needs none.
    needs_rule: Vec<bool>,
    best: (Bits, Vec<&'a Candidate>),
}

/// The cheapest endings, and their cost.
pub(crate) fn learn(setting: &Setting, labels: &Labels) -> (Bits, Vec<Ending>) {
    let needs_rule = |(lasts, outcome): &(Vec<Features>, Outcome)| {
        outcome.is_decisive() || !lasts.iter().any(|s| s.is_stuck)
    };
    let (candidates, best) = (&candidates(setting, labels), (Bits::INFINITY, Vec::new()));
    let mut search =
        Search { candidates, needs_rule: labels.ends.iter().map(needs_rule).collect(), best };
    search.extend(&mut Vec::new(), &Vec::from_iter(0..labels.ends.len()), 0.0);

    // Where the games do not say which ending overrules which, what a move achieves counts before
    // the next player turns out to be stuck.
    let (bits, mut list) = search.best.clone();
    let mut sorted = list.clone();
    sorted.sort_by_key(|candidate| {
        (candidate.ending.subject != Subject::Either, candidate.ending.property)
    });
    if mistakes(&sorted) <= mistakes(&list) {
        list = sorted;
    }
    (bits, widen_lines(list, candidates).iter().map(|candidate| candidate.ending).collect())
}

fn candidates(setting: &Setting, labels: &Labels) -> Vec<Candidate> {
    let properties = Property::all(setting, labels.ends.iter().flat_map(|(lasts, _)| lasts));
    let subjects = [Subject::Either, Subject::ToMove, Subject::AtTheEnd, Subject::Stuck];
    let conditions = properties
        .into_iter()
        .flat_map(|property| subjects.map(|subject| (subject, Some(property))));
    let mut candidates = Vec::new();
    for (subject, property) in conditions.chain([(Subject::Stuck, None)]) {
        let endings = Fate::ALL.map(|fate| Ending { subject, property, fate });
        let early =
            labels.ongoing.iter().filter(|(features, _)| endings[0].verdict(features).is_some());
        let early: usize = early.map(|(_, times)| times).sum();
        for ending in endings.into_iter().filter(|_| early < labels.ends.len()) {
            let says_of = |features: &Features, outcome| {
                let each = ending
                    .verdicts(features)
                    .map(|v| if v == outcome { Says::Right } else { Says::Wrong });
                each.min().unwrap_or(Says::Nothing)
            };
            let says = labels
                .ends
                .iter()
                .map(|(lasts, outcome)| lasts.iter().map(|last| says_of(last, *outcome)).max());
            let says = Vec::from_iter(says.map(|says| says.unwrap_or(Says::Nothing)));
            if setting.permits(|| ending.names(setting)) {
                candidates.push(Candidate {
                    ending,
                    cost: ending.cost() + WRONG_LABEL * early as Bits,
                    says,
                });
            }
        }
    }
    candidates
}

impl<'a> Search<'a> {
    /// Tries the lists that go on from `list`, which costs `cost` and says nothing of the `open` ends.
    fn extend(&mut self, list: &mut Vec<&'a Candidate>, open: &[usize], cost: Bits) {
        let total =
            cost + WRONG_LABEL * open.iter().filter(|&&end| self.needs_rule[end]).count() as Bits;
        if total < self.best.0 {
            self.best = (total, list.clone());
        }
        let weigh = |candidate: &'a Candidate| {
            let count =
                |what| open.iter().filter(|&&end| candidate.says[end] == what).count() as Bits;
            let harm = candidate.cost + WRONG_LABEL * count(Says::Wrong);
            Some((WRONG_LABEL * count(Says::Right) - harm, harm, candidate))
                .filter(|&(gain, ..)| gain > 0.0)
        };
        let helpful = Vec::from_iter(
            self.candidates.iter().filter(|_| list.len() < MAX_CLAUSES).filter_map(weigh),
        );
        for (_, harm, candidate) in shortlist(helpful, BRANCHES) {
            if cost + harm < self.best.0 {
                let rest = open.iter().copied().filter(|&end| candidate.says[end] == Says::Nothing);
                list.push(candidate);
                self.extend(list, &Vec::from_iter(rest), cost + harm);
                list.pop();
            }
        }
    }
}

/// How many ends the first ending of `list` that holds there labels wrongly.
fn mistakes(list: &[&Candidate]) -> usize {
    let says = |end: usize| {
        list.iter().map(|candidate| candidate.says[end]).find(|&says| says != Says::Nothing)
    };
    (0..list.first().map_or(0, |first| first.says.len()))
        .filter(|&end| says(end) == Some(Says::Wrong))
        .count()
}

/// A line counts in every direction that no game rules out.
fn widen_lines<'a>(
    mut list: Vec<&'a Candidate>,
    candidates: &'a [Candidate],
) -> Vec<&'a Candidate> {
    let undirected = |ending: Ending| match ending.property {
        Some(Property::Line(length, axis)) if axis != Axis::Any => {
            Some((ending.subject, length, ending.fate))
        }
        _ => None,
    };
    for candidate in
        candidates.iter().filter(|c| undirected(c.ending).is_some() && c.cost == c.ending.cost())
    {
        let sibling =
            list.iter().rposition(|c| undirected(c.ending) == undirected(candidate.ending));
        if let Some(i) = sibling.filter(|_| list.iter().all(|c| c.ending != candidate.ending)) {
            let before = mistakes(&list);
            list.insert(i + 1, candidate);
            if mistakes(&list) > before {
                list.remove(i + 1);
            }
        }
    }
    list
}
