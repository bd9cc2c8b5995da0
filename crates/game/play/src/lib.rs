//! Exploring any game: at random, or exactly.
//!
//! ```
//! use kibitz_board::{Game, Player};
//! use kibitz_play::{Budget, Solution, Value};
//! use kibitz_rules::BoardGame;
//!
//! let game = BoardGame::new(&kibitz_games::find("hexapawn").unwrap().rules())?;
//! let solution = Solution::new(&game, &game.initial(), Budget::steps(10_000)).unwrap();
//! assert_eq!(solution.value(&game.initial()), Some(Value::Win(Player::O, 6)));
//! # Ok::<(), kibitz_files::Fault>(())
//! ```

mod budget;
mod compare;
mod explore;
mod notation;
mod perft;
mod piece_set;
mod prover;
mod random;
mod selfplay;
mod solution;
mod value;
mod visible;

pub use budget::{Budget, Meter};
pub use compare::{Comparison, StatePair, compare, compare_with_history, disagreement};
pub use explore::{Reachable, breadth_first, is_legal, reachable};
pub use notation::{Click, MoveNotation, clicks, square_name};
pub use perft::perft;
pub use piece_set::PieceSet;
pub use prover::{Findings, Prover};
pub use random::{PLY_LIMIT, fresh_move, random_move, random_states};
pub use selfplay::{Selfplay, random_game, random_games};
pub use solution::Solution;
pub use value::Value;
pub use visible::{invisible, unrecordable};
