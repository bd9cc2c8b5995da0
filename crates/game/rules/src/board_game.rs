use std::fmt::Debug;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kibitz_board::{Board, Game, Outcome, Piece, Player, Position, Size, Square};
use kibitz_files::Fault;

use crate::language::Term;
use crate::{Evaluator, Rules, Setting, State};

/// A game on a board, from compiled [`Rules`] or an [`Interpreter`]. A move is the board that it
/// leads to.
#[derive(Debug, Clone)]
pub struct BoardGame {
    setting: Arc<Setting>,
    engine: Engine,
}

/// What runs a [`BoardGame`].
#[derive(Debug, Clone)]
enum Engine {
    /// For [`Rules`].
    Compiled(Arc<Compiled>),
    /// For a person's own program.
    Interpreted(Arc<dyn Interpreter>),
}

/// An [`Evaluator`] that threads can share.
#[derive(Debug)]
struct Compiled(Mutex<Evaluator>);

impl Compiled {
    fn lock(&self) -> MutexGuard<'_, Evaluator> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs a person's own program.
pub trait Interpreter: Debug + Send + Sync {
    /// The outcome that the program names, if any.
    fn verdict(&self, state: &State) -> Option<Outcome>;

    /// The next boards.
    fn moves(&self, state: &State) -> Vec<Board>;

    /// Whether the program asks for [`State::earlier`]. If so, no two ways to a position merge.
    fn remembers(&self) -> bool;

    /// Why the program has failed. From then on it names no outcome and no move.
    fn fault(&self) -> Option<Fault>;
}

impl BoardGame {
    /// Compiles `rules`.
    pub fn new(rules: &Rules) -> Result<Self, Fault> {
        let hands = rules.setting.hands.iter().map(|&(piece, _)| in_hand(&rules.setting, piece));
        let evaluator = Evaluator::asking(rules, hands.collect::<Result<_, _>>()?)?;
        Ok(Self {
            setting: rules.setting.clone().into(),
            engine: Engine::Compiled(Arc::new(Compiled(evaluator.into()))),
        })
    }

    /// The game that `interpreter` runs.
    pub fn interpreted(setting: Setting, interpreter: impl Interpreter + 'static) -> Self {
        Self { setting: setting.into(), engine: Engine::Interpreted(Arc::new(interpreter)) }
    }

    /// Its compiled rules, on which a search is fastest, unless an [`Interpreter`] runs it.
    pub fn evaluator(&self) -> Option<Evaluator> {
        self.compiled().map(|evaluator| evaluator.clone())
    }

    fn compiled(&self) -> Option<MutexGuard<'_, Evaluator>> {
        if let Engine::Compiled(compiled) = &self.engine { Some(compiled.lock()) } else { None }
    }

    /// Fails if its [`Interpreter`] has, or if a position was past the evaluator's limits. Call it before
    /// trusting what the game has said.
    pub fn check(&self) -> Result<(), Fault> {
        match &self.engine {
            Engine::Interpreted(interpreter) => interpreter.fault().map_or(Ok(()), Err),
            Engine::Compiled(compiled) => compiled.lock().fault().map_or(Ok(()), Err),
        }
    }

    /// Its board, its pieces and its start.
    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// The size of the game's board. Positions of another size have no meaning in it.
    pub fn size(&self) -> Size {
        self.setting.size()
    }

    /// The state of a position whose history is not known.
    pub fn state(&self, position: Position) -> State {
        let evaluator = self.compiled().filter(|evaluator| evaluator.remembers());
        State::new(position, evaluator.map(|evaluator| evaluator.state(&position)))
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

    /// How many of `piece` are in hand.
    pub fn hand(&self, state: &State, piece: Piece) -> i32 {
        let place = self.setting.hands.iter().position(|&(own, _)| own == piece);
        let left = |(evaluator, place): (MutexGuard<Evaluator>, usize)| {
            evaluator.answer(&evaluator.pack(state), place)
        };
        self.compiled().zip(place).and_then(left).unwrap_or(0).max(0)
    }

    /// The moves that fill no empty cell but some of `squares`, and perhaps others.
    pub fn moves_on(&self, state: &State, squares: &[Square]) -> Vec<Board> {
        let evaluator = self.compiled().filter(|_| state.board.is_plain());
        let Some(evaluator) = evaluator else { return self.moves(state) };
        evaluator
            .moves_on(&evaluator.pack(state), squares)
            .iter()
            .map(|next| evaluator.board(next))
            .collect()
    }

    /// The outcome of every ending that holds, in order.
    pub fn verdicts(&self, state: &State) -> impl Iterator<Item = Outcome> + use<> {
        let all = match &self.engine {
            Engine::Compiled(compiled) => {
                let evaluator = compiled.lock();
                evaluator.verdicts(&evaluator.pack(state))
            }
            Engine::Interpreted(interpreter) => Vec::from_iter(interpreter.verdict(state)),
        };
        all.into_iter()
    }
}

/// The number of `piece` that are in hand, whoever is asked.
fn in_hand(setting: &Setting, piece: Piece) -> Result<Term, Fault> {
    let kind = Term::Kind(setting.kind_of(piece).map_or("", |kind| &kind.name).into());
    let side = Term::from(piece.owner());
    Term::read(&format!("stock({side}, {kind}) - placed(pieces({side}) & of_kind({kind}))"))
}

impl Game for BoardGame {
    type State = State;
    type Move = Board;

    fn initial(&self) -> State {
        self.state(self.setting.initial)
    }

    fn to_move(&self, state: &State) -> Player {
        state.to_move
    }

    fn moves(&self, state: &State) -> Vec<Board> {
        let mut boards = match &self.engine {
            Engine::Compiled(compiled) => {
                let evaluator = compiled.lock();
                evaluator.boards(&evaluator.pack(state))
            }
            Engine::Interpreted(interpreter) => interpreter.moves(state),
        };
        boards.sort_unstable();
        boards.dedup();
        boards
    }

    /// It takes any board of the game, whether or not a legal move leads there.
    fn play(&self, state: &State, board: &Board) -> State {
        let past = state.past.as_ref().and_then(|past| Some(self.compiled()?.follow(past, board)));
        let mut next =
            State::new(Position { board: *board, to_move: state.to_move.opponent() }, past);
        if matches!(&self.engine, Engine::Interpreted(interpreter) if interpreter.remembers()) {
            next.earlier = [&state.earlier[..], &[state.board.into()]].concat();
        }
        next
    }

    fn outcome(&self, state: &State) -> Option<Outcome> {
        match &self.engine {
            Engine::Compiled(compiled) => {
                let evaluator = compiled.lock();
                evaluator.outcome(&evaluator.pack(state))
            }
            Engine::Interpreted(interpreter) => interpreter
                .verdict(state)
                .or_else(|| interpreter.moves(state).is_empty().then_some(Outcome::Draw)),
        }
    }
}
