//! Counting moves without making them.

use super::{Graph, Id, Leaf, Node, Plan};
use crate::layout::Contents;

/// What tells one group of plain steps from another.
#[derive(Clone, Copy)]
struct Steps {
    from: Contents,
    to: Contents,
    /// From the one cell's index to the other's, if that is always the same.
    offset: Option<i32>,
}

impl Steps {
    fn differs(&self, other: &Self) -> bool {
        let offsets = self.offset.zip(other.offset);
        self.from & other.from == 0
            || self.to & other.to == 0
            || offsets.is_some_and(|(a, b)| a != b)
    }
}

impl Graph {
    /// `plan` with a tally in place of each plain step, if no two of them can be the same move.
    pub fn tallied(&mut self, plan: &Plan) -> Option<Plan> {
        let steps = self.steps(plan, &mut Vec::new())?;
        (!steps.is_empty()).then(|| self.tally(plan.clone()))
    }

    /// `chosen` are the cells of the choices around `plan`.
    fn steps(&self, plan: &Plan, chosen: &mut Vec<Id>) -> Option<Vec<Steps>> {
        match plan {
            &Plan::Yield(Leaf { step: Some((from, to)), .. }) => {
                let offset = self.offset(from, to);
                let steps =
                    Steps { from: self.info(from).may_hold, to: self.info(to).may_hold, offset };
                chosen.iter().all(|cell| [from, to].contains(cell)).then(|| vec![steps])
            }
            Plan::If(_, yes, no) => {
                Some([self.steps(yes, chosen)?, self.steps(no, chosen)?].concat())
            }
            Plan::Choose { choice, body, .. } => {
                chosen.push(choice.cell);
                let steps = self.steps(body, chosen);
                chosen.pop();
                steps
            }
            Plan::Either(plans) => {
                let mut all: Vec<Steps> = Vec::new();
                for plan in plans {
                    let own = self.steps(plan, chosen)?;
                    own.iter()
                        .all(|one| all.iter().all(|other| one.differs(other)))
                        .then_some(())?;
                    all.extend(own);
                }
                Some(all)
            }
            _ => Some(Vec::new()),
        }
    }

    fn offset(&self, from: Id, to: Id) -> Option<i32> {
        match self[to] {
            _ if to == from => Some(0),
            Node::Sure(a) => self.offset(from, a),
            Node::And(a, b) => {
                self.offset(from, if self.info(a).levels > self.info(b).levels { a } else { b })
            }
            Node::Image(relation, a) => match self.relations[relation].0[..] {
                [(offset, _)] => Some(self.offset(from, a)? + offset),
                _ => None,
            },
            _ => None,
        }
    }

    fn tally(&mut self, plan: Plan) -> Plan {
        let is_step = |plan: &Plan| matches!(plan, Plan::Yield(Leaf { step: Some(_), .. }));
        match plan {
            Plan::Choose { among, body, .. } if is_step(&body) => Plan::Tally(self.count(among)),
            Plan::Loop { .. } => plan,
            _ if is_step(&plan) => Plan::Tally(self.number(1)),
            _ => plan.map(|child| self.tally(child)),
        }
    }
}
