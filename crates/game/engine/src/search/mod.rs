//! Alpha-beta search with an [`Evaluation`], one turn deeper at a time. Its threads search the same tree,
//! and help each other through the table ("lazy SMP").

mod ordering;
mod score;
mod table;
mod tree;

use std::sync::atomic::{AtomicBool, Ordering};

use kibitz_board::Game;
use kibitz_play::Budget;
use kibitz_rules::{Change, Evaluator, Listing, MoveList, Packed};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

pub use self::score::Score;
use self::score::{DECIDED, MAX_PLY, WIN};
use self::table::{Table, hash, move_hash};
use self::tree::{Tree, reduction};
use crate::Evaluation;

/// The table takes 16 MiB.
const TABLE_BITS: u32 = 21;
/// A search ends when it has looked so many turns past a win or a loss, for a quicker or a slower one.
const PAST_THE_END: i32 = 2;

static NEVER: AtomicBool = AtomicBool::new(false);

/// When a search ends, and what it may choose from.
#[derive(Debug, Clone, Copy)]
pub struct Limits<'a> {
    /// A step is a position. Steps alone make it use one thread, so that it can be repeated.
    pub budget: Budget,
    /// In turns.
    pub depth: u32,
    /// It ends when this is set.
    pub stop: &'a AtomicBool,
    /// The states after the only moves to try; with none, all are tried.
    pub among: &'a [Packed],
    /// The game's states before this one, oldest first. To come back to one counts as a draw.
    pub earlier: &'a [Packed],
}

impl From<Budget> for Limits<'_> {
    fn from(budget: Budget) -> Self {
        Self { budget, depth: u32::MAX, stop: &NEVER, among: &[], earlier: &[] }
    }
}

/// The best play that a search has found.
#[derive(Debug, Clone)]
pub struct Line {
    /// After the best move, the best answer, and so on. There is at least one.
    pub states: Vec<Packed>,
    /// For the side that moves first in it.
    pub score: Score,
    /// How many turns ahead it has looked, though less far after moves of little promise.
    pub depth: u32,
    /// How many positions its first thread has seen.
    pub positions: u64,
}

/// Searches one game, and remembers positions from one search to the next.
pub struct Searcher {
    game: Evaluator,
    table: Table,
}

/// A move at the root, with its hash.
type Choice = (Vec<Change>, u64);

impl Searcher {
    /// With nothing remembered.
    pub fn new(game: &Evaluator) -> Self {
        Self::with_table(game, TABLE_BITS)
    }

    pub(crate) fn with_table(game: &Evaluator, bits: u32) -> Self {
        Self { game: game.clone(), table: Table::new(bits) }
    }

    /// The best line from `state`, even if the game has ended there; `None` if there is no move. It always
    /// looks one turn ahead, and `report`s each depth. `seed` decides between equal moves.
    pub fn search(
        &mut self,
        evaluation: &Evaluation,
        state: &Packed,
        (limits, threads): (Limits, usize),
        seed: u64,
        report: &mut dyn FnMut(&Line),
    ) -> Option<Line> {
        self.table.grow_older();
        let (mut choices, rng) =
            (self.choices(state, limits.among), &mut SmallRng::seed_from_u64(seed));
        choices.shuffle(rng);
        let (is_done, table) = (&AtomicBool::new(false), &self.table);
        let helpers = if limits.budget.steps == u64::MAX && limits.depth == u32::MAX {
            threads.saturating_sub(1)
        } else {
            0
        };
        std::thread::scope(|scope| {
            for _ in 0..helpers {
                let (game, mut choices) = (self.game.clone(), choices.clone());
                choices.shuffle(rng);
                scope.spawn(move || {
                    let tree = Tree::new(
                        &game,
                        evaluation,
                        table,
                        [limits.stop, is_done],
                        (limits.earlier, state),
                    );
                    deepen(tree, state, choices, limits, &mut |_, _, _, _| ());
                });
            }
            let mut line = None;
            let tree = Tree::new(
                &self.game,
                evaluation,
                table,
                [limits.stop, is_done],
                (limits.earlier, state),
            );
            let positions =
                deepen(tree, state, choices, limits, &mut |choice, score, depth, positions| {
                    let states = self.follow(self.game.after(state, &choice.0), depth as usize);
                    report(line.insert(Line { states, score: Score::of(score), depth, positions }));
                });
            is_done.store(true, Ordering::Relaxed);
            line.map(|line| Line { positions, ..line })
        })
    }

    fn choices(&self, state: &Packed, among: &[Packed]) -> Vec<Choice> {
        let (mut list, board) = (MoveList::default(), Vec::from_iter(self.game.contents(state)));
        self.game.list(state, Listing::All, &mut list);
        let all = (0..list.len()).map(|index| list.changes(index));
        let allowed =
            all.filter(|own| among.is_empty() || among.contains(&self.game.after(state, own)));
        let mut choices = Vec::from_iter(allowed.map(|own| (own.to_vec(), move_hash(&board, own))));
        choices.sort_unstable_by_key(|choice| choice.1);
        choices.dedup_by_key(|choice| choice.1);
        choices
    }

    /// The table's best moves from `first` on.
    fn follow(&self, first: Packed, most: usize) -> Vec<Packed> {
        let mut states = vec![first];
        while let Some(state) = states.last().filter(|_| states.len() < most) {
            let board = Vec::from_iter(self.game.contents(state));
            let entry = self.table.get(hash(&board, self.game.to_move(state)));
            let Some(entry) = entry.filter(|_| self.game.outcome(state).is_none()) else { break };
            let best = self.choices(state, &[]).into_iter().find(|own| own.1 as u16 == entry.best);
            let Some((changes, _)) = best else { break };
            states.push(self.game.after(state, &changes));
        }
        states
    }
}

/// Tells `found` the best choice at each depth, its score, the depth, and the positions so far. It gives
/// the positions in all.
fn deepen(
    mut tree: Tree,
    state: &Packed,
    mut choices: Vec<Choice>,
    limits: Limits,
    found: &mut dyn FnMut(&Choice, i32, u32, u64),
) -> u64 {
    let mut meter = Some(limits.budget.start());
    tree.widths[0] = choices.len();
    for depth in 1..=limits.depth.clamp(1, MAX_PLY as u32 / 2) as i32 {
        let (mut best, mut is_whole) = (None, true);
        tree.longest = 2 * depth as usize;
        for tried in 0..choices.len() {
            let (changes, hash) = &choices[tried];
            let search = |tree: &mut Tree, next: &_| match best {
                None => Some(-tree.search(next, [-WIN, WIN], depth - 1)?),
                Some(best) => {
                    let less = (reduction(depth, tried) - 1).min(depth - 2).max(0);
                    tree.scout(next, [best, WIN], depth - 1, less)
                }
            };
            let Some(score) = tree.after(state, (changes, *hash), search) else {
                is_whole = false;
                break;
            };
            if best < Some(score) {
                best = Some(score);
                choices[..=tried].rotate_right(1);
            }
        }
        // Even a part of a depth is better than the last, since the last's best move comes first.
        let Some(best) = best else { break };
        found(&choices[0], best, depth as u32, tree.nodes);
        let is_settled = best.abs() >= DECIDED && WIN - best.abs() + PAST_THE_END <= depth;
        if !is_whole || is_settled || choices.len() == 1 && depth > 1 {
            break;
        }
        tree.meter = tree.meter.take().or(meter.take());
    }
    tree.nodes
}
