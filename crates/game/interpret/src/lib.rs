//! Rules files in any language, and the interpreters that run those which kibitz cannot read into its own.
//!
//! Prolog runs in SWI-Prolog and Scheme in GNU Guile, each in its own sandbox. GDL is translated to
//! Prolog that can do nothing but reason.
//!
//! ```
//! use kibitz_board::Game;
//! use kibitz_interpret::Language;
//!
//! let loaded = Language::Prolog.load(
//!     "initial_board([[none, none]], player_x).
//!      legal_move(P, [Row], [Next]) :- owns(P, Piece), select(none, Row, Piece, Next).",
//! )?;
//! assert!(loaded.rules.is_none());
//! assert_eq!(loaded.game.moves(&loaded.game.initial()).len(), 2);
//! # Ok::<(), kibitz_files::Fault>(())
//! ```

mod gdl;
mod language;
mod memory;
mod process;
mod program;
mod ties;

pub use language::{Language, Loaded};
pub use ties::Ties;
