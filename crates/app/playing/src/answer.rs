//! What the rules say of a position.

use kibitz_board::{Board, Game, Outcome, Player};
use kibitz_rules::{BoardGame, State};
use serde::Serialize;

/// A position, with its moves or its outcome.
#[derive(PartialEq, Serialize)]
pub struct Answer {
    board: Board,
    to_move: Player,
    /// The boards that a turn can lead to.
    pub moves: Vec<Board>,
    /// How the game has ended, if it has.
    pub outcome: Option<Outcome>,
}

impl Answer {
    /// By the rules of `game`.
    pub fn new(game: &BoardGame, state: &State) -> Self {
        let outcome = game.outcome(state);
        let moves = if outcome.is_none() { game.moves(state) } else { Vec::new() };
        Self { board: state.board, to_move: state.to_move, moves, outcome }
    }
}
