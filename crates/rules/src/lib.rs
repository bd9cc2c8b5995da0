//! Boards, games, and their rules in Prolog and English.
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
mod compile;
pub mod english;
mod fault;
pub mod form;
mod game;
pub mod log;
mod outcome;
mod player;
mod position;
pub mod prolog;
mod square;

pub use board::{Board, BoardError, Piece};
pub use compile::{BoardGame, Probe};
pub use fault::Fault;
pub use game::Game;
pub use outcome::Outcome;
pub use player::Player;
pub use position::Position;
pub use square::{Size, Square};

/// `text` without the byte order mark that Windows editors put first.
pub fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}
