//! What the rules say of a position.

use kibitz_board::{Board, Game, Outcome, Player, Position};
use kibitz_rules::BoardGame;
use serde::Serialize;

/// A position, with its moves or its outcome.
#[derive(Serialize)]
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
    pub fn new(game: &BoardGame, position: Position) -> Self {
        let outcome = game.outcome(&position);
        let moves = if outcome.is_none() { game.moves(&position) } else { Vec::new() };
        Self { board: position.board, to_move: position.to_move, moves, outcome }
    }
}
