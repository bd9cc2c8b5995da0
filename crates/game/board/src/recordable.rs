use std::hash::Hash;

use crate::{Board, Game, Position, Square};

/// A game that is played with pieces on a board. A move is the board that it leads to.
pub trait Recordable: Game<State: Eq + Hash, Move = Board> + Clone {
    /// What a camera could see of a state.
    fn board(&self, state: &Self::State) -> Board;

    /// The state in which a recording starts, when it starts with this position.
    fn set_up(&self, position: Position) -> Self::State;

    /// At least the moves that are made on one of `squares`, and a pass if there is one. A game with
    /// many moves can save time by giving no others.
    fn moves_on(&self, state: &Self::State, _squares: &[Square]) -> Vec<Board> {
        self.moves(state)
    }

    /// Whether a pass would be no surprise.
    fn expects_pass(&self, _state: &Self::State) -> bool {
        true
    }
}
