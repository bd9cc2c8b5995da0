//! Go as people play it at a board, where the rules are not all that there is to know.

use anyhow::{Context, Result};
use kibitz_board::{Board, Game, Outcome, Player, Position, Recordable, Size, Square};
use kibitz_rules::{BoardGame, State};

/// The built-in `go`, for recording. x is Black.
///
/// It never ends: people play on after passes, and they say who has won, by their own komi and by
/// which stones they agree are dead.
#[derive(Debug, Clone)]
pub struct Go(BoardGame);

impl Go {
    /// On a board of this size.
    pub fn new(size: Size) -> Result<Self> {
        let rules = crate::find("go").context("go is not built in")?.resized(size)?;
        Ok(Self(BoardGame::new(&rules)?))
    }

    /// `board` without the stones of `side` that any stone of the opponent's would capture.
    fn without_captives(&self, board: Board, side: Player) -> Board {
        let state = self.0.state(Position { board, to_move: side.opponent() });
        let mut placements = self.0.moves(&state);
        placements.retain(|next| *next != board);
        let is_captive = |&square: &Square| {
            !placements.is_empty() && placements.iter().all(|next| next.at(square).is_none())
        };
        let captives = board.squares_with(Some(side)).filter(is_captive);
        captives.fold(board, |board, square| board.with(square, None))
    }
}

impl Game for Go {
    type State = State;
    type Move = Board;

    fn initial(&self) -> State {
        self.0.initial()
    }

    fn to_move(&self, state: &State) -> Player {
        state.to_move
    }

    fn moves(&self, state: &State) -> Vec<Board> {
        self.0.moves(state)
    }

    fn play(&self, state: &State, board: &Board) -> State {
        self.0.play(state, board)
    }

    fn outcome(&self, _: &State) -> Option<Outcome> {
        None
    }
}

impl Recordable for Go {
    fn board(&self, state: &State) -> Board {
        state.board
    }

    /// Stones with no liberty have been captured, and not yet taken off.
    fn set_up(&self, Position { mut board, to_move }: Position) -> State {
        for side in [to_move, to_move.opponent()] {
            board = self.without_captives(board, side);
        }
        self.0.state(Position { board, to_move })
    }

    fn moves_on(&self, state: &State, squares: &[Square]) -> Vec<Board> {
        self.0.moves_on(state, squares)
    }

    /// White waits while Black puts down a handicap, or White begins.
    fn expects_pass(&self, state: &State) -> bool {
        let Position { board, to_move } = state.position();
        board.count(Player::O) == 0 && (to_move == Player::O || board.count(Player::X) == 0)
    }
}
