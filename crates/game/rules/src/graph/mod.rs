//! Rules as a graph of pure operations on sets, in which equal values are one node.
//!
//! A fact is a set too: all cells if it holds, and else none. A board after some edits is no value of
//! its own. What is asked of it is an expression over the board before them and the chosen cells, so
//! that the simplifier sees through a move.

mod algebra;
mod entail;
mod maps;
mod node;
mod plan;
mod relation;
mod simplify;
mod tally;
mod tune;

use std::ops::Index;

use rustc_hash::FxHashMap;

pub(crate) use self::entail::EFFORT_FOR_PROBES;
use self::maps::Interner;
pub(crate) use self::maps::NodeMap;
pub(crate) use self::node::{ALL, Arithmetic, Id, Input, NONE, Node};
pub(crate) use self::plan::{Binder, Fold, Leaf, Plan, Search};
pub(crate) use self::relation::Relation;
use crate::bits::Cells;
use crate::layout::{Contents, Layout};

/// How many choices and repetitions may lie within one another: the bits of [`Info::levels`].
pub(crate) const MAX_LEVELS: u8 = 127;

/// What is known of a node's value in every position.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Info {
    /// What its cells can hold as the turn begins.
    pub may_hold: Contents,
    pub within: Cells,
    /// A bit for the nesting level of each variable that it depends on.
    pub levels: u128,
    /// It has at most one cell.
    pub is_single: bool,
    /// It has at least one.
    pub is_sure: bool,
    pub is_fact: bool,
    pub has_search: bool,
    pub has_spread: bool,
    depth: u32,
}

pub(crate) struct Graph {
    pub layout: Layout,
    pub constants: Interner<Cells>,
    pub relations: Interner<Relation>,
    pub bundles: Interner<Vec<u32>>,
    pub searches: Vec<Search>,
    /// How deep its deepest node nests.
    pub depth: u32,
    /// How far it looks for proofs as it simplifies.
    pub effort: u32,
    anything: Contents,
    nodes: Interner<Node>,
    infos: Vec<Info>,
    /// The set from which each chosen cell comes.
    domains: FxHashMap<Id, Id>,
    intersections: FxHashMap<(Id, Id), Id>,
    definitions: FxHashMap<Contents, Id>,
}

impl Index<Id> for Graph {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.0]
    }
}

impl Graph {
    pub fn new(layout: Layout) -> Self {
        let mut graph = Self {
            anything: layout.anything(),
            layout,
            constants: Interner::new(),
            relations: Interner::new(),
            bundles: Interner::new(),
            searches: Vec::new(),
            depth: 0,
            effort: entail::EFFORT,
            nodes: Interner::new(),
            infos: Vec::new(),
            domains: FxHashMap::default(),
            intersections: FxHashMap::default(),
            definitions: FxHashMap::default(),
        };
        graph.constant(Cells::NONE);
        graph.constant(graph.layout.cells);
        graph
    }

    pub fn size(&self) -> usize {
        self.infos.len()
    }

    pub fn counts_repetitions(&self) -> bool {
        self.nodes.values.iter().any(|node| matches!(node, Node::Occurrences(_)))
    }

    pub fn info(&self, id: Id) -> &Info {
        &self.infos[id.0 as usize]
    }

    /// Whether it depends on no variable of `level` or deeper.
    pub fn is_outside(&self, id: Id, level: u8) -> bool {
        self.info(id).levels >> level == 0
    }

    pub fn constant(&mut self, cells: Cells) -> Id {
        let number = self.constants.number(cells & self.layout.cells);
        self.add(Node::Constant(number))
    }

    pub fn cells(&self, id: Id) -> Option<Cells> {
        matches!(self[id], Node::Constant(_)).then(|| self.info(id).within)
    }

    /// A value that a repetition at `level` changes.
    pub fn variable(&mut self, level: u8) -> Id {
        let id = self.add(Node::Variable(self.size() as u32));
        self.infos[id.0 as usize].levels = 1 << level;
        id
    }

    /// A cell that is chosen from `among` at `level`.
    pub fn chosen(&mut self, level: u8, among: Id) -> Id {
        let (id, Info { may_hold, within, .. }) = (self.variable(level), *self.info(among));
        let info = &mut self.infos[id.0 as usize];
        *info = Info { may_hold, within, is_single: true, is_sure: true, ..*info };
        self.domains.insert(id, among);
        id
    }

    /// About how many cells it has in play.
    pub fn usual_count(&self, id: Id) -> usize {
        let Info { may_hold, within, is_single, .. } = *self.info(id);
        let by_contents =
            if is_single { 1 } else { self.layout.usual_count(may_hold).min(within.count()) };
        let of_image = |id| match self[id] {
            Node::Image(relation, a) if self.info(a).is_single => self.relations[relation].0.len(),
            _ => usize::MAX,
        };
        let parts = if let Node::And(a, b) = self[id] { [a, b] } else { [id; 2] };
        parts.into_iter().map(of_image).fold(by_contents, usize::min)
    }

    /// The node as it is, with no attempt to simplify it.
    pub fn add(&mut self, node: Node) -> Id {
        let id = Id(self.nodes.number(node));
        if id.0 as usize == self.infos.len() {
            let info = self.infer(node);
            self.depth = self.depth.max(info.depth);
            self.infos.push(info);
        }
        id
    }

    fn infer(&self, node: Node) -> Info {
        let mut info = Info {
            may_hold: self.anything,
            within: self.layout.cells,
            levels: 0,
            is_single: false,
            is_sure: false,
            is_fact: matches!(node, Node::Any(_) | Node::AtLeast(..)),
            has_search: false,
            has_spread: matches!(node, Node::Spread { .. }),
            depth: 0,
        };
        for child in node.children().map(|child| self.info(child)) {
            info.levels |= child.levels;
            info.has_search |= child.has_search;
            info.has_spread |= child.has_spread;
            info.depth = info.depth.max(child.depth + 1);
        }
        let of = |id| *self.info(id);
        match node {
            Node::Constant(number) => {
                let within = self.constants[number];
                let (is_single, is_sure) = (within.count() <= 1, !within.is_empty());
                let is_fact = !is_sure || within == self.layout.cells;
                Info { within, is_single, is_sure, is_fact, ..info }
            }
            Node::Holds(may_hold) => Info { may_hold, ..info },
            Node::Sure(a) => Info { is_sure: true, depth: info.depth, ..of(a) },
            Node::First(a) => Info { is_single: true, is_fact: false, depth: info.depth, ..of(a) },
            Node::And(a, b) => Info {
                may_hold: of(a).may_hold & of(b).may_hold,
                within: of(a).within & of(b).within,
                is_single: of(a).is_single || of(b).is_single,
                is_fact: of(a).is_fact && of(b).is_fact,
                ..info
            },
            Node::Or(a, b) => Info {
                may_hold: of(a).may_hold | of(b).may_hold,
                within: of(a).within | of(b).within,
                is_sure: of(a).is_sure || of(b).is_sure,
                is_fact: of(a).is_fact && of(b).is_fact,
                ..info
            },
            Node::Not(a) => Info { is_fact: of(a).is_fact, ..info },
            Node::Image(relation, a) => Info {
                within: self.relations[relation].image(of(a).within),
                is_single: of(a).is_single && self.relations[relation].is_function(),
                ..info
            },
            Node::Search(index) => {
                let Search { levels, fold, .. } = self.searches[index as usize];
                Info { levels, has_search: true, is_fact: fold == Fold::Exists, ..info }
            }
            _ => info,
        }
    }
}
