//! Counting the games of some length, as chess programs do to test their moves.

use kibitz_board::Game;
use kibitz_rules::{BoardGame, State};

/// How many ways there are to play `depth` turns from `state`. Only the rules of movement count: an
/// ending does not stop a game whose pieces can still move.
pub fn perft(game: &BoardGame, state: &State, depth: u32) -> u64 {
    match game.evaluator() {
        Some(evaluator) => count(&evaluator, &evaluator.pack(state), depth),
        None => count(game, state, depth),
    }
}

fn count<G: Game>(game: &G, state: &G::State, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => game.count_moves(state) as u64,
        _ => game.nexts(state).iter().map(|next| count(game, next, depth - 1)).sum(),
    }
}
