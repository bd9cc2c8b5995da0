//! Playing any game well. [`Practice`] learns an [`Evaluation`] by self-play, a [`Searcher`] looks ahead
//! with it, and a [`Thinker`] chooses between that, tree search and solving.
//!
//! ```
//! use kibitz_board::{Game, Player};
//! use kibitz_engine::thinker;
//! use kibitz_play::{Budget, Value};
//! use kibitz_rules::BoardGame;
//!
//! let game = BoardGame::new(&kibitz_games::find("hexapawn").unwrap().rules())?;
//! let analysis = thinker(&game).analyse(&game.initial(), Budget::steps(10_000));
//! assert_eq!(analysis.value, Some(Value::Win(Player::O, 6)));
//! # Ok::<(), kibitz_files::Fault>(())
//! ```

mod evaluation;
mod form;
mod mcts;
mod practice;
mod profile;
mod search;
mod thinker;

pub use evaluation::{Evaluation, Style};
pub use practice::Practice;
pub use search::{Limits, Line, Score, Searcher};
pub use thinker::{Advice, Analysis, Extent, Method, Thinker, thinker};

/// How many threads a search or a practice uses, when it is limited by time.
pub const CORES: usize = 2;

/// A game that drags on is left after so many turns, as a draw. That is room for the largest board to fill.
const LONGEST: usize = 500;

/// What a thread has given. Its panic goes on in this one.
fn joined<T>(thread: std::thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
