//! Monte Carlo tree search, which also proves what it can.

use std::ops::Range;

use kibitz_board::{Game, Outcome, Player};
use rand::Rng;
use rand::seq::SliceRandom;

use crate::{Budget, playout};

/// The weight of exploring in UCT, for rewards from 0 to 1.
const EXPLORATION: f32 = 1.0;
/// Past this the tree stops growing, and the playouts go on from its leaves.
const MAX_BYTES: usize = 512 << 20;

struct Node<State> {
    state: State,
    children: Range<u32>,
    visits: u32,
    /// In half points, of the side that has just moved.
    points: u32,
    proved: Option<Outcome>,
}

/// The best of `nexts`, which follow `state`; `None` if there are none.
pub fn mcts<G: Game>(
    game: &G,
    state: &G::State,
    nexts: Vec<G::State>,
    budget: Budget,
    rng: &mut impl Rng,
) -> Option<G::State> {
    let (mut tree, mut meter) = (Tree { game, nodes: Vec::new() }, budget.start());
    tree.add(state.clone());
    tree.expand(0, nexts, rng);
    let mut path = Vec::new();
    while tree.nodes[0].children.len() > 1 && tree.nodes[0].proved.is_none() {
        tree.descend(&mut path, rng);
        let leaf = &tree.nodes[path[path.len() - 1]];
        let (outcome, turns) =
            leaf.proved.map_or_else(|| playout(game, &leaf.state, rng), |known| (known, 0));
        tree.learn(&path, outcome);
        if !meter.spend(path.len() + turns) || tree.nodes[0].visits == u32::MAX / 2 {
            break;
        }
    }
    let mover = game.to_move(state);
    let promise =
        |node: &&Node<_>| (node.proved.map_or(1, |outcome| points(outcome, mover)), node.visits);
    tree.children(0).iter().max_by_key(promise).map(|node| node.state.clone())
}

fn points(outcome: Outcome, side: Player) -> u32 {
    match outcome {
        Outcome::Win(winner) => 2 * u32::from(winner == side),
        Outcome::Draw => 1,
    }
}

struct Tree<'a, G: Game> {
    game: &'a G,
    nodes: Vec<Node<G::State>>,
}

impl<G: Game> Tree<'_, G> {
    fn add(&mut self, state: G::State) {
        let proved = self.game.outcome(&state);
        self.nodes.push(Node { state, children: 0..0, visits: 0, points: 0, proved });
    }

    fn children(&self, node: usize) -> &[Node<G::State>] {
        let Range { start, end } = self.nodes[node].children;
        &self.nodes[start as usize..end as usize]
    }

    fn expand(&mut self, node: usize, mut nexts: Vec<G::State>, rng: &mut impl Rng) {
        let start = self.nodes.len() as u32;
        nexts.shuffle(rng);
        nexts.into_iter().for_each(|next| self.add(next));
        self.nodes[node].children = start..self.nodes.len() as u32;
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

    /// The way from the root to a node that is proved or new.
    fn descend(&mut self, path: &mut Vec<usize>, rng: &mut impl Rng) {
        path.clear();
        let mut next = Some(0);
        while let Some(at) = next {
            path.push(at);
            let Node { state, children, visits, proved, .. } = &self.nodes[at];
            if proved.is_none()
                && children.is_empty()
                && *visits > 0
                && self.nodes.len() * (size_of::<Node<()>>() + self.game.bytes(state)) < MAX_BYTES
            {
                self.expand(at, self.game.nexts(state), rng);
            }
            next = self.most_urgent(at);
        }
    }

    fn most_urgent(&self, node: usize) -> Option<usize> {
        let parent = Some(&self.nodes[node]).filter(|parent| parent.proved.is_none())?;
        let lost = Some(Outcome::Win(self.game.to_move(&parent.state).opponent()));
        let wonder = EXPLORATION * (parent.visits.max(1) as f32).ln().sqrt();
        let (mut most, mut best) = (f32::MIN, None);
        for (child, index) in self.children(node).iter().zip(parent.children.clone()) {
            let visits = child.visits as f32;
            let urgency = match child.visits {
                _ if child.proved == lost => continue,
                0 => return Some(index as usize),
                _ => child.points as f32 / (2.0 * visits) + wonder / visits.sqrt(),
            };
            if urgency > most {
                (most, best) = (urgency, Some(index as usize));
            }
        }
        best
    }

    fn learn(&mut self, path: &[usize], outcome: Outcome) {
        for pair in path.windows(2).rev() {
            let mover = self.game.to_move(&self.nodes[pair[0]].state);
            let child = &mut self.nodes[pair[1]];
            (child.visits, child.points) =
                (child.visits + 1, child.points + points(outcome, mover));
            if child.proved.is_some() {
                self.prove(pair[0]);
            }
        }
        self.nodes[0].visits += 1;
    }
}
