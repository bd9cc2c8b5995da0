use std::fmt::Debug;
use std::sync::Arc;

use kibitz_board::{Board, Game, Outcome, Player, Position, Size};
use kibitz_files::Fault;

use crate::State;
use crate::compile::{PackedGame, compile};
use crate::form::Rules;

/// A game on a board, from compiled [`Rules`] or an [`Interpreter`]. A move is the board that it
/// leads to.
#[derive(Debug, Clone)]
pub struct BoardGame {
    initial: Position,
    engine: Engine,
}

/// What runs a [`BoardGame`]. A search is fastest on the [`PackedGame`] itself.
#[derive(Debug, Clone)]
pub enum Engine {
    /// For up to 64 squares.
    Small(PackedGame<1>),
    /// For any board.
    Large(PackedGame<{ Board::WORDS }>),
    /// For rules outside the typed form.
    Interpreted(Arc<dyn Interpreter>),
}

/// Runs a person's own program.
pub trait Interpreter: Debug + Send + Sync {
    /// The outcome that the program names, if any.
    fn verdict(&self, position: &Position) -> Option<Outcome>;

    /// The next boards.
    fn moves(&self, position: &Position) -> Vec<Board>;

    /// Why the program has failed. From then on it names no outcome and no move.
    fn fault(&self) -> Option<Fault>;
}

impl BoardGame {
    /// Compiles `rules`, or names the literal that does not fit the typed form.
    pub fn compile(rules: &Rules) -> Result<Self, Fault> {
        Ok(Self { initial: rules.initial, engine: compile(rules)? })
    }

    /// The game that `interpreter` runs.
    pub fn interpreted(initial: Position, interpreter: impl Interpreter + 'static) -> Self {
        Self { initial, engine: Engine::Interpreted(Arc::new(interpreter)) }
    }

    /// What runs it.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Fails if its [`Interpreter`] has. Call it before trusting what the game has said.
    pub fn check(&self) -> Result<(), Fault> {
        match &self.engine {
            Engine::Interpreted(interpreter) => interpreter.fault().map_or(Ok(()), Err),
            _ => Ok(()),
        }
    }

    /// The size of the game's board. Positions of another size have no meaning in it.
    pub fn size(&self) -> Size {
        self.initial.board.size()
    }

    /// The state of a position whose history is not known.
    pub fn state(&self, position: Position) -> State {
        State::new(position)
    }

    /// The state of `position` after `history`: the boards before it, from the start, oldest first.
    pub fn replay(&self, history: &[Board], position: Position) -> State {
        let Some((&board, later)) = history.split_first() else { return self.state(position) };
        let mut state =
            self.state(Position { board, to_move: position.to_move.after(history.len()) });
        for board in later.iter().chain([&position.board]) {
            state = self.play(&state, board);
        }
        state
    }

    /// The outcome of every ending that holds, in the order of the clauses.
    pub fn verdicts(&self, position: &State) -> impl Iterator<Item = Outcome> + use<> {
        let all = match &self.engine {
            Engine::Small(game) => Vec::from_iter(game.verdicts(&game.pack(position))),
            Engine::Large(game) => Vec::from_iter(game.verdicts(&game.pack(position))),
            Engine::Interpreted(interpreter) => Vec::from_iter(interpreter.verdict(position)),
        };
        all.into_iter()
    }
}

fn next_boards<const N: usize>(game: &PackedGame<N>, position: &Position) -> Vec<Board> {
    game.moves(&game.pack(position)).iter().map(|next| game.unpack(next).board).collect()
}

impl Game for BoardGame {
    type State = State;
    type Move = Board;

    fn initial(&self) -> State {
        self.state(self.initial)
    }

    fn to_move(&self, position: &State) -> Player {
        position.to_move
    }

    fn moves(&self, position: &State) -> Vec<Board> {
        let mut boards = match &self.engine {
            Engine::Small(game) => next_boards(game, position),
            Engine::Large(game) => next_boards(game, position),
            Engine::Interpreted(interpreter) => interpreter.moves(position),
        };
        boards.sort_unstable();
        boards.dedup();
        boards
    }

    /// It takes any board of the game, whether or not a legal move leads there.
    fn play(&self, state: &State, &board: &Board) -> State {
        State::new(Position { board, to_move: state.to_move.opponent() })
    }

    fn outcome(&self, position: &State) -> Option<Outcome> {
        match &self.engine {
            Engine::Small(game) => game.outcome(&game.pack(position)),
            Engine::Large(game) => game.outcome(&game.pack(position)),
            Engine::Interpreted(interpreter) => interpreter
                .verdict(position)
                .or_else(|| interpreter.moves(position).is_empty().then_some(Outcome::Draw)),
        }
    }
}
