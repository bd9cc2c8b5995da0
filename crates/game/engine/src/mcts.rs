//! Monte Carlo tree search, which also proves what it can.
//!
//! Where there are many cells to put a piece on, it also goes by who has each cell when a playout ends
//! (rapid action value estimation, RAVE). That tells of every move at once, long before each has been tried.

use std::ops::Range;

use kibitz_board::{Outcome, Player};
use kibitz_play::Budget;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use crate::LONGEST;
use crate::form::{Cells, Form};

/// The weight of exploring in UCT, for rewards from 0 to 1; and with RAVE, which explores by itself.
const EXPLORATION: f32 = 1.0;
const RAVE_EXPLORATION: f32 = 0.02;
/// RAVE is for positions with at least so many moves, of which most put a piece down.
const RAVE_MOVES: usize = 16;
/// A move's own visits count as much as RAVE when it has had so many.
const RAVE_VISITS: f32 = 1000.0;
/// A node gets its children when it has had one visit for every so many of its parent's.
const CHILDREN_A_VISIT: u32 = 12;
/// Past this a tree stops growing, and the playouts go on from its leaves.
const MAX_BYTES: usize = 256 << 20;

/// Playouts, and the half points that they gave the side that has just moved.
#[derive(Clone, Copy, Default)]
struct Results {
    visits: u32,
    points: u32,
}

impl Results {
    fn add(&mut self, points: u32) {
        *self = Self { visits: self.visits + 1, points: self.points + points };
    }

    /// With one draw more, so that it is defined from the start.
    fn mean(self) -> f32 {
        (self.points + 1) as f32 / (2 * self.visits + 2) as f32
    }
}

struct Node<State> {
    state: State,
    children: Range<u32>,
    own: Results,
    /// The cell on which its move puts a piece, if RAVE is used among its siblings.
    cell: Option<u16>,
    /// Of the playouts through its parent that ended with the mover on `cell`.
    rave: Results,
    uses_rave: bool,
    proved: Option<Outcome>,
}

/// The best of `nexts`, which follow `state`; `None` if there are none. Each thread grows a tree, and their
/// visits are added. Steps alone make it use one, so that it can be repeated.
pub(crate) fn mcts<G: Form>(
    game: &G,
    state: &G::State,
    mut nexts: Vec<G::State>,
    (budget, threads): (Budget, usize),
    rng: &mut impl Rng,
) -> Option<G::State> {
    nexts.shuffle(rng);
    let helpers = if budget.steps == u64::MAX { threads.saturating_sub(1) } else { 0 };
    let grow = |game: &G, seed| Tree::grow(game, state, &nexts, budget, seed);
    let promises = std::thread::scope(|scope| {
        let start = |_| {
            let (game, seed, grow) = (game.clone(), rng.random(), &grow);
            scope.spawn(move || grow(&game, seed))
        };
        let helpers = Vec::from_iter((0..helpers).map(start));
        let mut all = vec![grow(game, rng.random())];
        all.extend(helpers.into_iter().map(crate::joined));
        all
    });
    let promise = |&index: &usize| {
        let proved = promises.iter().find_map(|own| own[index].0);
        let visits: u64 = promises.iter().map(|own| u64::from(own[index].1)).sum();
        (proved.map_or(1, |outcome| points(outcome, game.to_move(state))), visits)
    };
    (0..nexts.len()).max_by_key(promise).map(|index| nexts.swap_remove(index))
}

fn points(outcome: Outcome, side: Player) -> u32 {
    match outcome {
        Outcome::Win(winner) => 2 * u32::from(winner == side),
        Outcome::Draw => 1,
    }
}

struct Tree<'a, G: Form> {
    game: &'a G,
    nodes: Vec<Node<G::State>>,
    rng: SmallRng,
}

impl<'a, G: Form> Tree<'a, G> {
    /// For each of `nexts`, its outcome if that is proved, and its visits.
    fn grow(
        game: &'a G,
        state: &G::State,
        nexts: &[G::State],
        budget: Budget,
        seed: u64,
    ) -> Vec<(Option<Outcome>, u32)> {
        let (mut meter, mut path) = (budget.start(), Vec::new());
        let mut tree = Self { game, nodes: Vec::new(), rng: SmallRng::seed_from_u64(seed) };
        tree.add(state.clone());
        tree.expand(0, nexts.to_vec());
        while nexts.len() > 1 && tree.nodes[0].proved.is_none() {
            tree.descend(&mut path);
            let (end, outcome, turns) = tree.playout(path[path.len() - 1]);
            tree.learn(&path, Player::BOTH.map(|side| game.cells_of(&end, side)), outcome);
            if !meter.spend(path.len() + turns) || tree.nodes[0].own.visits == u32::MAX / 4 {
                break;
            }
        }
        tree.children(0).iter().map(|node| (node.proved, node.own.visits)).collect()
    }

    fn add(&mut self, state: G::State) {
        let (proved, (own, rave)) = (self.game.outcome(&state), Default::default());
        self.nodes.push(Node {
            state,
            children: 0..0,
            own,
            cell: None,
            rave,
            uses_rave: false,
            proved,
        });
    }

    fn children(&self, node: usize) -> &[Node<G::State>] {
        let Range { start, end } = self.nodes[node].children;
        &self.nodes[start as usize..end as usize]
    }

    fn expand(&mut self, node: usize, nexts: Vec<G::State>) {
        let (start, state) = (self.nodes.len(), &self.nodes[node].state);
        if nexts.len() >= RAVE_MOVES {
            let mover = self.game.to_move(state);
            let before = self.game.cells_of(state, mover);
            let cells = Vec::from_iter(
                nexts.iter().map(|next| added_cell(before, self.game.cells_of(next, mover))),
            );
            let uses_rave = 2 * cells.iter().flatten().count() > cells.len();
            nexts.into_iter().for_each(|next| self.add(next));
            self.nodes[start..].iter_mut().zip(cells).for_each(|(child, cell)| child.cell = cell);
            self.nodes[node].uses_rave = uses_rave;
        } else {
            nexts.into_iter().for_each(|next| self.add(next));
        }
        self.nodes[node].children = start as u32..self.nodes.len() as u32;
        self.prove(node);
    }

    /// A node is won if one move wins, and is as its best move once all are proved.
    fn prove(&mut self, node: usize) {
        let (mover, children) = (self.game.to_move(&self.nodes[node].state), self.children(node));
        let best =
            children.iter().filter_map(|child| child.proved).max_by_key(|&o| points(o, mover));
        let is_whole = || children.iter().all(|child| child.proved.is_some());
        self.nodes[node].proved = best.filter(|&best| best == Outcome::Win(mover) || is_whole());
    }

    /// The way from the root to a node that is proved or has no children.
    fn descend(&mut self, path: &mut Vec<usize>) {
        path.clear();
        let (mut next, mut siblings) = (Some(0), 0);
        while let Some(at) = next {
            path.push(at);
            let Node { state, children, own, proved, .. } = &self.nodes[at];
            if proved.is_none()
                && children.is_empty()
                && own.visits > siblings / CHILDREN_A_VISIT
                && self.nodes.len() * (size_of::<Node<()>>() + self.game.bytes(state)) < MAX_BYTES
            {
                let mut nexts = self.game.nexts(state);
                nexts.shuffle(&mut self.rng);
                self.expand(at, nexts);
            }
            (next, siblings) = (self.most_urgent(at), self.nodes[at].children.len() as u32);
        }
    }

    fn most_urgent(&self, node: usize) -> Option<usize> {
        let parent = Some(&self.nodes[node]).filter(|parent| parent.proved.is_none())?;
        let lost = Some(Outcome::Win(self.game.to_move(&parent.state).opponent()));
        let weight = if parent.uses_rave { RAVE_EXPLORATION } else { EXPLORATION };
        let wonder = weight * (parent.own.visits.max(1) as f32).ln().sqrt();
        let (mut most, mut best) = (f32::MIN, None);
        for (child, index) in self.children(node).iter().zip(parent.children.clone()) {
            let (visits, others) = (child.own.visits as f32, child.rave.visits as f32);
            let urgency = match child.own.visits {
                _ if child.proved == lost => continue,
                _ if parent.uses_rave => {
                    let trust = others / (1.0 + others + visits + others * visits / RAVE_VISITS);
                    let mean = child.own.mean() + trust * (child.rave.mean() - child.own.mean());
                    mean + wonder / (visits + 1.0).sqrt()
                }
                0 => return Some(index as usize),
                _ => child.own.points as f32 / (2.0 * visits) + wonder / visits.sqrt(),
            };
            if urgency > most {
                (most, best) = (urgency, Some(index as usize));
            }
        }
        best
    }

    /// Where random play from `node` ends, how, and after how many turns.
    fn playout(&mut self, node: usize) -> (G::State, Outcome, usize) {
        let (mut state, mut outcome) = (self.nodes[node].state.clone(), self.nodes[node].proved);
        let mut turns = 0;
        while outcome.is_none() && turns < LONGEST {
            outcome = self.game.advance(&mut state, &mut |count| self.rng.random_range(0..count));
            turns += 1;
        }
        (state, outcome.unwrap_or(Outcome::Draw), turns)
    }

    /// `held` is each side's cells at the end.
    fn learn(&mut self, path: &[usize], held: [Cells; 2], outcome: Outcome) {
        for pair in path.windows(2).rev() {
            let Node { state, children, uses_rave, .. } = &self.nodes[pair[0]];
            let mover = self.game.to_move(state);
            let (points, held) = (points(outcome, mover), held[mover.index()]);
            if *uses_rave {
                let siblings = children.start as usize..children.end as usize;
                let is_held = |cell: u16| held[usize::from(cell / 64)] >> (cell % 64) & 1 == 1;
                let alike =
                    self.nodes[siblings].iter_mut().filter(|own| own.cell.is_some_and(is_held));
                alike.for_each(|sibling| sibling.rave.add(points));
            }
            self.nodes[pair[1]].own.add(points);
            if self.nodes[pair[1]].proved.is_some() {
                self.prove(pair[0]);
            }
        }
        self.nodes[0].own.visits += 1;
    }
}

/// The one cell that `after` has more, if it is otherwise as `before`.
fn added_cell(before: Cells, after: Cells) -> Option<u16> {
    let word = (0..before.len()).find(|&word| before[word] != after[word])?;
    let added = after[word] ^ before[word];
    let is_one = added.is_power_of_two() && added & after[word] != 0;
    (is_one && before[word + 1..] == after[word + 1..])
        .then(|| (64 * word) as u16 + added.trailing_zeros() as u16)
}
