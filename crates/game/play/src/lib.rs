//! Playing and exploring any game: at random, by search, or perfectly.
//!
//! ```
//! use kibitz_board::{Game, Player};
//! use kibitz_play::{thinker, Budget, Value};
//! use kibitz_rules::BoardGame;
//!
//! let game = BoardGame::new(&kibitz_games::find("hexapawn").unwrap().rules())?;
//! let analysis = thinker(&game).analyse(&game.initial(), Budget::steps(10_000));
//! assert_eq!(analysis.value, Some(Value::Win(Player::O, 6)));
//! # Ok::<(), kibitz_files::Fault>(())
//! ```

mod alpha_beta;
mod budget;
mod compare;
mod explore;
mod guess;
mod mcts;
mod notation;
mod perft;
mod random;
mod selfplay;
mod solution;
mod thinker;
mod value;
mod visible;

pub use alpha_beta::{AlphaBeta, Findings};
pub use budget::{Budget, Meter};
pub use compare::{Comparison, StatePair, compare, compare_with_history, disagreement};
pub use explore::{Reachable, breadth_first, is_legal, reachable};
pub use mcts::mcts;
pub use notation::{Click, MoveNotation, clicks, square_name};
pub use perft::perft;
pub use random::{PLY_LIMIT, fresh_move, playout, random_move, random_states};
pub use selfplay::{Selfplay, random_game, random_games};
pub use solution::Solution;
pub use thinker::{Advice, Analysis, Extent, Method, Thinker, thinker};
pub use value::Value;
pub use visible::invisible;
