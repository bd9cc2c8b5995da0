//! Finds every way to give a clause's variables values. What remains of each is a few needs.

use super::check::Checked;
use super::meaning::{Need, ways};
use crate::Size;
use crate::form::{Facing, Predicate, Value};

/// The most values tried for one set of rules: about a second's work, and 20 times what any game
/// in the higher predicates takes on the largest board.
pub(super) const MAX_TRIES: usize = 20_000_000;

/// The search has used up [`MAX_TRIES`].
pub(super) struct TooLarge;

enum Step<'a> {
    Choose(usize),
    Test(Predicate, &'a [usize]),
}

pub(super) struct Grounder {
    pub size: Size,
    pub facing: Facing,
    pub tries_left: usize,
}

/// Receives the head's arguments and the needs of one instance of a clause.
type Found<'a> = dyn FnMut(&[Value], &[Need]) + 'a;

impl Grounder {
    pub fn ground(&mut self, clause: &Checked, found: &mut Found) -> Result<(), TooLarge> {
        let values = clause.domains.iter().map(|domain| domain[0]).collect();
        Search { grounder: self, clause, values, needs: Vec::new(), found }.run(&order(clause))
    }
}

/// Always takes next the literal with the fewest choices left, so that wrong ones fail early.
fn order(clause: &Checked) -> Vec<Step<'_>> {
    let mut chosen = vec![false; clause.domains.len()];
    let mut waiting: Vec<_> = clause.body.iter().collect();
    let mut steps = Vec::new();
    let choose = |slots: &[usize], chosen: &mut [bool], steps: &mut Vec<Step>| {
        for &slot in slots {
            if !std::mem::replace(&mut chosen[slot], true) && clause.domains[slot].len() > 1 {
                steps.push(Step::Choose(slot));
            }
        }
    };
    while let Some(next) = (0..waiting.len()).min_by_key(|&i| {
        let open = waiting[i].1.iter().filter(|&&slot| !chosen[slot]);
        open.fold(1_usize, |choices, &slot| choices.saturating_mul(clause.domains[slot].len()))
    }) {
        let (predicate, slots) = waiting.remove(next);
        choose(slots, &mut chosen, &mut steps);
        steps.push(Step::Test(*predicate, slots));
    }
    choose(&clause.head, &mut chosen, &mut steps);
    steps
}

struct Search<'a, 'f> {
    grounder: &'a mut Grounder,
    clause: &'a Checked,
    values: Vec<Value>,
    needs: Vec<Need>,
    found: &'a mut Found<'f>,
}

impl Search<'_, '_> {
    fn run(&mut self, steps: &[Step]) -> Result<(), TooLarge> {
        // An instance is kept in memory, so it counts for as much as many failed tries.
        const TRIES_PER_INSTANCE: usize = 16;
        let cost = if steps.is_empty() { TRIES_PER_INSTANCE } else { 1 };
        self.grounder.tries_left = self.grounder.tries_left.checked_sub(cost).ok_or(TooLarge)?;
        match *steps {
            [] => {
                let head = self.values_of(&self.clause.head);
                (self.found)(&head, &self.needs);
            }
            [Step::Choose(slot), ref rest @ ..] => {
                for &value in &self.clause.domains[slot] {
                    self.values[slot] = value;
                    self.run(rest)?;
                }
            }
            [Step::Test(predicate, slots), ref rest @ ..] => {
                let Grounder { size, facing, .. } = *self.grounder;
                let earlier = self.needs.len();
                for way in ways(predicate, &self.values_of(slots), size, facing) {
                    self.needs.extend(way);
                    self.run(rest)?;
                    self.needs.truncate(earlier);
                }
            }
        }
        Ok(())
    }

    fn values_of(&self, slots: &[usize]) -> Vec<Value> {
        slots.iter().map(|&slot| self.values[slot]).collect()
    }
}
