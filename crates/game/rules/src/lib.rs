//! The rule language and its evaluator.
//!
//! Rules have one typed [`form`], which compiles to a [`BoardGame`] that works on bit sets.
//!
//! ```
//! use kibitz_board::Game;
//! use kibitz_rules::BoardGame;
//!
//! let mut rules = kibitz_games::find("tictactoe").unwrap().rules();
//! rules.initial.board = "xo../..../..../....".parse()?;
//! let game = BoardGame::compile(&rules)?;
//! assert_eq!(game.moves(&game.initial()).len(), 14);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board_game;
mod compile;
pub mod form;
pub mod language;
mod recordable;
mod rules;
mod setting;
mod state;

pub use board_game::{BoardGame, Engine, Interpreter};
pub use compile::{Packed, PackedGame, Probe, shadowed_endings};
pub use rules::Rules;
pub use setting::{Facing, Kind, Lattice, Notation, Setting, Way};
pub use state::State;
