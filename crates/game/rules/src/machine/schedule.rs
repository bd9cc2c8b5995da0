//! From plans to blocks. Each node is computed where it is first needed, but outside any loop that it
//! does not depend on, and before branches that share it.

use super::code::{Block, Choice, Control, Instruction, Label, Register};
use super::select::Selector;
use crate::bits::Cells;
use crate::graph::{Binder, Fold, Graph, Id, Input, Node, NodeMap, Plan};

pub(super) struct Scheduler<'a> {
    pub selector: Selector<'a>,
    pub blocks: Vec<Block>,
    /// The value that each register starts with. The inputs come first.
    pub registers: Vec<Cells>,
    pub loops: usize,
    memory: usize,
    constants: NodeMap<Option<Register>>,
    /// How many plans have been looked through for what to hoist.
    visits: u32,
    uses: NodeMap<Uses>,
    /// The nodes that have been computed on the way to here, and the order in which to forget them.
    known: NodeMap<Option<Register>>,
    learned: Vec<Id>,
}

/// Why a node is worth computing ahead.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sharing {
    /// Two branches begin with it. What they may need later is left until then.
    Branches,
    /// Any round of a loop may need it.
    Rounds,
}

/// How many of the plans that are being looked through use a node.
#[derive(Clone, Copy, Default)]
struct Uses {
    last_visit: u32,
    count: usize,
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
    pub fn new(graph: &'a mut Graph, memory: usize, given: usize) -> Self {
        Self {
            registers: vec![Cells::NONE; graph.layout.planes.len() + memory + given],
            selector: Selector::new(graph),
            blocks: Vec::new(),
            loops: 0,
            memory,
            constants: NodeMap::default(),
            visits: 0,
            uses: NodeMap::default(),
            known: NodeMap::default(),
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
            *self.known.at(id) = None;
        }
        self.blocks.push(Block { instructions, then });
        self.blocks.len() as Label - 1
    }

    fn control(&mut self, plan: &Plan, place: &Place, code: &mut Vec<Instruction>) -> Control {
        let mut needed = Vec::new();
        self.selector.add_needs(plan, &mut needed);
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
                match self.selector.graph[*fact] {
                    Node::Not(_) => Control::If(values[0], no, yes),
                    _ => Control::If(values[0], yes, no),
                }
            }
            (Plan::Either(plans), _) => {
                self.hoist(plans, Sharing::Branches, place.level, code);
                Control::Either(plans.iter().map(|plan| self.block(plan, place)).collect())
            }
            (Plan::Choose { choice, body, .. }, _) => self.choice(*choice, values[0], body, place),
            (Plan::Loop { level, variables, body, .. }, _) => {
                self.hoist(std::slice::from_ref(body), Sharing::Rounds, *level, code);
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
        self.hoist(std::slice::from_ref(body), Sharing::Rounds, choice.level, &mut prelude);
        let (cell, inner) =
            (self.bind(choice.cell), Place { level: choice.level + 1, ..place.clone() });
        let fills = body.parts().all(|part| match part {
            Plan::Yield(leaf) => leaf.filled == Some(choice.cell),
            _ => !matches!(part, Plan::Tally(_) | Plan::Again(..)),
        });
        let picks_piece = self.selector.graph.info(choice.cell).may_hold & crate::layout::EMPTY
            == 0
            && chooses(body);
        Control::Choose(Choice {
            cell,
            among,
            prelude,
            body: self.block(body, &inner),
            picks_piece,
            fills,
        })
    }

    /// Computes what `plans` share, and that depends on nothing from `level` on.
    fn hoist(&mut self, plans: &[Plan], sharing: Sharing, level: u8, code: &mut Vec<Instruction>) {
        let users = if sharing == Sharing::Branches { 2 } else { 1 };
        let (first, mut shared, mut waiting) = (self.visits + 1, Vec::new(), Vec::new());
        for plan in plans {
            self.visits += 1;
            match sharing {
                Sharing::Branches => self.selector.add_needs(plan, &mut waiting),
                Sharing::Rounds => {
                    plan.parts().for_each(|part| self.selector.add_needs(part, &mut waiting))
                }
            }
            while let Some(id) = waiting.pop() {
                let Uses { last_visit, count } = *self.uses.at(id);
                if last_visit == self.visits || self.known.at(id).is_some() {
                    continue;
                }
                let count = if last_visit < first { 1 } else { count + 1 };
                *self.uses.at(id) = Uses { last_visit: self.visits, count };
                let Some((_, operands, _)) = self.selector.select(id) else { continue };
                let graph = &self.selector.graph;
                if count == users && graph.is_outside(id, level) && !graph.info(id).has_search {
                    shared.push(id);
                }
                waiting.extend(operands);
            }
        }
        for id in shared {
            self.value(id, code);
        }
    }

    fn value(&mut self, id: Id, code: &mut Vec<Instruction>) -> Register {
        if let Some(register) = *self.known.at(id) {
            return register;
        }
        let Some((opcode, operands, mut extra)) = self.selector.select(id) else {
            return self.leaf(id);
        };
        let operands = operands.map(|operand| self.value(operand, code));
        let out = self.bind(id);
        if let Node::Search(index) = self.selector.graph[id] {
            let search = self.selector.graph.searches[index as usize].clone();
            let place =
                Place { level: search.level, search: Some((search.fold, out)), loops: Vec::new() };
            extra = self.block(&search.plan, &place) as i32;
        }
        code.push(Instruction { opcode, out, operands, extra });
        out
    }

    fn bind(&mut self, id: Id) -> Register {
        self.registers.push(Cells::NONE);
        *self.known.at(id) = Some(self.registers.len() as Register - 1);
        self.learned.push(id);
        self.registers.len() as Register - 1
    }

    fn leaf(&mut self, id: Id) -> Register {
        let planes = self.selector.graph.layout.planes.len();
        let value = match self.selector.graph[id] {
            Node::Input(Input::Plane(index)) => return index as Register,
            Node::Input(Input::Memory(index)) => return (planes + index) as Register,
            Node::Input(Input::Given(index)) => return (planes + self.memory + index) as Register,
            Node::Number(number) => Cells::from_number(number),
            _ => self.selector.graph.info(id).within,
        };
        *self.constants.at(id).get_or_insert_with(|| {
            self.registers.push(value);
            self.registers.len() as Register - 1
        })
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
