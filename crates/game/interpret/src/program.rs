//! A person's own Prolog or Scheme.
//!
//! Both servers begin with the initial position, as `ok x xxx/.../ooo`. To a position in that form they
//! answer with its outcome or `none`, and the next boards.

use kibitz_board::{Board, Outcome, Player, Position};
use kibitz_files::Fault;
use kibitz_languages::{prolog, scheme};
use kibitz_rules::BoardGame;

use crate::memory::{self, Answer, Oracle};
use crate::process::{GUILE, Process, SWIPL};

pub(crate) fn prolog(text: &str) -> Result<BoardGame, Fault> {
    let server = concat!(include_str!("answering.pl"), include_str!("server.pl"));
    game(SWIPL.start(&[
        ("server.pl", server),
        ("rules", text),
        ("background", prolog::BACKGROUND),
    ])?)
}

pub(crate) fn scheme(text: &str) -> Result<BoardGame, Fault> {
    game(GUILE.start(&[
        ("server.scm", include_str!("server.scm")),
        ("rules", text),
        ("preamble", scheme::PREAMBLE),
    ])?)
}

fn game(mut process: Process) -> Result<BoardGame, Fault> {
    let start = process.answer()?;
    let (side, board) = start.split_once(' ').unwrap_or((&start, ""));
    let to_move = Player::try_from(side.to_owned()).map_err(|cause| Fault::new(None, cause))?;
    let board =
        board.parse().map_err(|error| Fault::new(None, format!("the initial board: {error}")))?;
    memory::game(Position { board, to_move }, process)
}

impl Oracle for Process {
    fn ask(&mut self, Position { board, to_move }: &Position) -> Result<Answer, Fault> {
        let answer = Process::ask(self, &format!("{to_move} {board}"))?;
        let mut words = answer.split(' ');
        let outcome = words.next().and_then(|word| Outcome::try_from(word.to_owned()).ok());
        let next = |word: &str| {
            let next = word.parse::<Board>().ok().filter(|next| next.size() == board.size());
            next.ok_or_else(|| {
                Fault::new(
                    None,
                    format!("a move leads to \"{word:.80}\", which is no {} board", board.size()),
                )
            })
        };
        Ok(Answer { outcome, moves: words.map(next).collect::<Result<_, _>>()? })
    }
}
