//! Many terms, asked of many positions: the evaluator as a learner needs it.

use kibitz_board::{Board, Position};
use kibitz_files::Fault;

use crate::language::Term;
use crate::machine::Program;
use crate::{Evaluator, Packed, Rules};

/// A move, and what to find out after each way to make it.
#[derive(Debug, Clone)]
pub struct Query {
    /// The move. With `pass`, the values are those of the board as it is.
    pub after: Term,
    /// Cells, numbers and facts.
    pub values: Vec<Term>,
}

/// Where in a turn a probe's queries are asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// As it begins.
    Start,
    /// When a part of it has been made. The caller gives the planes, and then the [`Stage::MARKS`].
    Midway,
}

impl Stage {
    /// The marks that the library's moves leave.
    pub const MARKS: [&str; 4] = ["it", "origin", "jumped", "taken"];
}

/// Compiled queries. They share their common parts, so a thousand values cost little more each than one
/// operator does.
///
/// Everything is told in sets of [`Probe::width`] words. Cells have a bit each, row by row. A number is
/// the low half of the first word, and a fact is all cells or none. A board is [`Probe::planes`] sets,
/// of which the first are x's pieces and o's.
///
/// ```
/// use kibitz_rules::{Probe, Query, Stage, language::Term};
///
/// let rules = kibitz_games::find("tictactoe").unwrap().rules();
/// let after = Term::read("place(any_kind, corners & top_row)")?;
/// let query = Query { after, values: vec![Term::read("count(next_to(it))")?] };
/// let mut probe = Probe::new(&rules, &[query], Stage::Start)?;
/// let (state, mut words) = (probe.state(&rules.setting.initial), Vec::new());
/// probe.ask(0, &state, &[], &mut words);
/// assert_eq!(words, [0b001, 0, 3, 0b100, 0, 3]);
/// # Ok::<(), kibitz_files::Fault>(())
/// ```
#[derive(Debug, Clone)]
pub struct Probe(Evaluator);

impl Probe {
    /// `rules` give the board, and the meaning of `any_move` and `turn`.
    pub fn new(rules: &Rules, queries: &[Query], stage: Stage) -> Result<Self, Fault> {
        Evaluator::running(Program::probing(rules, queries, stage), rules).map(Self)
    }

    /// How many words a set takes.
    pub fn width(&self) -> usize {
        self.0.program.width()
    }

    /// How many sets a board takes.
    pub fn planes(&self) -> usize {
        self.0.program.layout.planes.len()
    }

    /// Adds the planes of `board` to `words`. They are the same for all rules with the same pieces.
    pub fn pack(&self, board: &Board, words: &mut Vec<u64>) {
        self.0.program.layout.pack(board, self.width(), words);
    }

    /// The board whose planes `words` begin with.
    pub fn unpack(&self, words: &[u64]) -> Board {
        self.0.program.layout.unpack(words, self.width())
    }

    /// Whether its states have more than a position.
    pub fn remembers(&self) -> bool {
        self.0.remembers()
    }

    /// As [`Evaluator::state`].
    pub fn state(&self, position: &Position) -> Packed {
        self.0.state(position)
    }

    /// The state after a turn that leads to `planes`, whether or not it is legal.
    pub fn follow(&mut self, state: &Packed, planes: &[u64]) -> Packed {
        if !self.remembers() {
            let to_move = state.to_move.opponent();
            return Packed { words: planes.into(), to_move, earlier: None };
        }
        self.0.runner.get_mut().follow(state, planes)
    }

    /// Adds to `words`, for each way to make the move of one query, the planes and then the values.
    /// It adds nothing if the position passes one of the evaluator's limits.
    pub fn ask(&mut self, query: usize, state: &Packed, midway: &[u64], words: &mut Vec<u64>) {
        self.0.runner.get_mut().answers(query, state, midway, words);
    }
}
