//! Boards, squares, players, and the [`Game`] trait. It knows no rules.
//!
//! ```
//! use kibitz_board::{Board, Player, Square};
//!
//! let board: Board = "x../.o./...".parse()?;
//! let corner = Square { row: 2, col: 2 };
//! let next = board.with(corner, Some(Player::X));
//! assert_eq!(next.to_string(), "x../.o./..x");
//! assert_eq!(next.differences(&board), [corner]);
//! # Ok::<(), kibitz_board::BoardError>(())
//! ```

mod board;
mod game;
mod legend;
mod outcome;
mod piece;
mod player;
mod position;
mod recordable;
mod square;
mod symmetry;

pub use board::{Board, BoardError};
pub use game::Game;
pub use legend::Legend;
pub use outcome::Outcome;
pub use piece::{Content, Owner, Piece};
pub use player::Player;
pub use position::Position;
pub use recordable::Recordable;
pub use square::{Size, Square};
pub use symmetry::Symmetry;
