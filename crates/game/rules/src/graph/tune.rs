//! Last changes to a plan, which only make it faster.

use rustc_hash::FxHashMap;

use super::algebra::Bound;
use super::{ALL, Graph, Id, NONE, Node, Plan};
use crate::bits::Cells;

/// How many nodes of a test are looked at for a pattern, or for a spread to cut short.
const EFFORT: u32 = 200;

impl Graph {
    /// Spares a choice's cells a costly test that they all must pass. In chess, if a king would be
    /// safe with all of its knights gone, no knight's move is tested for check.
    pub fn guarded(&mut self, plan: Plan) -> Plan {
        let Plan::Choose { choice, among, .. } = plan else {
            return plan.map(|child| self.guarded(child));
        };
        let Some(test) = self.final_test(&plan) else { return plan };
        let is_sure = self.bound(test, Bound::Lower, choice.level, &mut FxHashMap::default());
        let (quick, careful) = (without(plan.clone(), test), plan.map(|body| self.guarded(body)));
        let (has_choice, plan) = (self.any(among), self.branch(is_sure, quick, careful));
        self.branch(has_choice, plan, Plan::Fail)
    }

    /// The costly fact that is all that stands between some choices and their one move.
    fn final_test(&self, plan: &Plan) -> Option<Id> {
        match plan {
            Plan::Choose { body, .. } => self.final_test(body),
            Plan::If(fact, yes, no) if matches!((&**yes, &**no), (Plan::Yield(_), Plan::Fail)) => {
                Some(*fact).filter(|&fact| self.info(fact).has_spread)
            }
            _ => None,
        }
    }

    /// A set that has a cell just when `set` has.
    pub fn witness(&mut self, set: Id) -> Id {
        let mut parts = vec![set];
        while parts.len() < EFFORT as usize
            && let Some(place) = parts.iter().position(|&part| matches!(self[part], Node::Or(..)))
        {
            let part = parts.swap_remove(place);
            parts.extend(self[part].children());
        }
        let mut changed = Vec::from_iter(parts.iter().map(|&part| self.witness_of_part(part)));
        if changed == parts {
            return set;
        }
        changed.sort_unstable();
        changed.dedup();
        changed.into_iter().reduce(|a, b| self.add(Node::Or(a, b))).unwrap_or(set)
    }

    fn witness_of_part(&mut self, set: Id) -> Id {
        match self[set] {
            Node::And(a, b) if self.info(a).has_spread != self.info(b).has_spread => {
                let (care, rest) = if self.info(a).has_spread { (b, a) } else { (a, b) };
                self.focused_pair(care, rest)
            }
            Node::And(a, b) if self.info(a).has_spread && self.info(a).is_single => {
                self.focused_pair(a, b)
            }
            _ => self.pattern(set).unwrap_or(set),
        }
    }

    fn focused_pair(&mut self, care: Id, rest: Id) -> Id {
        let rest = self.focused(rest, care, &mut { EFFORT });
        self.add(Node::And(care, rest))
    }

    /// A set that agrees with `id` on `care`, and whose spreads stop once they know that much.
    fn focused(&mut self, id: Id, care: Id, effort: &mut u32) -> Id {
        *effort = effort.saturating_sub(1);
        match self[id] {
            _ if *effort == 0 || !self.info(id).has_spread => id,
            Node::Spread { bundle, from, through, care: ALL } => {
                self.add(Node::Spread { bundle, from, through, care })
            }
            node @ (Node::And(..) | Node::Or(..) | Node::Not(_)) => {
                self.rebuilt(id, node, |graph, child| graph.focused(child, care, effort))
            }
            _ => id,
        }
    }

    /// An intersection of shifted sets, anchored at its first cell. So a line and the same line from
    /// its other end are one node.
    fn pattern(&mut self, set: Id) -> Option<Id> {
        let (mut waiting, mut cells) = (vec![(set, 0)], Vec::new());
        while let Some((id, offset)) = waiting.pop() {
            (cells.len() + waiting.len() < EFFORT as usize).then_some(())?;
            match self[id] {
                Node::And(a, b) => waiting.extend([(a, offset), (b, offset)]),
                Node::Image(relation, a) if self.relations[relation].0.len() == 1 => {
                    waiting.push((a, offset - self.relations[relation].0[0].0));
                }
                _ => cells.push((offset, id)),
            }
        }
        cells.sort_unstable();
        let &(anchor, first) = cells.first().filter(|_| cells.iter().any(|cell| cell.0 != 0))?;
        let anchors: Cells = self.info(set).within.shifted(anchor);
        let anchors = self.constant(anchors);
        let start = if anchors == NONE { NONE } else { self.add(Node::And(anchors, first)) };
        let align = |so_far, &(offset, id): &(i32, Id)| {
            self.add(Node::Aligned(so_far, id, anchor - offset))
        };
        Some(cells[1..].iter().fold(start, align))
    }
}

fn without(plan: Plan, test: Id) -> Plan {
    match plan {
        Plan::If(fact, yes, _) if fact == test => *yes,
        plan => plan.map(|child| without(child, test)),
    }
}
