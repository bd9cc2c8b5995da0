//! A person's own Prolog or Scheme.
//!
//! Both servers begin with the initial position, the letters of x, o and neither, and whether the program
//! `remembers` or `forgets`: `ok x xxx/.../ooo x/o/ forgets`. A question is a side, a board and any earlier
//! boards. The answer is the outcome or `none`, and the next boards.

use std::fmt::Display;

use kibitz_board::{Board, Legend, Outcome, Player, Position};
use kibitz_files::Fault;
use kibitz_languages::clauses;
use kibitz_rules::{BoardGame, Setting, State};

use crate::memory::{self, Answer, Oracle};
use crate::process::{GUILE, Process, SWIPL};

pub(crate) fn prolog(text: &str) -> Result<BoardGame, Fault> {
    let server = concat!(include_str!("answering.pl"), include_str!("server.pl"));
    game(SWIPL.start(&[
        ("server.pl", server),
        ("rules", text),
        ("background", clauses::BACKGROUND),
    ])?)
}

pub(crate) fn scheme(text: &str) -> Result<BoardGame, Fault> {
    game(GUILE.start(&[
        ("server.scm", include_str!("server.scm")),
        ("rules", text),
        ("preamble", include_str!("preamble.scm")),
    ])?)
}

#[derive(Debug)]
struct Program {
    process: Process,
    legend: Legend,
    remembers: bool,
}

fn game(mut process: Process) -> Result<BoardGame, Fault> {
    let start = process.answer()?;
    let fault = |what: &str, cause: &dyn Display| Fault::new(None, format!("{what}: {cause}"));
    let [side, board, letters, past] = Vec::from_iter(start.split(' '))[..] else {
        return Err(fault("the initial board", &"it is not a list of rows of pieces"));
    };
    let to_move = Player::try_from(side.to_owned()).map_err(|cause| Fault::new(None, cause))?;
    let legend = match Vec::from_iter(letters.splitn(3, '/'))[..] {
        [x, o, neither] if letters != "//" => Legend::new(x, o, neither),
        _ => return Err(fault("the pieces", &"none is declared")),
    };
    let legend = legend.map_err(|error| fault("the pieces", &error))?;
    let board = legend.read(board).map_err(|error| fault("the initial board", &error))?;
    let setting = Setting::with_pieces(Position { board, to_move }, legend.pieces());
    memory::game(setting, Program { process, legend, remembers: past == "remembers" })
}

impl Program {
    /// The board that `text` spells, which must have the same cells as `before`.
    fn next_board(&self, text: &str, before: &Board) -> Result<Board, Fault> {
        let cause = match self.legend.read(text).ok().filter(|next| next.size() == before.size()) {
            Some(next) if next.hole_difference(before).is_none() => return Ok(next),
            Some(_) => "has other holes".into(),
            None => format!("is no {} board", before.size()),
        };
        Err(Fault::new(None, format!("a move leads to \"{text:.80}\", which {cause}")))
    }
}

impl Oracle for Program {
    fn ask(&mut self, state: &State) -> Result<Answer, Fault> {
        let earlier = String::from_iter(state.earlier().map(|board| format!(" {board}")));
        let answer = self.process.ask(&format!("{} {}{earlier}", state.to_move, state.board))?;
        let mut words = answer.split(' ');
        let outcome = words.next().and_then(|word| Outcome::try_from(word.to_owned()).ok());
        let moves = words.map(|word| self.next_board(word, &state.board));
        Ok(Answer { outcome, moves: moves.collect::<Result<_, _>>()? })
    }

    fn remembers(&self) -> bool {
        self.remembers
    }
}
