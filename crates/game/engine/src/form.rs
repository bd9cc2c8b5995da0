//! The two forms in which a game runs: compiled, or by an interpreter.

use std::hash::Hash;

use kibitz_board::{Board, Game, Player};
use kibitz_rules::{BoardGame, Evaluator, Packed, State};

/// A set of cells, a bit each, row by row.
pub(crate) type Cells = [u64; Board::WORDS];

/// A form of a [`BoardGame`].
pub(crate) trait Form: Game<State: Eq + Hash + Send + Sync> + Clone + Send {
    fn own_state(&self, state: &State) -> Self::State;
    fn board(&self, state: &Self::State) -> Board;
    fn cells_of(&self, state: &Self::State, side: Player) -> Cells;
}

impl Form for Evaluator {
    fn own_state(&self, state: &State) -> Packed {
        self.pack(state)
    }

    fn board(&self, state: &Packed) -> Board {
        self.board(state)
    }

    fn cells_of(&self, state: &Packed, side: Player) -> Cells {
        let words = self.cells_of(state, side);
        std::array::from_fn(|word| words.get(word).copied().unwrap_or(0))
    }
}

impl Form for BoardGame {
    fn own_state(&self, state: &State) -> State {
        state.clone()
    }

    fn board(&self, state: &State) -> Board {
        state.board
    }

    fn cells_of(&self, state: &State, side: Player) -> Cells {
        std::array::from_fn(|word| state.board.word(word)[side.index()])
    }
}
