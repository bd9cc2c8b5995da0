//! From plans to blocks. Each node is computed where it is first needed, but outside any loop that it
//! does not depend on, and before branches that share it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{Block, Choice, Control, Instruction, Label, Opcode, Register};
use crate::bits::Cells;
use crate::graph::{ALL, Binder, Fold, Graph, Id, Input, NONE, Node, Plan};

/// A flood's step costs about as much as the rays of so many cells, on most boards.
const CELLS_FOR_RAYS: usize = 6;

/// An instruction whose operands are still nodes.
type Selected = (Opcode, [Id; 3], i32);

pub(super) struct Scheduler<'a> {
    pub graph: &'a mut Graph,
    pub blocks: Vec<Block>,
    /// The value that each register starts with. The inputs come first.
    pub registers: Vec<Cells>,
    pub loops: usize,
    memory: usize,
    constants: FxHashMap<Id, Register>,
    selected: FxHashMap<Id, Selected>,
    witnesses: FxHashMap<Id, Id>,
    /// The nodes that have been computed on the way to here, and the order in which to forget them.
    known: FxHashMap<Id, Register>,
    learned: Vec<Id>,
}

/// Where in a plan the scheduler is.
#[derive(Clone, Default)]
struct Place {
    level: u8,
    /// Within a search, how and where its values are gathered.
    search: Option<(Fold, Register)>,
    /// The level of each loop around it, and the index of its frames.
    loops: Vec<(u8, usize)>,
}

impl<'a> Scheduler<'a> {
    pub fn new(graph: &'a mut Graph, memory: usize, marks: usize) -> Self {
        Self {
            registers: vec![Cells::NONE; graph.layout.planes.len() + memory + marks],
            graph,
            blocks: Vec::new(),
            loops: 0,
            memory,
            constants: FxHashMap::default(),
            selected: FxHashMap::default(),
            witnesses: FxHashMap::default(),
            known: FxHashMap::default(),
            learned: Vec::new(),
        }
    }

    pub fn schedule(&mut self, plan: &Plan) -> Label {
        self.block(plan, &Place::default())
    }

    fn block(&mut self, plan: &Plan, place: &Place) -> Label {
        let (earlier, mut instructions) = (self.learned.len(), Vec::new());
        let then = self.control(plan, place, &mut instructions);
        for id in self.learned.drain(earlier..) {
            self.known.remove(&id);
        }
        self.blocks.push(Block { instructions, then });
        self.blocks.len() as Label - 1
    }

    fn control(&mut self, plan: &Plan, place: &Place, code: &mut Vec<Instruction>) -> Control {
        let needed = self.needs(plan);
        let values = Vec::from_iter(needed.into_iter().map(|id| self.value(id, code)));
        match (plan, place.search) {
            (Plan::Fail, _) => Control::Fail,
            (Plan::Yield(_), Some((fold, into))) => Control::Gather(fold, values[0], into),
            (Plan::Yield(_), None) => Control::Yield(values),
            (Plan::Tally(_), _) => Control::Tally(values[0]),
            (Plan::If(fact, yes, no), _) => {
                let mut arm =
                    |plan: &Plan| (!matches!(plan, Plan::Fail)).then(|| self.block(plan, place));
                let (yes, no) = (arm(yes), arm(no));
                match self.graph[*fact] {
                    Node::Not(_) => Control::If(values[0], no, yes),
                    _ => Control::If(values[0], yes, no),
                }
            }
            (Plan::Either(plans), _) => {
                self.hoist(plans, 2, place.level, code);
                Control::Either(plans.iter().map(|plan| self.block(plan, place)).collect())
            }
            (Plan::Choose { choice, body, .. }, _) => self.choice(*choice, values[0], body, place),
            (Plan::Loop { level, variables, body, .. }, _) => {
                self.hoist(std::slice::from_ref(body), 1, *level, code);
                let variables = variables.iter().map(|&variable| self.bind(variable)).collect();
                let (frames, mut inner) = (self.loops, Place { level: level + 1, ..place.clone() });
                self.loops += 1;
                inner.loops.push((*level, frames));
                Control::Loop { frames, variables, first: values, body: self.block(body, &inner) }
            }
            (Plan::Again(level, _), _) => match place.loops.iter().rfind(|(own, _)| own == level) {
                Some(&(_, frames)) => Control::Again { frames, values },
                None => Control::Fail,
            },
        }
    }

    fn choice(&mut self, choice: Binder, among: Register, body: &Plan, place: &Place) -> Control {
        let mut prelude = Vec::new();
        self.hoist(std::slice::from_ref(body), 1, choice.level, &mut prelude);
        let (cell, inner) =
            (self.bind(choice.cell), Place { level: choice.level + 1, ..place.clone() });
        let fills = body.parts().all(|part| match part {
            Plan::Yield(leaf) => leaf.filled == Some(choice.cell),
            _ => !matches!(part, Plan::Tally(_) | Plan::Again(..)),
        });
        let picks_piece =
            self.graph.info(choice.cell).may_hold & crate::layout::EMPTY == 0 && chooses(body);
        Control::Choose(Choice {
            cell,
            among,
            prelude,
            body: self.block(body, &inner),
            picks_piece,
            fills,
        })
    }

    /// The nodes that a plan's own control reads. A test reads a set, and not the fact that it has a cell.
    fn needs(&mut self, plan: &Plan) -> Vec<Id> {
        let Plan::If(mut fact, ..) = *plan else { return plan.operands().to_vec() };
        if let Node::Not(inner) = self.graph[fact] {
            fact = inner;
        }
        vec![if let Node::Any(set) = self.graph[fact] { self.witness(set) } else { fact }]
    }

    fn witness(&mut self, set: Id) -> Id {
        *self.witnesses.entry(set).or_insert_with(|| self.graph.witness(set))
    }

    /// Computes what at least `users` of `plans` need, and that depends on nothing from `level` on.
    fn hoist(&mut self, plans: &[Plan], users: usize, level: u8, code: &mut Vec<Instruction>) {
        let (mut uses, mut shared) = (FxHashMap::<Id, usize>::default(), Vec::new());
        for plan in plans {
            let mut waiting = Vec::from_iter(plan.parts().flat_map(|part| self.needs(part)));
            let mut seen = FxHashSet::default();
            while let Some(id) = waiting.pop() {
                let id = self.resolved(id);
                if self.known.contains_key(&id) || !seen.insert(id) {
                    continue;
                }
                let Some((_, operands, _)) = self.select(id) else { continue };
                let count = uses.entry(id).or_default();
                *count += 1;
                if *count == users
                    && self.graph.is_outside(id, level)
                    && !self.graph.info(id).has_search
                {
                    shared.push(id);
                }
                waiting.extend(operands);
            }
        }
        for id in shared {
            self.value(id, code);
        }
    }

    /// The node that computes the same value from the machine's inputs.
    fn resolved(&mut self, id: Id) -> Id {
        match self.graph[id] {
            Node::Sure(inner) => self.resolved(inner),
            Node::Holds(contents) => self.graph.definition(contents),
            _ => id,
        }
    }

    fn value(&mut self, id: Id, code: &mut Vec<Instruction>) -> Register {
        let id = self.resolved(id);
        if let Some(&register) = self.known.get(&id) {
            return register;
        }
        let Some((opcode, operands, mut extra)) = self.select(id) else { return self.leaf(id) };
        let operands = operands.map(|operand| self.value(operand, code));
        let out = self.bind(id);
        if let Node::Search(index) = self.graph[id] {
            let search = self.graph.searches[index as usize].clone();
            let place =
                Place { level: search.level, search: Some((search.fold, out)), loops: Vec::new() };
            extra = self.block(&search.plan, &place) as i32;
        }
        code.push(Instruction { opcode, out, operands, extra });
        out
    }

    fn bind(&mut self, id: Id) -> Register {
        self.registers.push(Cells::NONE);
        self.known.insert(id, self.registers.len() as Register - 1);
        self.learned.push(id);
        self.registers.len() as Register - 1
    }

    fn leaf(&mut self, id: Id) -> Register {
        let planes = self.graph.layout.planes.len();
        let value = match self.graph[id] {
            Node::Input(Input::Plane(index)) => return index as Register,
            Node::Input(Input::Memory(index)) => return (planes + index) as Register,
            Node::Input(Input::Mark(index)) => return (planes + self.memory + index) as Register,
            Node::Number(number) => Cells::from_number(number),
            _ => self.graph.info(id).within,
        };
        *self.constants.entry(id).or_insert_with(|| {
            self.registers.push(value);
            self.registers.len() as Register - 1
        })
    }

    /// `None` for a node that takes no instruction.
    fn select(&mut self, id: Id) -> Option<Selected> {
        if let Some(&selected) = self.selected.get(&id) {
            return Some(selected);
        }
        let plain = |opcode, a, b| (opcode, [a, b, NONE], 0);
        let selected = match self.graph[id] {
            Node::And(a, b) => {
                let (a, b) = (self.resolved(a), self.resolved(b));
                self.masked(a, b).or_else(|| self.masked(b, a)).unwrap_or(plain(Opcode::And, a, b))
            }
            Node::Not(_) | Node::Image(..) => self.masked(ALL, id)?,
            Node::Or(a, b) => plain(Opcode::Or, a, b),
            Node::Aligned(a, b, offset) => (Opcode::Shift, [a, a, b], offset),
            Node::Spread { bundle, from, through, care } => {
                let are_rays = self.graph.bundles[bundle]
                    .iter()
                    .all(|&own| self.graph.relations[own].is_ray());
                let is_few = self.graph.usual_count(from) <= CELLS_FOR_RAYS;
                (
                    if are_rays && is_few { Opcode::Rays } else { Opcode::Flood },
                    [from, through, care],
                    bundle as i32,
                )
            }
            Node::Any(a) => plain(Opcode::Any, self.witness(a), NONE),
            Node::First(a) => plain(Opcode::First, a, NONE),
            Node::Count(a) => plain(Opcode::Count, a, NONE),
            Node::Arithmetic(operation, a, b) => plain(Opcode::Arithmetic(operation), a, b),
            Node::AtLeast(a, b) => plain(Opcode::AtLeast, a, b),
            Node::Select(a, b, c) => (Opcode::Select, [a, b, c], 0),
            Node::Digest(a, b) => plain(Opcode::Digest, a, b),
            Node::Occurrences(a) => plain(Opcode::Occurrences, a, NONE),
            Node::Search(index) => match self.graph.searches[index as usize].fold {
                Fold::Greatest => plain(Opcode::Search, self.graph.number(i32::MIN), NONE),
                _ => plain(Opcode::Search, NONE, NONE),
            },
            _ => return None,
        };
        self.selected.insert(id, selected);
        Some(selected)
    }

    /// One instruction for both `id` and its intersection with `mask`, if there is one.
    fn masked(&mut self, mask: Id, id: Id) -> Option<Selected> {
        match self.graph[id] {
            Node::Not(a) => Some((Opcode::AndNot, [mask, a, NONE], 0)),
            Node::Image(relation, a) => Some(match self.graph.relations[relation].0[..] {
                [(offset, targets)] => {
                    (Opcode::Shift, [mask, self.graph.constant(targets), a], offset)
                }
                ref shifts if self.graph.usual_count(a) <= shifts.len().div_ceil(2) => {
                    (Opcode::ImageByCells, [a, mask, NONE], relation as i32)
                }
                _ => (Opcode::ImageByShifts, [a, mask, NONE], relation as i32),
            }),
            _ => None,
        }
    }
}

/// Whether a choice comes next in it, after any tests and branches.
fn chooses(plan: &Plan) -> bool {
    match plan {
        Plan::Choose { .. } => true,
        Plan::Either(plans) if plans.iter().all(|plan| matches!(plan, Plan::If(..))) => true,
        Plan::If(..) | Plan::Either(_) => plan.children().any(chooses),
        _ => false,
    }
}
