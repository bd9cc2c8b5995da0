//! The rule language and its evaluator.
//!
//! [`Rules`] are terms of one [`language`]. They compile to a [`BoardGame`] that works on bit sets.
//!
//! ```
//! use kibitz_board::Game;
//! use kibitz_rules::{BoardGame, Rules};
//!
//! let text = r#"diagram("xo../..../..../...."). may(place(any_kind, empty))."#;
//! let rules = Rules::read(text, None).unwrap();
//! let game = BoardGame::new(&rules)?;
//! assert_eq!(game.moves(&game.initial()).len(), 14);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod board_game;
mod changes;
mod evaluator;
mod graph;
pub mod language;
mod layout;
mod lower;
mod machine;
mod probe;
mod recordable;
mod rules;
mod setting;
mod shadow;
mod state;

pub use board_game::{BoardGame, Interpreter};
pub use changes::{Change, Listing, MoveList};
pub use evaluator::Evaluator;
pub use machine::{Packed, with_deep_stack};
pub use probe::{Probe, Query, Stage};
pub use rules::Rules;
pub use setting::{Curve, Facing, Heading, Kind, Lattice, Notation, Setting, Way};
pub use shadow::shadowed_rules;
pub use state::State;
