//! The search for one verb, given what it gains or loses to allow each kind of move: first for
//! single clauses, shortest first, then for the best set of them.

use super::condition::{CLAUSE, Condition, MoveRule};
use super::options::Options;
use crate::Bits;
use crate::change::Verb;
use crate::shortlist::shortlist;

/// More clauses for one verb, or conditions in one clause, would be a table of cases, not a rule.
const MAX_CLAUSES: usize = 5;
const MAX_CONDITIONS: usize = 3;
/// Each step of the search tries this many clauses, the most promising first.
const BRANCHES: usize = 6;
/// The games that kibitz can state need a few dozen steps. Moves that follow no rule would need
/// billions.
const MAX_STEPS: usize = 400;

pub(super) struct Candidate {
    pub rule: MoveRule,
    /// The kinds that it allows, ascending.
    pub kinds: Vec<usize>,
    cost: Bits,
    /// What those kinds gain, and what they lose.
    good: Bits,
    bad: Bits,
}

impl Candidate {
    fn harm(&self) -> Bits {
        self.cost + self.bad
    }
}

/// The sum of the gains above zero, and the size of the sum of the others.
fn good_and_bad(gains: impl Iterator<Item = Bits>) -> (Bits, Bits) {
    // With no branch, which would be mispredicted half the time.
    gains.fold((0.0, 0.0), |(good, bad), gain| (good + gain.max(0.0), bad - gain.min(0.0)))
}

/// The clauses that gain the most, net of their cost.
pub(super) fn best_clauses(options: &Options, gains: &[Bits]) -> Vec<Candidate> {
    let candidates = candidates(options, gains);
    let mut by_gain = Vec::from_iter((0..gains.len()).filter(|&kind| gains[kind] > 0.0));
    by_gain.sort_by(|&a, &b| gains[b].total_cmp(&gains[a]));
    let mut allowing = vec![Vec::new(); gains.len()];
    for (index, candidate) in candidates.iter().enumerate() {
        for &kind in &candidate.kinds {
            allowing[kind].push(index);
        }
    }
    let mut search = Search {
        allowing,
        candidates: &candidates,
        gains,
        by_gain,
        steps: 0,
        best: (Bits::INFINITY, Vec::new()),
    };
    search.extend(&mut Vec::new(), &vec![false; gains.len()], 0.0);
    let chosen = search.best.1;
    candidates.into_iter().enumerate().filter(|(i, _)| chosen.contains(i)).map(|(_, c)| c).collect()
}

/// Refines the most general clause. A condition is added only if what it rules out pays for it.
/// Of clauses that allow the same, only the cheapest is kept.
fn candidates(options: &Options, gains: &[Bits]) -> Vec<Candidate> {
    let rule = MoveRule { verb: options.verb, conditions: Vec::new() };
    let (good, bad) = good_and_bad(gains.iter().copied());
    let mut level =
        vec![Candidate { cost: rule.cost(), rule, kinds: (0..gains.len()).collect(), good, bad }];
    let mut all = Vec::new();
    for _ in 0..MAX_CONDITIONS {
        let mut longer =
            Vec::from_iter(level.iter().flat_map(|parent| refinements(parent, options, gains)));
        keep_cheapest(&mut longer);
        all.append(&mut level);
        level = longer;
    }
    all.append(&mut level);
    all.retain(|c| c.good > c.harm() && (c.rule.has_way() || options.verb != Verb::Jump));
    keep_cheapest(&mut all);
    all.sort_by(|a, b| a.harm().total_cmp(&b.harm()));
    all
}

fn refinements(parent: &Candidate, options: &Options, gains: &[Bits]) -> Vec<Candidate> {
    // A way replaces "anywhere", which has a cost too.
    let is_way = |condition: Condition| condition.slot() == 0;
    let pays = |condition: Condition, good: Bits, bad: Bits| {
        let cost = condition.cost();
        is_way(condition) || parent.bad - bad > cost && good > parent.cost + cost
    };
    let own = Vec::from_iter(
        parent.kinds.iter().map(|&kind| (options.kinds[kind].signature, gains[kind])),
    );
    let mut longer = Vec::new();
    for (bit, &condition) in options.conditions.iter().enumerate() {
        // At best it would keep all that the parent gains, and nothing that it loses.
        if !may_follow(&parent.rule, condition) || !pays(condition, parent.good, 0.0) {
            continue;
        }
        let meets = |signature: u128| signature & 1 << bit != 0;
        let kept = own.iter().map(|&(signature, gain)| if meets(signature) { gain } else { 0.0 });
        let (good, bad) = good_and_bad(kept);
        if pays(condition, good, bad) {
            let conditions = [&parent.rule.conditions[..], &[condition]].concat();
            let rule = MoveRule { verb: options.verb, conditions };
            let mut kinds = parent.kinds.clone();
            kinds.retain(|&kind| meets(options.kinds[kind].signature));
            longer.push(Candidate { cost: rule.cost(), rule, kinds, good, bad });
        }
    }
    longer
}

fn keep_cheapest(candidates: &mut Vec<Candidate>) {
    candidates.sort_by(|a, b| a.kinds.cmp(&b.kinds).then(a.cost.total_cmp(&b.cost)));
    candidates.dedup_by(|later, first| later.kinds == first.kinds);
}

fn may_follow(rule: &MoveRule, condition: Condition) -> bool {
    match (rule.conditions.last(), condition) {
        (Some(last), Condition::Within(_)) => matches!(last, Condition::Slide(_)),
        (Some(last), _) => last.slot() < condition.slot(),
        (None, _) => true,
    }
}

/// Branch and bound, on the loss against allowing just the kinds that gain, for free.
struct Search<'a> {
    /// The least harmful first.
    candidates: &'a [Candidate],
    /// For each kind, the indices of the candidates that allow it.
    allowing: Vec<Vec<usize>>,
    gains: &'a [Bits],
    by_gain: Vec<usize>,
    steps: usize,
    best: (Bits, Vec<usize>),
}

impl Search<'_> {
    /// Tries the sets that add to `chosen`, which allows the `allowed` kinds at this `loss`.
    fn extend(&mut self, chosen: &mut Vec<usize>, allowed: &[bool], loss: Bits) {
        let missing = Vec::from_iter(self.by_gain.iter().copied().filter(|&kind| !allowed[kind]));
        let total = loss + missing.iter().map(|&kind| self.gains[kind]).sum::<Bits>();
        if total < self.best.0 - 1e-9 {
            self.best = (total, chosen.clone());
        }
        // Either some clause allows the most valuable missing kind, or that kind is given up.
        let mut given_up = 0.0;
        for kind in missing.into_iter().filter(|_| chosen.len() < MAX_CLAUSES).collect::<Vec<_>>() {
            self.steps += 1;
            if loss + given_up + CLAUSE >= self.best.0 || self.steps > MAX_STEPS {
                return;
            }
            for (_, harm, index) in self.helpful(kind, allowed, self.best.0 - loss - given_up) {
                if loss + given_up + harm < self.best.0 {
                    let mut allowed = allowed.to_vec();
                    self.candidates[index].kinds.iter().for_each(|&kind| allowed[kind] = true);
                    chosen.push(index);
                    self.extend(chosen, &allowed, loss + harm);
                    chosen.pop();
                }
            }
            given_up += self.gains[kind];
        }
    }

    /// The clauses that allow `kind` and would pay: each one's net gain, its harm and its index.
    fn helpful(&self, kind: usize, allowed: &[bool], budget: Bits) -> Vec<(Bits, Bits, usize)> {
        let mut helpful = Vec::new();
        for &index in &self.allowing[kind] {
            let candidate = &self.candidates[index];
            if candidate.harm() >= self.best.0 {
                break;
            }
            let new = candidate.kinds.iter().filter(|&&kind| !allowed[kind]);
            let (good, bad) = good_and_bad(new.map(|&kind| self.gains[kind]));
            let harm = candidate.cost + bad;
            if good > harm && harm < budget {
                helpful.push((good - harm, harm, index));
            }
        }
        shortlist(helpful, BRANCHES)
    }
}
