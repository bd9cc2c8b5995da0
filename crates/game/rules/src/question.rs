//! Any fact, asked of any board.

use std::sync::{Mutex, PoisonError};

use kibitz_board::{Board, Player, Position, Square};
use kibitz_files::Fault;

use crate::language::Term;
use crate::{Evaluator, Rules};

/// A compiled fact.
///
/// ```
/// use kibitz_board::{Player, Square};
/// use kibitz_rules::{Question, Rules, language::Term};
///
/// let rules = kibitz_games::find("tictactoe").unwrap().rules();
/// let question = Question::new(&rules, &Term::read("some(it & next_to(yours))")?, &["it"])?;
/// let board = "x../.../..o".parse()?;
/// assert!(question.holds(Player::X, &board, &[Square { row: 0, col: 1 }]));
/// assert!(!question.holds(Player::O, &board, &[Square { row: 0, col: 1 }]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Question(Mutex<Evaluator>);

impl Question {
    /// `fact` in the game of `rules`. It can read the `marks`.
    pub fn new(rules: &Rules, fact: &Term, marks: &[&str]) -> Result<Self, Fault> {
        Evaluator::asking(rules, std::slice::from_ref(fact), marks)
            .map(|evaluator| Self(evaluator.into()))
    }

    /// Whether it holds when `you` are to move on `board`, and each mark is on one of `squares`.
    pub fn holds(&self, you: Player, board: &Board, squares: &[Square]) -> bool {
        let evaluator = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let state = evaluator.state(&Position { board: *board, to_move: you });
        evaluator.answers(&state, squares).iter().any(|answer| !answer.is_empty())
    }
}
