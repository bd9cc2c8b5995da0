//! Answers for all of a choice's cells at once, in place of trying them one by one.

use rustc_hash::FxHashMap;

use super::{ALL, Binder, Graph, Id, NONE, Node};

/// The most nodes that are looked at to see whether a shortcut applies.
const EFFORT: u32 = 2000;

/// Which side of a value a bound lies on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Bound {
    Lower,
    Upper,
}

/// Gives a node's replacement, or `None` to look at its children.
pub(crate) type Replace<'a> = dyn FnMut(&mut Graph, Id) -> Option<Id> + 'a;

impl Graph {
    /// `id`, with what `replace` gives in place of its parts. It does not look into a search.
    pub fn substituted(&mut self, id: Id, replace: &mut Replace) -> Id {
        self.substitute(id, replace, &mut FxHashMap::default())
    }

    fn substitute(&mut self, id: Id, replace: &mut Replace, done: &mut FxHashMap<Id, Id>) -> Id {
        if let Some(&new) = done.get(&id) {
            return new;
        }
        let new = replace(self, id).unwrap_or_else(|| {
            self.rebuilt(id, self[id], |graph, child| graph.substitute(child, replace, done))
        });
        done.insert(id, new);
        new
    }

    /// The union of `id` over each choice of a cell from `among`, if that is one expression.
    pub(super) fn union_over(&mut self, id: Id, choice: Binder, among: Id) -> Option<Id> {
        if !self.distributes(id, choice, &mut { EFFORT }) {
            return None;
        }
        let mut with = |cells| {
            self.substituted(id, &mut |graph, part| match part {
                _ if part == choice.cell => Some(cells),
                _ => graph.is_outside(part, choice.level).then_some(part),
            })
        };
        let (union, with_none) = (with(among), with(NONE));
        let has_choice = if with_none == NONE { ALL } else { self.any(among) };
        Some(self.and(has_choice, union))
    }

    /// Whether its value for a union of cells is the union of its values.
    fn distributes(&self, id: Id, choice: Binder, effort: &mut u32) -> bool {
        let is_fixed = |part| self.is_outside(part, choice.level);
        if id == choice.cell || is_fixed(id) {
            return true;
        }
        let Some(left) = effort.checked_sub(1) else { return false };
        *effort = left;
        let mut distributes = |part| self.distributes(part, choice, effort);
        match self[id] {
            Node::And(a, b) => is_fixed(a) && distributes(b) || is_fixed(b) && distributes(a),
            Node::Or(a, b) => distributes(a) && distributes(b),
            Node::Sure(a) | Node::Any(a) | Node::Image(_, a) => distributes(a),
            Node::Spread { from, through, .. } => is_fixed(through) && distributes(from),
            _ => false,
        }
    }

    /// The cells for whose choice `fact` holds, if they are one cheap expression.
    pub(super) fn choices_where(&mut self, fact: Id, choice: Binder) -> Option<Id> {
        let is_cheap = !self.info(fact).has_search && !self.info(fact).has_spread;
        is_cheap.then(|| self.solve(fact, choice, &mut { EFFORT })).flatten()
    }

    fn solve(&mut self, fact: Id, choice: Binder, effort: &mut u32) -> Option<Id> {
        *effort = effort.checked_sub(1)?;
        match self[fact] {
            _ if self.is_outside(fact, choice.level) => Some(fact),
            Node::Any(set) => self.choices_meeting(set, ALL, choice, effort),
            Node::Not(a) => self.solve(a, choice, effort).map(|cells| self.not(cells)),
            node @ (Node::And(a, b) | Node::Or(a, b)) => {
                let (a, b) = (self.solve(a, choice, effort)?, self.solve(b, choice, effort)?);
                Some(if matches!(node, Node::And(..)) { self.and(a, b) } else { self.or(a, b) })
            }
            _ => None,
        }
    }

    /// The cells for whose choice `set` has a cell of `goal`: `set` is run backward from there.
    fn choices_meeting(
        &mut self,
        set: Id,
        goal: Id,
        choice: Binder,
        effort: &mut u32,
    ) -> Option<Id> {
        *effort = effort.checked_sub(1)?;
        match self[set] {
            _ if set == choice.cell => Some(goal),
            Node::Sure(a) => self.choices_meeting(a, goal, choice, effort),
            Node::And(a, b) => {
                let (fixed, rest) = if self.is_outside(a, choice.level) { (a, b) } else { (b, a) };
                let goal = self.is_outside(fixed, choice.level).then(|| self.and(goal, fixed))?;
                self.choices_meeting(rest, goal, choice, effort)
            }
            Node::Or(a, b) => {
                let a = self.choices_meeting(a, goal, choice, effort)?;
                let b = self.choices_meeting(b, goal, choice, effort)?;
                Some(self.or(a, b))
            }
            Node::Image(relation, a) => {
                let goal = self.image(self.relations[relation].converse(), goal);
                self.choices_meeting(a, goal, choice, effort)
            }
            _ => None,
        }
    }

    /// A part of `id` that is there whichever cells are chosen at `level` and deeper. The choice at
    /// `level` itself is taken to be among `pieces` too.
    pub(super) fn lower_bound(&mut self, id: Id, level: u8, pieces: Id) -> Id {
        self.bound(id, Bound::Lower, (level, pieces), &mut FxHashMap::default())
    }

    fn bound(
        &mut self,
        id: Id,
        side: Bound,
        choices @ (level, pieces): (u8, Id),
        done: &mut FxHashMap<(Id, Bound), Id>,
    ) -> Id {
        if self.is_outside(id, level) {
            return id;
        }
        if let Some(&known) = done.get(&(id, side)) {
            return known;
        }
        let found = match (self[id], side) {
            (Node::Not(a), _) => {
                let other = if side == Bound::Upper { Bound::Lower } else { Bound::Upper };
                let inner = self.bound(a, other, choices, done);
                self.not(inner)
            }
            (Node::Variable(_), Bound::Upper) if self.domains.contains_key(&id) => {
                let among = self.bound(self.domains[&id], side, choices, done);
                if self.info(id).levels == 1 << level { self.or(among, pieces) } else { among }
            }
            (
                node @ (Node::Sure(_)
                | Node::And(..)
                | Node::Or(..)
                | Node::Any(_)
                | Node::Image(..)
                | Node::Spread { .. }),
                _,
            ) => self.rebuilt(id, node, |graph, child| graph.bound(child, side, choices, done)),
            (_, Bound::Upper) => ALL,
            (_, Bound::Lower) => NONE,
        };
        done.insert((id, side), found);
        found
    }

    /// `cells` as parts of at most one cell each, if they are a few steps from one cell.
    pub fn directions(&mut self, cells: Id) -> Option<Vec<Id>> {
        /// With more, one look-up for each piece is cheaper than a copy of the move for each step.
        const MOST: usize = 8;
        let parts = match self[cells] {
            _ if self.info(cells).is_single => vec![cells],
            Node::Image(relation, from) if self.domains.contains_key(&from) => {
                let shifts = self.relations[relation].0.clone();
                if shifts.len() > MOST.min(self.usual_count(self.domains[&from])) {
                    return None;
                }
                let one = |shift| self.image(super::Relation(vec![shift]), from);
                shifts.into_iter().map(one).collect()
            }
            Node::And(a, b) => {
                let (varied, fixed) =
                    if self.info(a).levels > self.info(b).levels { (a, b) } else { (b, a) };
                self.directions(varied)?.into_iter().map(|part| self.and(part, fixed)).collect()
            }
            _ => return None,
        };
        Some(parts)
    }
}
