use std::collections::VecDeque;
use std::hash::Hash;

use kibitz_board::{Game, Position};
use kibitz_dice::Seed;
use kibitz_rules::BoardGame;
use rustc_hash::FxHashSet;

use crate::random_states;

/// The states that play can reach, the nearest first.
#[derive(Debug, Clone)]
pub struct Reachable<State> {
    /// Each state once.
    pub states: Vec<State>,
    /// Whether these are all of them.
    pub is_complete: bool,
}

/// The state after each move in `state`.
pub fn nexts<G: Game>(game: &G, state: &G::State) -> Vec<G::State> {
    game.moves(state).iter().map(|chosen| game.play(state, chosen)).collect()
}

/// Every state that play can reach, the nearest first, found only as it is asked for.
pub fn breadth_first<G: Game<State: Eq + Hash>>(game: &G) -> impl Iterator<Item = G::State> {
    let mut seen = FxHashSet::from_iter([game.initial()]);
    let (mut to_give, mut to_expand) = (VecDeque::from([game.initial()]), VecDeque::new());
    std::iter::from_fn(move || {
        while to_give.is_empty() {
            let state = to_expand.pop_front()?;
            if game.outcome(&state).is_none() {
                let next = nexts(game, &state).into_iter();
                to_give.extend(next.filter(|next| seen.insert(next.clone())));
            }
        }
        to_give.pop_front().inspect(|state| to_expand.push_back(state.clone()))
    })
}

/// The first `limit` states of [`breadth_first`].
pub fn reachable<G: Game<State: Eq + Hash>>(game: &G, limit: usize) -> Reachable<G::State> {
    let mut all = breadth_first(game);
    Reachable { states: all.by_ref().take(limit).collect(), is_complete: all.next().is_none() }
}

/// What a search for a difference between two games found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    /// They start differently, or play differently in this position of the first.
    Differ(Position),
    /// They agree in all of this many reachable positions.
    Same(usize),
    /// They agree in so many positions nearest the start, and so many of random games.
    SameSoFar(usize, usize),
}

/// Searches `one`'s first `limit` positions, and, if there are more, as many of random games. The
/// moves of a finished game do not count.
pub fn compare(one: &BoardGame, other: &BoardGame, limit: usize) -> Comparison {
    if one.initial() != other.initial() {
        return Comparison::Differ(one.initial());
    }
    let near = reachable(one, limit);
    let far = random_states(one, Seed(0), if near.is_complete { 0 } else { limit });
    let differs = |position: &&Position| {
        let outcome = one.outcome(position);
        outcome != other.outcome(position)
            || outcome.is_none() && one.moves(position) != other.moves(position)
    };
    match near.states.iter().chain(&far).find(differs) {
        Some(&position) => Comparison::Differ(position),
        None if near.is_complete => Comparison::Same(near.states.len()),
        None => Comparison::SameSoFar(near.states.len(), far.len()),
    }
}

/// The position, if any, in which [`compare`] finds the games to differ.
pub fn disagreement(one: &BoardGame, other: &BoardGame, limit: usize) -> Option<Position> {
    match compare(one, other, limit) {
        Comparison::Differ(position) => Some(position),
        _ => None,
    }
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
