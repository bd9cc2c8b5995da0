//! What the learner gives back. Games are counted from 1, and turns from 0.

use std::fmt;

use kibitz_board::{Board, Outcome, Position};
use kibitz_files::Fault;
use kibitz_records::{Answer, Asked, Reply};
use kibitz_rules::{Rules, Setting};

/// Rules, and how far to trust them.
#[derive(Debug, Clone)]
pub struct Learned {
    /// The rules.
    pub rules: Rules,
    /// For each of [`Rules::rules`], how many moves or outcomes it explains. A rule that only limits
    /// moves, or adds to them, explains none.
    pub support: Vec<usize>,
    /// The boards that were probably misread.
    pub doubts: Vec<Doubt>,
    /// What neither the rules nor a misreading explains.
    pub unexplained: Vec<Unexplained>,
    /// What the games leave open.
    pub questions: Vec<Question>,
    /// Whether the search was cut short by its time limit.
    pub timed_out: bool,
}

/// A board that was probably misread.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Doubt {
    /// Its game.
    pub game: usize,
    /// Its index in the game.
    pub turn: usize,
    /// The board as it was seen.
    pub seen: Board,
    /// The board as it probably was.
    pub meant: Board,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares =
            Vec::from_iter(self.seen.differences(&self.meant).iter().map(ToString::to_string));
        write!(
            f,
            "game {}, turn {}: {} is probably misread at {}",
            self.game,
            self.turn,
            self.seen,
            squares.join(", ")
        )
    }
}

/// Something in a game that the rules do not explain.
#[derive(Debug, Clone, PartialEq, Eq)]
#[expect(missing_docs, reason = "each case has its message")]
pub enum Unexplained {
    Start {
        game: usize,
        position: Position,
    },
    /// It starts otherwise and is played otherwise, so nothing is learned from it.
    OtherGame {
        game: usize,
        position: Position,
    },
    Move {
        game: usize,
        turn: usize,
        position: Position,
        next: Board,
    },
    /// `outcome` is what was seen; `None` if the game went on.
    Ending {
        game: usize,
        turn: usize,
        position: Position,
        outcome: Option<Outcome>,
    },
    /// So many games have an outcome where by the rules they go on.
    Resigned {
        games: usize,
    },
    /// The rules say otherwise than a teacher has. Answers are counted from 1.
    Answer {
        number: usize,
        answer: Answer,
    },
}

impl fmt::Display for Unexplained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start { game, position } => write!(f, "game {game}: it starts from {position}"),
            Self::OtherGame { game, position } => {
                write!(f, "game {game}: it starts from {position}, and is left out as another game")
            }
            Self::Move { game, turn, position: Position { board, to_move }, next } => {
                write!(f, "game {game}, turn {turn}: {to_move} goes from {board} to {next}")
            }
            Self::Ending { game, turn, position, outcome: Some(outcome) } => {
                write!(f, "game {game}, turn {turn}: the outcome is {outcome} at {position}")
            }
            Self::Ending { game, turn, position, outcome: None } => {
                write!(f, "game {game}, turn {turn}: the game goes on at {position}")
            }
            Self::Resigned { games } => write!(
                f,
                "{games} games end by no rule, so they are taken as resigned, lost on time or agreed"
            ),
            Self::Answer { number, answer: Answer { asked, reply } } => {
                let Asked { first, boards } = asked.last_turn();
                let turn = format!("{first} go from {} to {}", boards[0], boards[1]);
                write!(f, "answer {number}: ")?;
                match reply {
                    Reply::Refused => write!(f, "it does not let {turn}"),
                    Reply::Ends(outcome) => {
                        write!(f, "it lets {turn}, and the outcome is {outcome}")
                    }
                    Reply::GoesOn => write!(f, "it lets {turn}, and the game goes on"),
                    _ => write!(f, "it lets {turn}"),
                }
            }
        }
    }
}

/// A turn about which the learned rules and others as good would differ.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    /// A game from the start, which ends with that turn.
    pub asked: Asked,
    /// What is in doubt.
    pub about: About,
    /// The position before the turn, or after it if the question is about the end.
    pub position: Position,
    /// The question about that position, in English.
    pub text: String,
    /// The index of the last board that is known to come about by legal turns.
    pub(crate) known: usize,
    /// Whether all of `asked` is to be played, from a position that is set up.
    pub(crate) is_trial: bool,
}

/// What a [`Question`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum About {
    /// Whether the turn is legal.
    Move,
    /// Whether the game is over after it.
    End,
}

impl Question {
    /// It, with what a teacher has said.
    pub fn answered(&self, reply: Reply) -> Answer {
        Answer { asked: self.asked.clone(), reply }
    }

    /// What to play on a real board, from a position that is set up: its turn, or all of a trial.
    pub fn played(&self) -> Asked {
        if self.is_trial { self.asked.clone() } else { self.asked.last_turn() }
    }

    /// The boards before and after its turn.
    pub fn turn(&self) -> [Board; 2] {
        [2, 1].map(|back| self.asked.boards[self.asked.boards.len() - back])
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}  {}", self.position.board, self.text)
    }
}

/// Why no rules were learned.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each case has its message")]
pub enum Error {
    #[error("no game shows a move")]
    NoMoves,
    #[error("game {game} has boards of another size than the first game")]
    MixedSizes { game: usize },
    #[error("game {game} has boards with other holes than the first game")]
    MixedHoles { game: usize },
    #[error("the games have {0} kinds of piece, and the limit is {max}", max = Setting::MAX_KINDS)]
    TooManyKinds(usize),
    #[error("the letter {0} stands for one side's piece in one game, and for another's in another")]
    MixedLetters(char),
    #[error("there are {0} boards, and the limit is {max}", max = kibitz_records::log::MAX_BOARDS)]
    TooManyBoards(usize),
    #[error("there is no idea, operator or predicate called {0}")]
    NoSuchIdea(String),
    #[error(
        "the lattice {0:.40} is unknown: expected squares, points, hexagons or hexagons leaning left"
    )]
    NoSuchLattice(String),
    #[error("the rules cannot be compiled: {0}")]
    Unplayable(#[from] Fault),
    #[error(
        "no rules that kibitz can state fit: {} of {total} moves stay unexplained, such as {}",
        unexplained.len(),
        Vec::from_iter(unexplained.iter().take(3).map(ToString::to_string)).join("; ")
    )]
    NoFit { total: usize, unexplained: Vec<Unexplained> },
}
