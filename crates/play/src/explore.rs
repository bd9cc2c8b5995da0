use std::collections::HashSet;
use std::hash::Hash;

use kibitz_rules::{BoardGame, Game, Position};

/// The states that play can reach, the nearest first.
#[derive(Debug, Clone)]
pub struct Reachable<State> {
    /// Each state once.
    pub states: Vec<State>,
    /// Whether these are all of them.
    pub is_complete: bool,
}

/// Searches from the initial state until about `limit` states are known.
pub fn reachable<G: Game<State: Eq + Hash>>(game: &G, limit: usize) -> Reachable<G::State> {
    let mut states = vec![game.initial()];
    let mut seen = HashSet::from([game.initial()]);
    let mut expanded = 0;
    while expanded < states.len() && states.len() < limit {
        let state = states[expanded].clone();
        if game.outcome(&state).is_none() {
            let next = game.moves(&state).into_iter().map(|chosen| game.play(&state, &chosen));
            states.extend(next.filter(|next| seen.insert(next.clone())));
        }
        expanded += 1;
    }
    Reachable { is_complete: expanded == states.len(), states }
}

/// The nearest of `truth`'s first `limit` positions in which `other` plays differently. The moves
/// of a finished game do not count.
pub fn disagreement(truth: &BoardGame, other: &BoardGame, limit: usize) -> Option<Position> {
    if truth.initial() != other.initial() {
        return Some(truth.initial());
    }
    reachable(truth, limit).states.into_iter().find(|position| {
        let outcome = truth.outcome(position);
        outcome != other.outcome(position)
            || outcome.is_none() && truth.moves(position) != other.moves(position)
    })
}

/// Whether one legal move leads from `before` to `state`; or, with nothing before it, whether
/// the game starts there.
pub fn is_legal<G: Game<State: Eq>>(game: &G, before: Option<&G::State>, state: &G::State) -> bool {
    let leads_there =
        |before| game.moves(before).iter().any(|chosen| game.play(before, chosen) == *state);
    before.map_or_else(
        || game.initial() == *state,
        |before| game.outcome(before).is_none() && leads_there(before),
    )
}
