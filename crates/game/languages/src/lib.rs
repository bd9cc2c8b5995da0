//! Rules in English, Prolog, Scheme and GDL. Each language is read into the rule language of
//! [`kibitz_rules`], and printed from it.
//!
//! ```
//! use kibitz_languages::{clauses, english};
//!
//! let file = clauses::read(
//!     "initial_board([[none, none], [none, none]], player_x).
//!      legal_move(P, B, Next) :- vacant(B, To), put_piece(P, To, B, Next).
//!      outcome(_, B, Outcome) :- line(P, B, 2, diagonal), owns_outcome(P, Outcome).",
//! )?;
//! assert!(file.rules.to_string().contains("win(line(yours, 2, diagonally))."));
//! assert_eq!(english::read(&english::print(&file.rules)?), Ok(file.rules));
//! # Ok::<(), kibitz_files::Fault>(())
//! ```

pub mod clauses;
pub mod english;
pub mod gdl;
pub mod programs;
pub mod prolog;
mod prolog_syntax;
pub mod scheme;
pub mod sexp;
