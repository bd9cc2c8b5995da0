//! Asks a program about each position once.

use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::{Mutex, MutexGuard, PoisonError};

use kibitz_board::{Board, Game, Outcome, Position};
use kibitz_files::Fault;
use kibitz_rules::{BoardGame, Interpreter};

/// When the answers hold so many boards, about 120 MB, they are forgotten.
const MAX_BOARDS: usize = 200_000;

/// A finished game has no moves.
#[derive(Debug, Default)]
pub(crate) struct Answer {
    pub outcome: Option<Outcome>,
    pub moves: Vec<Board>,
}

pub(crate) trait Oracle: Debug + Send + 'static {
    fn ask(&mut self, position: &Position) -> Result<Answer, Fault>;
}

/// The game that `oracle` knows, once it has answered for the start.
pub(crate) fn game(initial: Position, oracle: impl Oracle) -> Result<BoardGame, Fault> {
    let memory = Memory { oracle, answers: HashMap::new(), boards: 0, fault: None };
    let game = BoardGame::interpreted(initial, Shared(Mutex::new(memory)));
    game.outcome(&game.initial());
    game.check().map(|()| game)
}

#[derive(Debug)]
struct Shared<O>(Mutex<Memory<O>>);

#[derive(Debug)]
struct Memory<O> {
    oracle: O,
    answers: HashMap<Position, Answer>,
    boards: usize,
    fault: Option<Fault>,
}

impl<O: Oracle> Shared<O> {
    fn lock(&self) -> MutexGuard<'_, Memory<O>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<O: Oracle> Memory<O> {
    fn answer(&mut self, position: &Position) -> Option<&Answer> {
        if self.fault.is_none() && !self.answers.contains_key(position) {
            if self.boards > MAX_BOARDS {
                (self.answers, self.boards) = Default::default();
            }
            match self.oracle.ask(position) {
                Ok(answer) => {
                    self.boards += 1 + answer.moves.len();
                    self.answers.insert(*position, answer);
                }
                Err(Fault { line, cause, .. }) => {
                    self.fault = Some(Fault::new(line, format!("{cause} (at {position})")))
                }
            }
        }
        self.answers.get(position).filter(|_| self.fault.is_none())
    }
}

impl<O: Oracle> Interpreter for Shared<O> {
    fn verdict(&self, position: &Position) -> Option<Outcome> {
        self.lock().answer(position)?.outcome
    }

    fn moves(&self, position: &Position) -> Vec<Board> {
        self.lock().answer(position).map(|answer| answer.moves.clone()).unwrap_or_default()
    }

    fn fault(&self) -> Option<Fault> {
        self.lock().fault.clone()
    }
}
