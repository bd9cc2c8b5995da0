use kibitz_board::{Board, Position, Recordable};

use crate::{BoardGame, State};

impl Recordable for BoardGame {
    fn board(&self, state: &State) -> Board {
        state.board
    }

    fn set_up(&self, position: Position) -> State {
        self.state(position)
    }
}
