//! Five in a row: the weighting table of Chiang, Tsai and Jiang, a search that is trained by
//! self-play, and the Gomocup protocol.
//!
//! ```
//! use kibitz_board::{Player, Position};
//! use kibitz_gomoku::{Model, Rule, Searcher};
//! use kibitz_play::Budget;
//!
//! let board = "......./..xxx../......./..oo.../....o../......./.......".parse()?;
//! let mut searcher = Searcher::new(&Model::trained(), Rule::FiveOrMore, 1 << 20);
//! let choice = searcher.choose(&Position { board, to_move: Player::X }, Budget::steps(1000));
//! assert_eq!(choice.unwrap().forced_end, Some(3));
//! # Ok::<(), kibitz_board::BoardError>(())
//! ```

mod cross;
mod field;
mod gomocup;
mod model;
mod point;
mod search;
mod shape;
mod train;
mod weighting;

pub use gomocup::{Method, gomocup};
pub use model::{Model, ModelError};
pub use search::{Choice, Searcher};
pub use shape::Rule;
pub use train::{Round, Training, opening};
pub use weighting::{heaviest, weighting_values};
