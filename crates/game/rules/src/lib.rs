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

mod bits;
mod board_game;
mod compile;
mod evaluator;
pub mod form;
mod graph;
pub mod language;
mod layout;
mod lower;
mod machine;
mod question;
mod recordable;
mod rules;
mod setting;
mod shadow;
mod state;

pub use board_game::{BoardGame, Engine, Interpreter};
pub use compile::{PackedGame, Probe, shadowed_endings};
pub use evaluator::Evaluator;
pub use machine::Packed;
pub use question::Question;
pub use rules::Rules;
pub use setting::{Facing, Kind, Lattice, Notation, Setting, Way};
pub use shadow::shadowed_rules;
pub use state::State;
