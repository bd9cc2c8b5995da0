//! All the code of one game.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use kibitz_board::{Outcome, Player};

use super::code::{Block, Label};
use super::execute::{MAX_FRAMES, MAX_MOVES, MAX_TRIES};
use super::schedule::Scheduler;
use crate::bits::Cells;
use crate::graph::{EFFORT_FOR_PROBES, Fold, Id, NONE, Plan, Relation};
use crate::language::Operator;
use crate::layout::Layout;
use crate::lower::{Lowered, Lowerer, Remembered};
use crate::{Query, Rules, Stage};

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
    /// For each query of a probe, yields the planes and the values after each way to make its move.
    pub answers: Vec<Label>,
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
    answers: Vec<Plan>,
}

impl Program {
    /// One that can be played, and answers `query` as a turn begins.
    pub fn new(rules: &Rules, query: &Query) -> Lowered<Self> {
        with_deep_stack(|| {
            Self::compile(rules, |lowerer, side| plans_of_play(lowerer, side, query))
        })
    }

    /// One that answers `queries`, and cannot be played.
    pub fn probing(rules: &Rules, queries: &[Query], stage: Stage) -> Lowered<Self> {
        let plans = |lowerer: &mut Lowerer, side| {
            lowerer.graph.effort = EFFORT_FOR_PROBES;
            let answers = queries.iter().map(|query| lowerer.answers(query, side, stage));
            let (answers, endings) = (answers.collect::<Lowered<_>>()?, [Plan::Fail, Plan::Fail]);
            Ok(Plans { turns: Plan::Fail, can_move: NONE, endings, answers })
        };
        with_deep_stack(|| Self::compile(rules, plans))
    }

    fn compile(
        rules: &Rules,
        plans: impl Fn(&mut Lowerer, Player) -> Lowered<Plans>,
    ) -> Lowered<Self> {
        let mut lowerer = Lowerer::new(rules)?;
        let plans = [plans(&mut lowerer, Player::X)?, plans(&mut lowerer, Player::O)?];
        let Lowerer { mut graph, memory, .. } = lowerer;
        let inputs = graph.layout.planes.len() + Stage::MARKS.len();
        let mut scheduler = Scheduler::new(&mut graph, memory.len(), inputs);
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

/// Runs `work` on a stack that has room to compile any rules. Each compilation otherwise starts a thread
/// for that, which takes as long as compiling a small game does.
pub fn with_deep_stack<T: Send>(
    work: impl FnOnce() -> Result<T, String> + Send,
) -> Result<T, String> {
    thread_local!(static IS_DEEP: Cell<bool> = const { Cell::new(false) });
    if IS_DEEP.get() {
        return work();
    }
    let work = || {
        IS_DEEP.set(true);
        work()
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread =
            thread.map_err(|error| format!("cannot start to compile the rules: {error}"))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn plans_of_play(lowerer: &mut Lowerer, side: Player, query: &Query) -> Lowered<Plans> {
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
    let endings = [endings(false)?, endings(true)?];
    Ok(Plans {
        turns,
        can_move,
        endings,
        answers: vec![lowerer.answers(query, side, Stage::Start)?],
    })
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
        answers: plans.answers.iter().map(|plan| scheduler.schedule(plan)).collect(),
    }
}
