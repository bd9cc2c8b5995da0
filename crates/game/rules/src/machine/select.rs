//! Which instruction computes each node.

use super::code::Opcode;
use crate::graph::{ALL, Fold, Graph, Id, NONE, Node, NodeMap, Plan};

/// A flood's step costs about as much as the rays of so many cells, on most boards.
const CELLS_FOR_RAYS: usize = 6;

/// An instruction whose operands are still nodes.
pub(super) type Selected = (Opcode, [Id; 4], i32);

pub(super) struct Selector<'a> {
    pub graph: &'a mut Graph,
    selected: NodeMap<Option<Selected>>,
    witnesses: NodeMap<Option<Id>>,
}

impl<'a> Selector<'a> {
    pub fn new(graph: &'a mut Graph) -> Self {
        Self { graph, selected: NodeMap::default(), witnesses: NodeMap::default() }
    }

    /// The nodes that a plan's own control reads. A test reads a set, and not the fact that it has a cell.
    pub fn add_needs(&mut self, plan: &Plan, needs: &mut Vec<Id>) {
        let Plan::If(mut fact, ..) = *plan else {
            return needs.extend(plan.operands().iter().map(|&id| self.resolved(id)));
        };
        if let Node::Not(inner) = self.graph[fact] {
            fact = inner;
        }
        let set = if let Node::Any(set) = self.graph[fact] { self.witness(set) } else { fact };
        needs.push(self.resolved(set));
    }

    fn witness(&mut self, set: Id) -> Id {
        *self.witnesses.at(set).get_or_insert_with(|| self.graph.witness(set))
    }

    /// The node that computes the same value from the machine's inputs.
    fn resolved(&mut self, id: Id) -> Id {
        match self.graph[id] {
            Node::Sure(inner) => self.resolved(inner),
            Node::Holds(contents) => self.graph.definition(contents),
            _ => id,
        }
    }

    /// `None` for a node that takes no instruction.
    pub fn select(&mut self, id: Id) -> Option<Selected> {
        if let Some(selected) = *self.selected.at(id) {
            return Some(selected);
        }
        let (opcode, operands, extra) = self.choose(id)?;
        *self.selected.at(id) =
            Some((opcode, operands.map(|operand| self.resolved(operand)), extra));
        *self.selected.at(id)
    }

    fn choose(&mut self, id: Id) -> Option<Selected> {
        let plain = |opcode, a, b| (opcode, [a, b, NONE, NONE], 0);
        Some(match self.graph[id] {
            Node::And(a, b) => self.meet(a, b),
            Node::Or(a, b) => self.join(a, b),
            Node::Image(relation, a) if self.graph.relations[relation].0.len() > 1 => {
                let opcode =
                    if self.is_sparse(id) { Opcode::ImageByCells } else { Opcode::ImageByShifts };
                (opcode, [a, ALL, NONE, NONE], relation as i32)
            }
            Node::Not(_) | Node::Image(..) | Node::Aligned(..) => {
                self.with_factor(Factors::default(), id, 2)?.instruction()
            }
            Node::Spread { bundle, from, through, care } => {
                let are_rays = self.graph.bundles[bundle]
                    .iter()
                    .all(|&own| self.graph.relations[own].is_ray());
                let is_few = self.graph.usual_count(from) <= CELLS_FOR_RAYS;
                let opcode = if are_rays && is_few { Opcode::Rays } else { Opcode::Flood };
                (opcode, [from, through, care, NONE], bundle as i32)
            }
            Node::Any(a) => plain(Opcode::Any, self.witness(a), ALL),
            Node::First(a) => plain(Opcode::First, a, NONE),
            Node::Count(a) => plain(Opcode::Count, a, NONE),
            Node::Arithmetic(operation, a, b) => plain(Opcode::Arithmetic(operation), a, b),
            Node::AtLeast(a, b) => plain(Opcode::AtLeast, a, b),
            Node::Select(a, b, c) => (Opcode::Select, [a, b, c, NONE], 0),
            Node::Digest(a, b) => plain(Opcode::Digest, a, b),
            Node::Occurrences(a) => plain(Opcode::Occurrences, a, NONE),
            Node::Search(index) => match self.graph.searches[index as usize].fold {
                Fold::Greatest => plain(Opcode::Search, self.graph.number(i32::MIN), NONE),
                _ => plain(Opcode::Search, NONE, NONE),
            },
            _ => return None,
        })
    }

    /// Whether it is an image that is quickest to find cell by cell.
    fn is_sparse(&self, id: Id) -> bool {
        let Node::Image(relation, a) = self.graph[id] else { return false };
        let shifts = self.graph.relations[relation].0.len();
        shifts > 1 && self.graph.usual_count(a) <= shifts.div_ceil(2)
    }

    /// The instruction of one side, with the other added, where that does no long work twice.
    fn join(&mut self, a: Id, b: Id) -> Selected {
        let mut sides = [self.resolved(b), self.resolved(a)];
        sides.sort_by_key(|&side| std::cmp::Reverse(self.graph.info(side).levels));
        for [own, added] in [sides, [sides[1], sides[0]]] {
            let is_inner = self.graph.info(own).levels >= self.graph.info(added).levels;
            match self.select(own) {
                Some((opcode @ Opcode::Meet { .. }, [a, b, c, NONE], extra)) => {
                    return (opcode, [a, b, c, added], extra);
                }
                Some((Opcode::Rays, [a, b, c, NONE], extra)) if is_inner && c != ALL => {
                    return (Opcode::Rays, [a, b, c, added], extra);
                }
                _ => {}
            }
        }
        (Opcode::Meet { inverts: false }, [a, ALL, ALL, b], 0)
    }

    /// The instruction that takes in the most of what the two sides are made of.
    fn meet(&mut self, a: Id, b: Id) -> Selected {
        for (image, mask) in [(a, b), (b, a)] {
            if let (Node::Image(relation, from), true) = (self.graph[image], self.is_sparse(image))
            {
                return (Opcode::ImageByCells, [from, mask, NONE, NONE], relation as i32);
            }
        }
        for [one, other] in [[2, 2], [1, 2], [2, 1], [1, 1], [0, 1], [1, 0]] {
            let first = self.with_factor(Factors::default(), a, one);
            if let Some(both) = first.and_then(|first| self.with_factor(first, b, other)) {
                return both.instruction();
            }
        }
        (Opcode::Meet { inverts: false }, [a, b, ALL, NONE], 0)
    }

    /// `factors` and `id`, which is taken apart `depth` deep, if they fit one instruction.
    fn with_factor(&mut self, mut factors: Factors, id: Id, depth: u8) -> Option<Factors> {
        let id = self.resolved(id);
        let (mask, shifted) = match self.graph[id] {
            _ if depth == 0 => (Some(id), None),
            Node::And(a, b) if depth > 1 && !self.is_sparse(a) && !self.is_sparse(b) => {
                let factors = self.with_factor(factors, a, depth - 1)?;
                return self.with_factor(factors, b, depth - 1);
            }
            Node::Not(a) => {
                factors.inverted.replace(a).is_none().then_some(())?;
                (None, None)
            }
            Node::Aligned(a, b, offset) => (Some(a), Some((b, offset))),
            Node::Image(relation, a) => match self.graph.relations[relation].0[..] {
                [(offset, targets)] => (Some(self.graph.constant(targets)), Some((a, offset))),
                _ => (Some(id), None),
            },
            _ => (Some(id), None),
        };
        factors.plain.extend(mask);
        let shifts = usize::from(factors.shifted.is_some()) + usize::from(shifted.is_some());
        factors.shifted = factors.shifted.or(shifted);
        let count = factors.plain.len() + usize::from(factors.inverted.is_some()) + shifts;
        (shifts <= 1 && count <= 3).then_some(factors)
    }
}

/// The sets of one [`Opcode::Meet`].
#[derive(Default)]
struct Factors {
    plain: Vec<Id>,
    inverted: Option<Id>,
    shifted: Option<(Id, i32)>,
}

impl Factors {
    fn instruction(mut self) -> Selected {
        let mut next = || self.plain.pop().unwrap_or(ALL);
        let (a, b) = (next(), self.inverted.unwrap_or_else(&mut next));
        let (c, offset) = self.shifted.unwrap_or_else(|| (next(), 0));
        (Opcode::Meet { inverts: self.inverted.is_some() }, [a, b, c, NONE], offset)
    }
}
