//! Last changes to a plan, which only make it faster.

use super::{ALL, Binder, Graph, Id, NONE, Node, Plan};

/// How many nodes of a test are looked at for a pattern, or for a spread to cut short.
const EFFORT: u32 = 200;
/// A spread is cut short for so many cells. For more, it is better shared with other tests.
const FEW_CELLS: usize = 8;

impl Graph {
    /// Spares a choice's cells a costly test that they all must pass. In chess, if a king would be
    /// safe with all of its other pieces gone, only its own moves are tested for check; and failing
    /// that, the same is asked of each kind of piece, and then of each piece.
    pub fn guarded(&mut self, plan: Plan) -> Plan {
        match plan {
            Plan::Either(plans) => self.guarded_together(plans),
            Plan::Choose { choice, among, ref body } => {
                let Some(test) = self.final_test(&plan) else { return plan };
                if matches!(**body, Plan::Choose { .. }) && self.usual_count(among) <= 1 {
                    return plan.map(|body| self.guarded(body));
                }
                let is_sure = self.lower_bound(test, choice.level, NONE);
                let (quick, careful) =
                    (without(plan.clone(), test), plan.map(|body| self.guarded(body)));
                let (has_choice, plan) = (self.any(among), self.branch(is_sure, quick, careful));
                self.branch(has_choice, plan, Plan::Fail)
            }
            _ => plan.map(|child| self.guarded(child)),
        }
    }

    /// The choices of pieces that the tests do not ask about have the same bound, once each is taken to
    /// be a choice among all of those pieces.
    fn guarded_together(&mut self, plans: Vec<Plan>) -> Plan {
        let tested = Vec::from_iter(plans.iter().map(|plan| match *plan {
            Plan::Choose { choice, .. } => self.final_test(plan).map(|test| (test, choice)),
            _ => None,
        }));
        let (mut contents, mut is_member) = (0, Vec::new());
        for own in &tested {
            let member = own.filter(|&(test, choice)| !self.asks_about(test, choice));
            contents |= member.map_or(0, |(_, choice)| self.info(choice.cell).may_hold);
            is_member.push(member.is_some());
        }
        let pieces = self.holds(contents);
        let bounds = Vec::from_iter(tested.iter().zip(is_member).map(|(own, is_member)| {
            own.filter(|_| is_member)
                .map(|(test, choice)| self.lower_bound(test, choice.level, pieces))
        }));
        let sharers = |bound: &Id| bounds.iter().filter(|other| **other == Some(*bound)).count();
        let shared =
            bounds.iter().flatten().copied().filter(|bound| sharers(bound) > 1).max_by_key(sharers);
        let (mut quick, mut careful, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for ((plan, own), bound) in plans.into_iter().zip(tested).zip(&bounds) {
            match own.filter(|_| shared.is_some() && *bound == shared) {
                Some((test, _)) => {
                    quick.push(without(plan.clone(), test));
                    careful.push(self.guarded(plan));
                }
                None => others.push(self.guarded(plan)),
            }
        }
        others.extend(
            shared.map(|is_sure| self.branch(is_sure, Plan::either(quick), Plan::either(careful))),
        );
        Plan::either(others)
    }

    /// Whether `test` is about the cell that the chosen piece goes to, as that of a king's move is.
    fn asks_about(&self, test: Id, choice: Binder) -> bool {
        let Node::Not(any) = self[test] else { return true };
        let Node::Any(set) = self[any] else { return true };
        !self[set].children().any(|part| self.is_outside(part, choice.level))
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
        let is_small = |id| self.cells(id).is_some() || self.usual_count(id) <= FEW_CELLS;
        let (care, rest) = match self[set] {
            Node::And(a, b) if is_small(a) && self.info(b).has_spread => (a, b),
            Node::And(a, b) if is_small(b) && self.info(a).has_spread => (b, a),
            _ => return self.pattern(set).unwrap_or(set),
        };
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
            // A flood from a set has no need to reach that set.
            Node::Or(seeds, rest) if self.is_flood_from(rest, seeds) => {
                let care = self.and_not(care, seeds);
                let rest = self.focused(rest, care, effort);
                self.or(seeds, rest)
            }
            node @ (Node::And(..) | Node::Or(..) | Node::Not(_)) => {
                self.rebuilt(id, node, |graph, child| graph.focused(child, care, effort))
            }
            _ => id,
        }
    }

    fn is_flood_from(&self, id: Id, seeds: Id) -> bool {
        let is_flood = |id| matches!(self[id], Node::Spread { from, .. } if from == seeds);
        is_flood(id) || self[id].children().any(is_flood)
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
        let &(anchor, _) = cells.first().filter(|_| cells.iter().any(|cell| cell.0 != 0))?;
        let anchors = self.constant(self.info(set).within.shifted(anchor));
        let aligned = self.aligned(&cells);
        Some(self.add(Node::And(anchors, aligned)))
    }

    /// Where the first of `cells` lies when each is in its set, or would if the board had no edges.
    /// Four in a row are two pairs, so they take two shifts.
    fn aligned(&mut self, cells: &[(i32, Id)]) -> Id {
        let (front, back) = cells.split_at(cells.len() / 2);
        let (Some(&(first, _)), Some(&(last, set))) = (front.first(), back.last()) else {
            return cells.first().map_or(ALL, |&(_, set)| set);
        };
        let gap = back[0].0 - first;
        if front.iter().map(|&(offset, set)| (offset + gap, set)).eq(back.iter().copied()) {
            let half = self.aligned(front);
            return self.add(Node::Aligned(half, half, -gap));
        }
        let others = self.aligned(&cells[..cells.len() - 1]);
        self.add(Node::Aligned(others, set, first - last))
    }
}

fn without(plan: Plan, test: Id) -> Plan {
    match plan {
        Plan::If(fact, yes, _) if fact == test => *yes,
        plan => plan.map(|child| without(child, test)),
    }
}
