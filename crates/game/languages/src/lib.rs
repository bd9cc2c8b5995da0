//! Rules in English, Prolog, Scheme and GDL. Each language is read into the typed form of
//! [`kibitz_rules`], and printed from it.
//!
//! ```
//! use kibitz_board::Game;
//! use kibitz_languages::{english, prolog};
//! use kibitz_rules::BoardGame;
//!
//! let file = prolog::read(
//!     "initial_board([[none, none], [none, none]], player_x).
//!      legal_move(P, B, Next) :- vacant(B, To), put_piece(P, To, B, Next).
//!      outcome(_, B, Outcome) :- line(P, B, 2, diagonal), owns_outcome(P, Outcome).",
//! )?;
//! let game = BoardGame::compile(&file.rules)?;
//! assert_eq!(game.moves(&game.initial()).len(), 4);
//! assert!(english::print(&file.rules)?.contains("every square in some diagonal"));
//! # Ok::<(), kibitz_files::Fault>(())
//! ```

pub mod clauses;
pub mod english;
pub mod gdl;
pub mod next;
mod plain;
pub mod prolog;
mod prolog_syntax;
pub mod scheme;
pub mod sexp;
