//! Finds every way to give values to a clause's variables, but for its squares.

use std::collections::BTreeSet;

use kibitz_board::Size;
use kibitz_files::Fault;

use super::clause::Clause;
use super::helper::Helpers;
use super::predicate::{Predicate, Role};
use super::relation::{Goal, goals};
use super::value::Value;

/// The most values tried for one set of rules: about a second's work.
pub(super) const MAX_TRIES: usize = 20_000_000;
/// A solution is kept in memory and becomes a term, so it counts for as much as many failed tries.
const TRIES_PER_SOLUTION: usize = 16;

/// One solution of a clause.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Case<'a> {
    pub head: Vec<Value>,
    pub goals: BTreeSet<Goal<'a>>,
}

pub(super) struct Solver {
    pub size: Size,
    tries_left: usize,
}

impl Solver {
    pub fn new(size: Size) -> Self {
        Self { size, tries_left: MAX_TRIES }
    }

    pub fn cases<'a>(
        &mut self,
        clause: &Clause<'a>,
        helpers: &Helpers<'a>,
    ) -> Result<BTreeSet<Case<'a>>, Fault> {
        let values = clause.domains.iter().map(|domain| domain[0]).collect();
        let (goals, found) = (Vec::new(), BTreeSet::new());
        let mut search = Search { solver: self, clause, helpers, values, goals, found };
        match search.run(&order(clause)) {
            Some(()) => Ok(search.found),
            None => Err(too_many_cases(clause.line, self.size)),
        }
    }
}

pub(super) fn too_many_cases(line: usize, size: Size) -> Fault {
    let cause = format!(
        "the rules up to this clause have too many cases on a {size} board: \
         the limit is {MAX_TRIES} values tried"
    );
    Fault::untyped(line, cause)
}

enum Step<'c, 'a> {
    Choose(usize),
    Test(&'c Predicate<'a>, &'c [usize]),
}

/// Always takes next the literal with the fewest choices left, so that wrong ones fail early.
fn order<'c, 'a>(clause: &'c Clause<'a>) -> Vec<Step<'c, 'a>> {
    let mut chosen = vec![false; clause.domains.len()];
    let (mut waiting, mut steps) = (Vec::from_iter(&clause.body), Vec::new());
    let choose = |slots: &[usize], chosen: &mut [bool], steps: &mut Vec<Step>| {
        for &slot in slots {
            if !std::mem::replace(&mut chosen[slot], true) && clause.domains[slot].len() > 1 {
                steps.push(Step::Choose(slot));
            }
        }
    };
    while let Some(next) = (0..waiting.len()).min_by_key(|&index| {
        let open = waiting[index].1.iter().filter(|&&slot| !chosen[slot]);
        open.fold(1_usize, |choices, &slot| choices.saturating_mul(clause.domains[slot].len()))
    }) {
        let (predicate, slots) = waiting.remove(next);
        choose(slots, &mut chosen, &mut steps);
        steps.push(Step::Test(predicate, slots));
    }
    choose(&clause.head, &mut chosen, &mut steps);
    steps
}

struct Search<'s, 'a> {
    solver: &'s mut Solver,
    clause: &'s Clause<'a>,
    helpers: &'s Helpers<'a>,
    values: Vec<Value>,
    goals: Vec<Goal<'a>>,
    found: BTreeSet<Case<'a>>,
}

impl<'a> Search<'_, 'a> {
    /// `None` once the tries are used up.
    fn run(&mut self, steps: &[Step<'_, 'a>]) -> Option<()> {
        let cost = if steps.is_empty() { TRIES_PER_SOLUTION * (1 + self.goals.len()) } else { 1 };
        self.solver.tries_left = self.solver.tries_left.checked_sub(cost)?;
        match *steps {
            [] => {
                let head = self.values_of(&self.clause.head);
                self.found.insert(Case { head, goals: self.goals.iter().cloned().collect() });
            }
            [Step::Choose(slot), ref rest @ ..] => {
                for &value in &self.clause.domains[slot] {
                    self.values[slot] = value;
                    self.run(rest)?;
                }
            }
            [Step::Test(predicate, slots), ref rest @ ..] => {
                let (earlier, args) = (self.goals.len(), self.values_of(slots));
                let left = match predicate.role {
                    Role::Helper => self.helpers.goals(predicate.name, args),
                    _ => goals(predicate, &args, self.solver.size),
                };
                if let Some(left) = left {
                    self.goals.extend(left);
                    self.run(rest)?;
                    self.goals.truncate(earlier);
                }
            }
        }
        Some(())
    }

    fn values_of(&self, slots: &[usize]) -> Vec<Value> {
        slots.iter().map(|&slot| self.values[slot]).collect()
    }
}
