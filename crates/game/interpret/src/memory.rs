//! Asks a program about each state once.

use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::{Mutex, MutexGuard, PoisonError};

use kibitz_board::{Board, Game, Outcome};
use kibitz_files::Fault;
use kibitz_rules::{BoardGame, Interpreter, Setting, State};

/// When the answers hold so many boards, about 120 MB, they are forgotten.
const MAX_BOARDS: usize = 200_000;

/// A finished game has no moves.
#[derive(Debug, Default)]
pub(crate) struct Answer {
    pub outcome: Option<Outcome>,
    pub moves: Vec<Board>,
}

pub(crate) trait Oracle: Debug + Send + 'static {
    fn ask(&mut self, state: &State) -> Result<Answer, Fault>;

    /// Whether it asks for the earlier boards.
    fn remembers(&self) -> bool {
        false
    }
}

/// The game that `oracle` knows, once it has answered for the start.
pub(crate) fn game(setting: Setting, oracle: impl Oracle) -> Result<BoardGame, Fault> {
    let memory = Memory { oracle, answers: HashMap::new(), boards: 0, fault: None };
    let game = BoardGame::interpreted(setting, Shared(Mutex::new(memory)));
    game.outcome(&game.initial());
    game.check().map(|()| game)
}

#[derive(Debug)]
struct Shared<O>(Mutex<Memory<O>>);

#[derive(Debug)]
struct Memory<O> {
    oracle: O,
    answers: HashMap<State, Answer>,
    boards: usize,
    fault: Option<Fault>,
}

impl<O: Oracle> Shared<O> {
    fn lock(&self) -> MutexGuard<'_, Memory<O>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<O: Oracle> Memory<O> {
    fn answer(&mut self, state: &State) -> Option<&Answer> {
        if self.fault.is_none() && !self.answers.contains_key(state) {
            if self.boards > MAX_BOARDS {
                (self.answers, self.boards) = Default::default();
            }
            match self.oracle.ask(state) {
                Ok(answer) => {
                    self.boards += 1 + state.earlier().len() + answer.moves.len();
                    self.answers.insert(state.clone(), answer);
                }
                Err(Fault { line, cause, .. }) => {
                    self.fault = Some(Fault::new(line, format!("{cause} (at {state})")))
                }
            }
        }
        self.answers.get(state).filter(|_| self.fault.is_none())
    }
}

impl<O: Oracle> Interpreter for Shared<O> {
    fn verdict(&self, state: &State) -> Option<Outcome> {
        self.lock().answer(state)?.outcome
    }

    fn moves(&self, state: &State) -> Vec<Board> {
        self.lock().answer(state).map(|answer| answer.moves.clone()).unwrap_or_default()
    }

    fn remembers(&self) -> bool {
        self.lock().oracle.remembers()
    }

    fn fault(&self) -> Option<Fault> {
        self.lock().fault.clone()
    }
}
