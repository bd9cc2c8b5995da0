//! Whether two sets of rules are the same game.

use std::fmt;

use kibitz_board::{Board, Game, Outcome, Player, Position};
use kibitz_dice::Seed;
use kibitz_rules::{BoardGame, State};

use crate::{random_states, reachable};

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

/// Play by the rules of `one`, which `other` follows.
struct InStep<'a> {
    one: &'a BoardGame,
    other: &'a BoardGame,
}

impl InStep<'_> {
    fn differ_at(&self, pair: &StatePair) -> bool {
        let outcome = self.one.outcome(&pair.one);
        outcome != self.other.outcome(&pair.other)
            || outcome.is_none() && self.one.moves(&pair.one) != self.other.moves(&pair.other)
    }
}

impl Game for InStep<'_> {
    type State = StatePair;
    type Move = Board;

    fn initial(&self) -> StatePair {
        StatePair { one: self.one.initial(), other: self.other.initial() }
    }

    fn to_move(&self, pair: &StatePair) -> Player {
        pair.one.to_move
    }

    fn moves(&self, pair: &StatePair) -> Vec<Board> {
        self.one.moves(&pair.one)
    }

    fn play(&self, pair: &StatePair, board: &Board) -> StatePair {
        StatePair {
            one: self.one.play(&pair.one, board),
            other: self.other.play(&pair.other, board),
        }
    }

    fn outcome(&self, pair: &StatePair) -> Option<Outcome> {
        self.one.outcome(&pair.one)
    }
}

/// Searches `one`'s first `limit` positions, and, if there are more, as many of random games. The
/// moves of a finished game do not count.
pub fn compare(one: &BoardGame, other: &BoardGame, limit: usize) -> Comparison {
    let both = InStep { one, other };
    let start = both.initial();
    if start.one.position() != start.other.position() {
        return Comparison::Differ(start.into());
    }
    let near = reachable(&both, limit);
    let far = random_states(&both, Seed(0), if near.is_complete { 0 } else { limit });
    match near.states.iter().chain(&far).find(|pair| both.differ_at(pair)) {
        Some(pair) => Comparison::Differ(pair.clone().into()),
        None if near.is_complete => Comparison::Same(near.states.len()),
        None => Comparison::SameSoFar(near.states.len(), far.len()),
    }
}

/// The position, if any, in which [`compare`] finds the games to differ.
pub fn disagreement(one: &BoardGame, other: &BoardGame, limit: usize) -> Option<Position> {
    match compare(one, other, limit) {
        Comparison::Differ(pair) => Some(pair.one.position()),
        _ => None,
    }
}
