//! All the code of one game.

use std::sync::atomic::{AtomicBool, Ordering};

use kibitz_board::{Outcome, Player};

use super::code::{Block, Label};
use super::execute::{MAX_FRAMES, MAX_MOVES, MAX_TRIES};
use super::schedule::Scheduler;
use crate::Rules;
use crate::bits::Cells;
use crate::graph::{Fold, Id, Input, Node, Plan, Relation};
use crate::language::{Operator, Term};
use crate::layout::Layout;
use crate::lower::{Lowered, Lowerer, Remembered, Scene};

/// Lowering recurses as deep as a turn is long, and this is room for its limit.
const STACK_BYTES: usize = 64 << 20;

#[derive(Debug)]
pub(crate) struct Program {
    pub layout: Layout,
    /// The operator that asks for each thing that a state remembers, after its planes.
    pub memory: Vec<Operator>,
    /// Whether a state keeps the hashes of the positions before it.
    pub counts_repetitions: bool,
    pub(super) blocks: Vec<Block>,
    pub(super) registers: Vec<Cells>,
    pub(super) loops: usize,
    pub(super) relations: Vec<Relation>,
    pub(super) bundles: Vec<Vec<u32>>,
    /// By the side to move.
    pub(super) entries: [Entries; 2],
    /// Whether a machine has passed one of its limits.
    pub(super) has_given_up: AtomicBool,
}

/// Where the code for one side's turn begins.
#[derive(Debug)]
pub(super) struct Entries {
    /// Yields the planes after each way to make a legal turn.
    pub moves: Label,
    /// The same with no work done ahead, for trying just a few of them.
    pub some_moves: Label,
    /// As `moves`, but only counts plain steps, if none of them can be counted twice.
    pub tally: Option<Label>,
    /// Yields whether there is a legal turn.
    pub can_move: Label,
    /// By whether there is one, yields the place in [`Outcome::ALL`] of each ending that holds.
    pub endings: [Label; 2],
    /// By rank, the updates of `previously`, and those of the other memory.
    pub updates: Vec<[Update; 2]>,
    /// Yields the value of each term that the program was given beside the rules.
    pub answers: Label,
}

/// Its block yields a new value for each of its places in the memory.
#[derive(Debug)]
pub(super) struct Update {
    pub label: Label,
    pub places: Vec<usize>,
}

struct Plans {
    turns: Plan,
    can_move: Id,
    endings: [Plan; 2],
    answers: Vec<Id>,
}

impl Program {
    pub fn new(rules: &Rules, terms: &[Term], marks: &[&str]) -> Lowered<Self> {
        with_deep_stack(|| Self::compile(rules, terms, marks))
    }

    fn compile(rules: &Rules, terms: &[Term], marks: &[&str]) -> Lowered<Self> {
        let mut lowerer = Lowerer::new(rules)?;
        let expand = |term: &Term| rules.setting.check(term).and_then(|()| term.expand());
        let terms = &terms.iter().map(expand).collect::<Lowered<Vec<_>>>()?;
        let plans = [
            plans(&mut lowerer, Player::X, terms, marks)?,
            plans(&mut lowerer, Player::O, terms, marks)?,
        ];
        let Lowerer { mut graph, memory, .. } = lowerer;
        let mut scheduler = Scheduler::new(&mut graph, memory.len(), marks.len());
        let entries =
            Player::BOTH.map(|side| entries(&mut scheduler, &plans[side.index()], &memory, side));
        let Scheduler { blocks, registers, loops, .. } = scheduler;
        Ok(Self {
            memory: memory.iter().map(|remembered| remembered.operator).collect(),
            counts_repetitions: graph.counts_repetitions(),
            layout: graph.layout,
            relations: graph.relations.values,
            bundles: graph.bundles.values,
            blocks,
            registers,
            loops,
            entries,
            has_given_up: AtomicBool::new(false),
        })
    }

    pub fn fault(&self) -> Option<String> {
        self.has_given_up.load(Ordering::Relaxed).then(|| {
            format!(
                "a turn has too many ways to be made: the limits are {MAX_MOVES} moves, \
                 {MAX_FRAMES} boards in one repetition, and {MAX_TRIES} cells tried"
            )
        })
    }

    /// How many words a set of its cells takes in a state.
    pub fn width(&self) -> usize {
        match self.layout.cells.highest() / 64 + 1 {
            3 => 4,
            5 => 6,
            words => words,
        }
    }
}

pub(crate) fn with_deep_stack<T: Send>(work: impl FnOnce() -> Lowered<T> + Send) -> Lowered<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread =
            thread.map_err(|error| format!("cannot start to compile the rules: {error}"))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn plans(lowerer: &mut Lowerer, side: Player, terms: &[Term], marks: &[&str]) -> Lowered<Plans> {
    let turns = lowerer.turns(side)?;
    let can_move = lowerer.graph.fold(turns.clone().succeeding(), Fold::Exists, 0);
    let mut endings = |can_move| -> Lowered<Plan> {
        let mut plans = Vec::new();
        for ending in lowerer.endings(side, can_move)? {
            let place = Outcome::ALL.iter().take_while(|&&own| own != ending.outcome).count();
            let verdict = Plan::of(vec![lowerer.graph.number(place as i32)]);
            plans.push(lowerer.graph.branch(ending.fact, verdict, Plan::Fail));
        }
        Ok(Plan::either(plans))
    };
    let (endings, mut scene) = ([endings(false)?, endings(true)?], Scene::new(side));
    for (index, &name) in marks.iter().enumerate() {
        scene = scene.with_mark(&name.into(), lowerer.graph.add(Node::Input(Input::Mark(index))));
    }
    let answers = terms.iter().map(|term| lowerer.value(term, &scene)).collect::<Lowered<_>>()?;
    Ok(Plans { turns, can_move, endings, answers })
}

fn entries(
    scheduler: &mut Scheduler,
    plans: &Plans,
    memory: &[Remembered],
    side: Player,
) -> Entries {
    let guarded = scheduler.selector.graph.guarded(plans.turns.clone());
    let (moves, has_guards) =
        (scheduler.schedule(&guarded), guarded.parts().count() > plans.turns.parts().count());
    let some_moves = if has_guards { scheduler.schedule(&plans.turns) } else { moves };
    let mut update = |rank, is_previously| {
        let is_meant = |&place: &usize| {
            memory[place].rank == rank
                && (memory[place].operator == Operator::Previously) == is_previously
        };
        let places = Vec::from_iter((0..memory.len()).filter(is_meant));
        let values = places.iter().map(|&place| memory[place].update[side.index()]);
        Update { label: scheduler.schedule(&Plan::of(values.collect())), places }
    };
    let ranks = memory.iter().map(|remembered| remembered.rank + 1).max().unwrap_or(0);
    Entries {
        updates: (0..ranks).map(|rank| [update(rank, true), update(rank, false)]).collect(),
        moves,
        some_moves,
        tally: scheduler.selector.graph.tallied(&guarded).map(|plan| scheduler.schedule(&plan)),
        can_move: scheduler.schedule(&Plan::of(vec![plans.can_move])),
        endings: plans.endings.each_ref().map(|plan| scheduler.schedule(plan)),
        answers: scheduler.schedule(&Plan::of(plans.answers.clone())),
    }
}
