use std::collections::VecDeque;
use std::hash::Hash;

use kibitz_board::{Game, Position};
use kibitz_rules::{BoardGame, State};
use rustc_hash::FxHashSet;

/// The states that play can reach, the nearest first.
#[derive(Debug, Clone)]
pub struct Reachable<State> {
    /// Each state once.
    pub states: Vec<State>,
    /// Whether these are all of them.
    pub is_complete: bool,
}

/// Every state that play can reach, the nearest first, found only as it is asked for.
pub fn breadth_first<G: Game<State: Eq + Hash>>(game: &G) -> impl Iterator<Item = G::State> {
    let mut seen = FxHashSet::from_iter([game.initial()]);
    let (mut to_give, mut to_expand) = (VecDeque::from([game.initial()]), VecDeque::new());
    std::iter::from_fn(move || {
        while to_give.is_empty() {
            let state = to_expand.pop_front()?;
            if game.outcome(&state).is_none() {
                let next = game.nexts(&state).into_iter();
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

/// Whether one legal move leads from `before` to `position`; or, with nothing before it, whether
/// the game starts there.
pub fn is_legal(game: &BoardGame, before: Option<&State>, position: &Position) -> bool {
    let Some(before) = before else { return game.initial().position() == *position };
    game.outcome(before).is_none()
        && position.to_move == before.to_move.opponent()
        && game.moves(before).contains(&position.board)
}
