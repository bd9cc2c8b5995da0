//! Whether two sets of rules are the same game.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use kibitz_board::{Board, Game, Position};
use kibitz_dice::Seed;
use kibitz_rules::{BoardGame, State};
use rustc_hash::FxHashSet;

use crate::{PLY_LIMIT, random_move};

/// What a search for a difference between two games found.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Comparison {
    /// They start differently, or play differently here.
    Differ(Box<StatePair>),
    /// They agree in all of this many reachable positions.
    Same(usize),
    /// They agree in so many positions nearest the start, and so many of random games.
    SameSoFar(usize, usize),
}

/// What each of two games makes of the same boards.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct StatePair {
    /// The first game's state.
    pub one: State,
    /// The second game's.
    pub other: State,
}

impl fmt::Display for StatePair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.one.fmt(f)
    }
}

/// Searches `one`'s first `limit` positions, and, if there are more, as many of random games. The
/// moves of a finished game do not count.
pub fn compare(one: &BoardGame, other: &BoardGame, limit: usize) -> Comparison {
    compare_with_history(one, other, limit).0
}

/// The same; and if they differ, the boards that came before.
pub fn compare_with_history(
    one: &BoardGame,
    other: &BoardGame,
    limit: usize,
) -> (Comparison, Vec<Board>) {
    let both = InStep { one, other };
    match both.search(limit) {
        Ok(agreement) => (agreement, Vec::new()),
        Err(Difference { at, history }) => (Comparison::Differ(at), history),
    }
}

/// The position, if any, in which [`compare`] finds the games to differ.
pub fn disagreement(one: &BoardGame, other: &BoardGame, limit: usize) -> Option<Position> {
    match compare(one, other, limit) {
        Comparison::Differ(pair) => Some(pair.one.position()),
        _ => None,
    }
}

struct Difference {
    at: Box<StatePair>,
    history: Vec<Board>,
}

/// Play by the rules of `one`, which `other` follows.
struct InStep<'a> {
    one: &'a BoardGame,
    other: &'a BoardGame,
}

/// A position, by the way to it. A state takes a kilobyte, and millions may be searched.
#[derive(Clone, Copy)]
struct Node {
    parent: usize,
    /// The index of the parent's move.
    choice: usize,
}

/// A position on the way from the start to the one that is being expanded.
struct Visit {
    node: usize,
    pair: StatePair,
    moves: Vec<Board>,
}

impl InStep<'_> {
    fn search(&self, limit: usize) -> Result<Comparison, Difference> {
        let start = StatePair { one: self.one.initial(), other: self.other.initial() };
        if start.one.position() != start.other.position() || self.differ_at(&start) {
            return Err(Difference { at: start.into(), history: Vec::new() });
        }
        match self.search_near(&start, limit)? {
            Some(count) => Ok(Comparison::Same(count)),
            None => self.search_far(&start, limit).map(|()| Comparison::SameSoFar(limit, limit)),
        }
    }

    /// Breadth first. It gives the number of positions, unless they are more than `limit`.
    fn search_near(&self, start: &StatePair, limit: usize) -> Result<Option<usize>, Difference> {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let mut seen = FxHashSet::from_iter([hasher.hash_one(start)]);
        let mut nodes = vec![Node { parent: 0, choice: 0 }];
        let mut way = vec![self.visit(0, start.clone())];
        let mut parent = 0;
        while parent < nodes.len() {
            self.go_to(parent, &nodes, &mut way);
            let here = &way[way.len() - 1];
            for (choice, board) in here.moves.iter().enumerate() {
                let pair = self.play(&here.pair, board);
                if !seen.insert(hasher.hash_one(&pair)) {
                    continue;
                } else if nodes.len() >= limit {
                    return Ok(None);
                } else if self.differ_at(&pair) {
                    let history = way.iter().map(|visit| visit.pair.one.board).collect();
                    return Err(Difference { at: pair.into(), history });
                }
                nodes.push(Node { parent, choice });
            }
            parent += 1;
        }
        Ok(Some(nodes.len()))
    }

    /// Makes `way` end at `goal`. Nodes that follow each other share most of their way.
    fn go_to(&self, goal: usize, nodes: &[Node], way: &mut Vec<Visit>) {
        let (mut node, mut descent) = (goal, Vec::new());
        // A parent has a lower number than its children, and every way begins at node 0.
        while let Some(last) = way.last().map(|visit| visit.node).filter(|&last| last != node) {
            if last > node {
                way.pop();
            } else {
                descent.push(node);
                node = nodes[node].parent;
            }
        }
        for node in descent.into_iter().rev() {
            let above = &way[way.len() - 1];
            // An interpreter that has failed has no moves, and its fault is reported afterwards.
            let Some(board) = above.moves.get(nodes[node].choice) else { return };
            way.push(self.visit(node, self.play(&above.pair, board)));
        }
    }

    fn search_far(&self, start: &StatePair, limit: usize) -> Result<(), Difference> {
        let (mut left, mut number) = (limit, 0);
        while left > 0 {
            let (mut pair, mut history) = (start.clone(), Vec::new());
            let mut rng = Seed(0).dice(number, 0);
            for _ in 0..left.min(PLY_LIMIT as usize) {
                left -= 1;
                if self.differ_at(&pair) {
                    return Err(Difference { at: pair.into(), history });
                } else if self.one.outcome(&pair.one).is_some() {
                    break;
                }
                let Some(board) = random_move(self.one, &pair.one, &mut rng) else { break };
                history.push(pair.one.board);
                pair = self.play(&pair, &board);
            }
            number += 1;
        }
        Ok(())
    }

    fn visit(&self, node: usize, pair: StatePair) -> Visit {
        let is_over = self.one.outcome(&pair.one).is_some();
        Visit { node, moves: if is_over { Vec::new() } else { self.one.moves(&pair.one) }, pair }
    }

    fn play(&self, pair: &StatePair, board: &Board) -> StatePair {
        StatePair {
            one: self.one.play(&pair.one, board),
            other: self.other.play(&pair.other, board),
        }
    }

    fn differ_at(&self, pair: &StatePair) -> bool {
        let outcome = self.one.outcome(&pair.one);
        outcome != self.other.outcome(&pair.other)
            || outcome.is_none() && self.one.moves(&pair.one) != self.other.moves(&pair.other)
    }
}
