//! Makes nodes, each in the simplest form that is found.

use super::{ALL, Arithmetic, Graph, Id, Input, NONE, Node, Relation};
use crate::bits::Cells;
use crate::layout::{Contents, EMPTY};

/// How many nodes of one side of an intersection are simplified by what the other side says: a few, or
/// many where it is known what the other side's cells hold.
const EFFORT: [u32; 2] = [4, 60];

impl Graph {
    pub fn holds(&mut self, contents: Contents) -> Id {
        match contents & self.anything {
            0 => NONE,
            all if all == self.anything => ALL,
            some => self.add(Node::Holds(some)),
        }
    }

    /// [`Node::Holds`], from the machine's inputs.
    pub fn definition(&mut self, contents: Contents) -> Id {
        if !self.definitions.contains_key(&contents) {
            let inputs =
                (0..self.layout.planes.len()).map(|plane| Node::Input(Input::Plane(plane)));
            let planes = Vec::from_iter(inputs.map(|input| self.add(input)));
            let cells = self.among_planes(contents, &planes);
            self.definitions.insert(contents, cells);
        }
        self.definitions[&contents]
    }

    /// The cells that hold one of `contents`, on a board with these planes.
    pub fn among_planes(&mut self, contents: Contents, planes: &[Id]) -> Id {
        if contents & EMPTY != 0 {
            let others = self.among_planes(self.anything & !contents, planes);
            return self.not(others);
        }
        let layout = Vec::from_iter(self.layout.planes.iter().copied().zip(planes.iter().copied()));
        if let Some(&(_, plane)) = layout.iter().find(|(own, _)| *own == contents) {
            return plane;
        }
        let (owners, kinds) = layout.split_at(self.layout.owners);
        let mut all = NONE;
        for &(owned, side) in owners {
            let (wanted, unwanted) = (owned & contents, owned & !contents);
            let is_fewer = wanted.count_ones() <= unwanted.count_ones();
            let named =
                kinds.iter().filter(|(own, _)| own & if is_fewer { wanted } else { unwanted } != 0);
            let named = named.fold(NONE, |all, &(_, plane)| self.or(all, plane));
            let part = if is_fewer { self.and(side, named) } else { self.and_not(side, named) };
            all = self.or(all, part);
        }
        all
    }

    pub fn not(&mut self, a: Id) -> Id {
        match self[a] {
            Node::Constant(number) => self.constant(!self.constants[number]),
            Node::Holds(contents) => self.holds(!contents),
            Node::Not(inner) => inner,
            _ => self.add(Node::Not(a)),
        }
    }

    pub fn and(&mut self, a: Id, b: Id) -> Id {
        let (a, b) = (a.min(b), a.max(b));
        match (self[a], self[b]) {
            _ if a == NONE || a == b => return a,
            _ if a == ALL => return b,
            (Node::Constant(p), Node::Constant(q)) => {
                return self.constant(self.constants[p] & self.constants[q]);
            }
            (Node::Holds(p), Node::Holds(q)) => return self.holds(p & q),
            _ => {}
        }
        if let Some(&known) = self.intersections.get(&(a, b)) {
            return known;
        }
        let simpler_b = self.given(b, a, &mut self.effort(a));
        let simpler_a = if simpler_b == b { self.given(a, b, &mut self.effort(b)) } else { a };
        let is_same = (simpler_a, simpler_b) == (a, b);
        let both = if is_same { self.add(Node::And(a, b)) } else { self.and(simpler_a, simpler_b) };
        self.intersections.insert((a, b), both);
        both
    }

    fn effort(&self, cells: Id) -> u32 {
        EFFORT[usize::from(self.info(cells).may_hold != self.anything)]
    }

    /// A set that agrees with `id` on the cells of `cells`.
    fn given(&mut self, id: Id, cells: Id, effort: &mut u32) -> Id {
        if self.is_disjoint(cells, id) {
            return NONE;
        }
        if self.is_subset(cells, id) {
            return ALL;
        }
        match self[id] {
            node @ (Node::And(..) | Node::Or(..) | Node::Not(_)) if *effort > 0 => {
                *effort -= 1;
                self.rebuilt(id, node, |graph, child| graph.given(child, cells, effort))
            }
            _ => id,
        }
    }

    pub fn and_not(&mut self, a: Id, b: Id) -> Id {
        let outside = self.not(b);
        self.and(a, outside)
    }

    pub fn or(&mut self, a: Id, b: Id) -> Id {
        let (a, b) = (a.min(b), a.max(b));
        match (self[a], self[b]) {
            (Node::Constant(p), Node::Constant(q)) => {
                self.constant(self.constants[p] | self.constants[q])
            }
            (Node::Holds(p), Node::Holds(q)) => self.holds(p | q),
            _ if self.is_subset(a, b) => b,
            _ if self.is_subset(b, a) => a,
            (_, Node::Not(p)) if p == a => ALL,
            (
                Node::Spread { bundle: one, from, through, care },
                Node::Spread { bundle: other, from: f, through: t, care: c },
            ) if (from, through, care) == (f, t, c) => {
                let mut both = [&self.bundles[one][..], &self.bundles[other]].concat();
                both.sort_unstable();
                both.dedup();
                let bundle = self.bundles.number(both);
                self.add(Node::Spread { bundle, from, through, care })
            }
            _ => self.add(Node::Or(a, b)),
        }
    }

    /// `yes` if `fact` holds, and else `no`. Both are sets.
    pub fn either(&mut self, fact: Id, yes: Id, no: Id) -> Id {
        if yes == no {
            return yes;
        }
        let (yes, no) = (self.and(fact, yes), self.and_not(no, fact));
        self.or(yes, no)
    }

    pub fn any(&mut self, a: Id) -> Id {
        match self[a] {
            _ if self.info(a).is_sure => ALL,
            _ if self.info(a).is_fact => a,
            Node::First(inner) => self.any(inner),
            Node::And(p, q) if self.info(p).is_fact || self.info(q).is_fact => {
                let (p, q) = (self.any(p), self.any(q));
                self.and(p, q)
            }
            _ => self.add(Node::Any(a)),
        }
    }

    pub fn sure(&mut self, a: Id) -> Id {
        if self.info(a).is_sure { a } else { self.add(Node::Sure(a)) }
    }

    pub fn first(&mut self, a: Id) -> Id {
        match self.cells(a) {
            Some(cells) => self.constant(cells.first()),
            None if self.info(a).is_single => a,
            None => self.add(Node::First(a)),
        }
    }

    pub fn image(&mut self, relation: Relation, a: Id) -> Id {
        let reached = relation.image(self.info(a).within);
        match relation.0[..] {
            _ if reached.is_empty() || self.cells(a).is_some() => self.constant(reached),
            [(0, cells)] => {
                let cells = self.constant(cells);
                self.and(a, cells)
            }
            _ => {
                let number = self.relations.number(relation);
                self.add(Node::Image(number, a))
            }
        }
    }

    /// One or more steps of `relation`, with all but the last to a cell of `through`.
    pub fn spread(&mut self, relation: Relation, from: Id, through: Id) -> Id {
        let number = self.relations.number(relation);
        let bundle = self.bundles.number(vec![number]);
        self.spread_bundle(bundle, from, through, ALL)
    }

    fn spread_bundle(&mut self, bundle: u32, from: Id, through: Id, care: Id) -> Id {
        if from == NONE { NONE } else { self.add(Node::Spread { bundle, from, through, care }) }
    }

    pub fn number(&mut self, number: i32) -> Id {
        self.add(Node::Number(number))
    }

    pub fn count(&mut self, a: Id) -> Id {
        match self.cells(a).map(Cells::count) {
            Some(count) => self.number(count as i32),
            None => self.add(Node::Count(a)),
        }
    }

    pub fn arithmetic(&mut self, operation: Arithmetic, a: Id, b: Id) -> Id {
        match (operation, self[a], self[b]) {
            (_, Node::Number(p), Node::Number(q)) => self.number(operation.of(p, q)),
            (Arithmetic::Plus | Arithmetic::Minus, _, Node::Number(0)) => a,
            (Arithmetic::Plus, Node::Number(0), _) => b,
            _ => self.add(Node::Arithmetic(operation, a, b)),
        }
    }

    pub fn at_least(&mut self, a: Id, b: Id) -> Id {
        match (self[a], self[b]) {
            (Node::Number(p), Node::Number(q)) => [NONE, ALL][usize::from(p >= q)],
            _ => self.add(Node::AtLeast(a, b)),
        }
    }

    pub fn equal(&mut self, a: Id, b: Id) -> Id {
        let (one, other) = (self.at_least(a, b), self.at_least(b, a));
        self.and(one, other)
    }

    /// `yes` if `fact` holds, and else `no`. Both are numbers.
    pub fn select(&mut self, fact: Id, yes: Id, no: Id) -> Id {
        match fact {
            ALL => yes,
            NONE => no,
            _ => self.add(Node::Select(fact, yes, no)),
        }
    }

    /// `id`, which is `node`, with `change` of each child.
    pub fn rebuilt(
        &mut self,
        id: Id,
        node: Node,
        mut change: impl FnMut(&mut Self, Id) -> Id,
    ) -> Id {
        let mut new = [NONE; 3];
        for (new, child) in new.iter_mut().zip(node.children()) {
            *new = change(self, child);
        }
        if node.children().zip(new).all(|(old, new)| old == new) {
            return id;
        }
        let [a, b, c] = new;
        match node {
            // What was sure of one cell need not be of what takes its place.
            Node::Sure(_) => a,
            Node::And(..) => self.and(a, b),
            Node::Or(..) => self.or(a, b),
            Node::Not(_) => self.not(a),
            Node::Any(_) => self.any(a),
            Node::First(_) => self.first(a),
            Node::Image(relation, _) => self.image(self.relations[relation].clone(), a),
            Node::Aligned(.., offset) => self.add(Node::Aligned(a, b, offset)),
            Node::Spread { bundle, .. } => self.spread_bundle(bundle, a, b, c),
            Node::Count(_) => self.count(a),
            Node::Arithmetic(operation, ..) => self.arithmetic(operation, a, b),
            Node::AtLeast(..) => self.at_least(a, b),
            Node::Select(..) => self.select(a, b, c),
            Node::Digest(..) => self.add(Node::Digest(a, b)),
            Node::Occurrences(_) => self.add(Node::Occurrences(a)),
            _ => id,
        }
    }
}
