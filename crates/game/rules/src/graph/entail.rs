//! What can be proved of two sets from their shapes. "No" means only that no proof was found.

use super::{ALL, Graph, Id, NONE, Node};

/// The simplifier asks at every step, so it gives up after so many nodes. A probe is soon thrown away,
/// and gains more by being compiled quickly.
pub(crate) const EFFORT: u32 = 40;
pub(crate) const EFFORT_FOR_PROBES: u32 = 5;

impl Graph {
    pub fn is_subset(&self, a: Id, b: Id) -> bool {
        self.proves_subset(a, b, &mut { self.effort })
    }

    pub fn is_disjoint(&self, a: Id, b: Id) -> bool {
        self.proves_disjoint(a, b, &mut { self.effort })
    }

    /// As [`Graph::is_subset`], within `effort` nodes. Of facts, it is whether the first implies the second.
    pub fn proves_subset(&self, a: Id, b: Id, effort: &mut u32) -> bool {
        if a == b || a == NONE || b == ALL {
            return true;
        }
        let Some(left) = effort.checked_sub(1) else { return false };
        *effort = left;
        let mut subset = |a, b| self.proves_subset(a, b, effort);
        let by_the_second = match (self[a], self[b]) {
            (_, Node::Holds(contents)) => self.info(a).may_hold & !contents == 0,
            (_, Node::Constant(_)) => self.info(a).within.is_subset(self.info(b).within),
            (Node::Or(p, q), _) => return subset(p, b) && subset(q, b),
            (_, Node::Sure(p)) => subset(a, p),
            (_, Node::And(p, q)) => subset(a, p) && subset(a, q),
            (_, Node::Or(p, q)) => subset(a, p) || subset(a, q),
            (Node::Any(p), Node::Any(q)) => subset(p, q),
            (Node::Image(one, p), Node::Image(other, q)) => one == other && subset(p, q),
            (Node::AtLeast(p, low), Node::AtLeast(q, lower)) => {
                self.is_at_least(q, p) && self.is_at_least(low, lower)
            }
            (Node::Not(p), Node::Not(q)) => subset(q, p),
            (_, Node::Not(p)) => return self.proves_disjoint(a, p, effort),
            _ => false,
        };
        by_the_second || self.supersets(a).any(|wider| self.proves_subset(wider, b, effort))
    }

    fn proves_disjoint(&self, a: Id, b: Id, effort: &mut u32) -> bool {
        let (one, other) = (self.info(a), self.info(b));
        if one.may_hold & other.may_hold == 0 || (one.within & other.within).is_empty() {
            return true;
        }
        let Some(left) = effort.checked_sub(1) else { return false };
        *effort = left;
        // The later node is the one that can be built on the other.
        let (earlier, later) = (a.min(b), a.max(b));
        match (self[earlier], self[later]) {
            (_, Node::Not(p)) if self.proves_subset(earlier, p, effort) => true,
            (Node::Not(p), _) if self.proves_subset(later, p, effort) => true,
            _ if self.supersets(later).next().is_none() => {
                self.supersets(earlier).any(|wider| self.proves_disjoint(wider, later, effort))
            }
            _ => self.supersets(later).any(|wider| self.proves_disjoint(earlier, wider, effort)),
        }
    }

    /// The sets that it is cut from.
    fn supersets(&self, id: Id) -> impl Iterator<Item = Id> + use<> {
        let found = match self[id] {
            Node::And(a, b) => [Some(a), Some(b)],
            Node::Sure(a) | Node::First(a) => [Some(a), None],
            Node::Variable(_) => [self.domains.get(&id).copied(), None],
            _ => [None, None],
        };
        found.into_iter().flatten()
    }

    fn is_at_least(&self, a: Id, b: Id) -> bool {
        a == b || matches!((self[a], self[b]), (Node::Number(a), Node::Number(b)) if a >= b)
    }
}
