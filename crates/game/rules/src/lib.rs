//! Boards, games, and their rules in Prolog, English, Scheme and GDL.
//!
//! Rules have one typed [`form`]. Each language reads into it or prints from it, and it compiles
//! to a [`BoardGame`].
//!
//! ```
//! use kibitz_rules::{BoardGame, Game, english, prolog};
//!
//! let file = prolog::read(
//!     "initial_board([[none, none], [none, none]], player_x).
//!      legal_move(P, B, Next) :- vacant(B, To), put_piece(P, To, B, Next).
//!      outcome(_, B, Outcome) :- line(P, B, 2, diagonal), owns_outcome(P, Outcome).",
//! )?;
//! let game = BoardGame::compile(&file.rules)?;
//! assert_eq!(game.moves(&game.initial()).len(), 4);
//! assert!(english::print(&file.rules)?.contains("every square in some diagonal"));
//! # Ok::<(), kibitz_rules::Fault>(())
//! ```

mod board;
mod board_game;
mod compile;
pub mod english;
mod fault;
pub mod form;
mod game;
pub mod gdl;
pub mod log;
mod outcome;
mod plain;
mod player;
mod position;
pub mod prolog;
pub mod scheme;
pub mod sexp;
mod square;
mod text;

pub use board::{Board, BoardError, Piece};
pub use board_game::{BoardGame, Engine, Interpreter};
pub use compile::{Packed, PackedGame, Probe, shadowed_endings};
pub use fault::{Fault, in_plain_words};
pub use game::Game;
pub use outcome::Outcome;
pub use player::Player;
pub use position::Position;
pub use square::{Size, Square};
pub use text::{MAX_TEXT_MIB, Version, read_text, rules_text, without_bom};
