//! A game as it was recorded.

use std::fmt;

use kibitz_board::{Board, Outcome, Player, Position, Square, Symmetry};

use crate::log;

/// A recorded game.
#[derive(Debug, Clone, PartialEq)]
pub struct Transcript {
    /// Before the first move.
    pub start: Position,
    /// The moves.
    pub turns: Vec<Turn>,
    /// What the rules say of the last board.
    pub outcome: Option<Outcome>,
    /// The squares on which the game's last frame differs from its last board.
    pub unexplained: Vec<Square>,
    /// Whether frames were left out because the pieces were being moved about.
    pub ends_before_counting: bool,
    /// How many frames came before the first of this game.
    pub first_frame: usize,
    /// And before the last in which something happened.
    pub last_frame: usize,
    /// What turns the board in the frames into this one.
    pub view: Symmetry,
}

/// One move.
#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    /// Who made it.
    pub player: Player,
    /// A square that it filled; none for a pass.
    pub square: Option<Square>,
    /// The board after it.
    pub board: Board,
    /// The name of the frame by which it was made.
    pub frame: String,
    /// How many frames came before that one.
    pub frame_number: usize,
    /// Why a person should check it.
    pub doubt: Option<Doubt>,
    /// Whether a person has.
    pub is_told: bool,
}

impl Turn {
    /// For the record, if it is in doubt.
    pub fn comment(&self) -> Option<String> {
        Some(format!("Doubtful: {}. See {}.", self.doubt?, self.frame))
    }

    /// One that comes from a record, and not from a picture.
    pub fn known(player: Player, square: Option<Square>, board: Board) -> Self {
        Self {
            player,
            square,
            board,
            frame: String::new(),
            frame_number: 0,
            doubt: None,
            is_told: false,
        }
    }
}

/// A reason to check a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// It is there to keep the players in turn, or to explain a capture.
    Unseen,
    /// Another move, or another order, fits almost as well.
    Rival,
    /// Its piece was not captured, yet is not in the last frame.
    Gone,
    /// It seems to have been made in place of another.
    TakenBack,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unseen => "no picture shows this move; the next one implies it",
            Self::Rival => "another move or another order fits the pictures almost as well",
            Self::Gone => "the last pictures no longer show this move",
            Self::TakenBack => "a move seems to have been taken back before this one",
        })
    }
}

impl Transcript {
    /// With no move yet.
    pub fn at(start: Position) -> Self {
        let (turns, unexplained, view) = Default::default();
        Self {
            start,
            turns,
            outcome: None,
            unexplained,
            ends_before_counting: false,
            first_frame: 0,
            last_frame: 0,
            view,
        }
    }

    /// The game on a line of a game log, if it has a board.
    pub fn from_log(record: &log::Record) -> Option<Self> {
        let turn = |(before, &board): (Position, &Board)| Turn::known(before.to_move, None, board);
        let turns = record.positions().zip(record.boards.iter().skip(1)).map(turn).collect();
        Some(Self { turns, outcome: record.outcome, ..Self::at(record.positions().next()?) })
    }

    /// The position after the last move.
    pub fn end(&self) -> Position {
        let after = |turn: &Turn| Position { board: turn.board, to_move: turn.player.opponent() };
        self.turns.last().map_or(self.start, after)
    }

    /// Whether it is the game `earlier`, with or without more moves.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.start == earlier.start && self.turns.starts_with(&earlier.turns)
    }

    /// The board at the start, and after each move.
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        [self.start.board].into_iter().chain(self.turns.iter().map(|turn| turn.board))
    }

    /// As a line of a game log, which `kibitz learn` reads.
    pub fn to_log(&self) -> log::Record {
        log::Record {
            first: self.start.to_move,
            boards: self.boards().collect(),
            outcome: self.outcome,
        }
    }

    /// For Go: black stones that were put down in a row before any white one are a handicap, and a
    /// game that White begins has no pass before that.
    pub fn with_handicap(mut self) -> Self {
        let is_black = |turn: &&Turn| turn.board.count(Player::O) == 0;
        let opening = self.turns.iter().take_while(is_black).count();
        if opening > 0 && self.turns[opening - 1].board.count(Player::X) != 1 {
            self.start = Position { board: self.turns[opening - 1].board, to_move: Player::O };
            self.turns.drain(..opening);
        }
        self
    }
}
