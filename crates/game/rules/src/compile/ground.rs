//! Finds every way to give a clause's variables values. What remains of each is a few needs.

use std::collections::HashMap;
use std::sync::Arc;

use kibitz_board::Size;
use kibitz_files::Fault;

use super::check::{Checked, check};
use super::meaning::{Need, Ways, ways};
use crate::form::{Clause, Facing, Helper, Literal, Predicate, Value};

/// The most values tried for one set of rules: about a second's work.
const MAX_TRIES: usize = 20_000_000;

/// The search has used up [`MAX_TRIES`].
struct TooLarge;

enum Step<'a> {
    Choose(usize),
    Test(&'a Predicate, &'a [usize]),
}

/// The ways in which a helper holds, for all arguments of which it can.
pub(super) type Solutions = HashMap<Vec<Value>, Ways>;

pub(super) struct Grounder {
    pub size: Size,
    facing: Facing,
    tries_left: usize,
    /// By name and arity.
    helpers: HashMap<(String, usize), Solutions>,
}

/// Receives the head's arguments and the needs of one instance of a clause.
type Found<'a> = dyn FnMut(&[Value], &[Need]) + 'a;

impl Grounder {
    pub fn new(size: Size, facing: Facing) -> Self {
        Self { size, facing, tries_left: MAX_TRIES, helpers: HashMap::new() }
    }

    /// Checks and solves a clause of the predicate `head`.
    pub fn ground(
        &mut self,
        clause: &Clause,
        head: &Predicate,
        found: &mut Found,
    ) -> Result<(), Fault> {
        let checked = &check(clause, head, self.size)?;
        for literal in &clause.body {
            if let Predicate::Helper(helper) = &literal.predicate {
                self.solve(helper)?;
            }
        }
        let (size, values) = (self.size, checked.domains.iter().map(|domain| domain[0]).collect());
        let mut search =
            Search { grounder: self, clause: checked, values, needs: Vec::new(), found };
        search.run(&order(checked)).map_err(|TooLarge| {
            let cause = format!(
                "the rules up to this clause have too many cases on a {size} board: \
                 the limit is {MAX_TRIES} values tried"
            );
            Fault::untyped(clause.head.line, cause)
        })
    }

    pub fn solve(&mut self, helper: &Arc<Helper>) -> Result<&Solutions, Fault> {
        let key = (helper.name.clone(), helper.types.len());
        if !self.helpers.contains_key(&key) {
            let (predicate, mut solutions) = (Predicate::Helper(helper.clone()), Solutions::new());
            for (args, body) in &helper.clauses {
                let line = body.first().and_then(|literal| literal.line);
                let head = Literal { predicate: predicate.clone(), args: args.clone(), line };
                self.ground(
                    &Clause { head, body: body.clone(), overrules: false },
                    &predicate,
                    &mut |args, needs| {
                        solutions.entry(args.to_vec()).or_default().push(needs.to_vec());
                    },
                )?;
            }
            self.helpers.insert(key.clone(), solutions);
        }
        Ok(&self.helpers[&key])
    }

    fn ways(&self, predicate: &Predicate, args: &[Value]) -> Ways {
        let Predicate::Helper(helper) = predicate else {
            return ways(predicate, args, self.size, self.facing);
        };
        self.helpers[&(helper.name.clone(), args.len())].get(args).cloned().unwrap_or_default()
    }
}

/// Always takes next the literal with the fewest choices left, so that wrong ones fail early. One
/// that rules no square out waits until the others have.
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
        let choices =
            open.fold(1_usize, |choices, &slot| choices.saturating_mul(clause.domains[slot].len()));
        use Predicate::{Encloses, Enemy, Occupied, Own, Supported, Vacant};
        let predicate = &waiting[i].0;
        let rules_none_out = predicate.is_action()
            || predicate.is_sequel()
            || matches!(predicate, Own | Enemy | Vacant | Occupied | Supported | Encloses);
        (rules_none_out, choices)
    }) {
        let (predicate, slots) = waiting.remove(next);
        choose(slots, &mut chosen, &mut steps);
        steps.push(Step::Test(predicate, slots));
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
        // So do needs, which helpers that call helpers can multiply.
        let needs = self.needs.len();
        let cost = match steps {
            [] => TRIES_PER_INSTANCE.max(needs),
            _ => 1 + needs / TRIES_PER_INSTANCE,
        };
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
                let earlier = self.needs.len();
                for way in self.grounder.ways(predicate, &self.values_of(slots)) {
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
