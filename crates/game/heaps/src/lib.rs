//! Winning strategies for heap games, after Muggleton and Xu, *Can ILP Learn Complete and Correct Game
//! Strategies?*
//!
//! A position is a list of numbers. It is a P-position if the player who has just moved wins, and
//! otherwise an N-position. A [`Formula`] for the P-positions is all that it takes to play perfectly.
//!
//! ```
//! use kibitz_heaps::{HeapGame, Kind, learn};
//!
//! let nim = HeapGame { kind: Kind::Nim, is_misere: false };
//! let formula = learn(&nim.examples(26, 1))?.formula;
//! assert_eq!(formula.to_string(), "xor(h) = 0");
//! assert!(nim.check(&formula, Kind::Nim.extent()).is_ok());
//! # Ok::<(), kibitz_heaps::Unlearned>(())
//! ```

mod bank;
mod cases;
pub mod curves;
pub mod examples;
mod formula;
mod game;
mod judge;
mod learner;
mod mislabelled;
mod parse;
pub mod prolog;
mod strategy;
mod truth;

pub use examples::Example;
pub use formula::Formula;
pub use game::{Extent, HeapGame, Kind};
pub use learner::{Learned, Rival, Unlearned, learn};
pub use mislabelled::learn_despite_slips;
pub use strategy::Strategy;
pub use truth::Breach;

/// The most numbers in a position.
pub const MAX_LENGTH: usize = 64;

/// A position for a message, such as `3 4 7`.
pub fn spell(position: &[u32]) -> String {
    Vec::from_iter(position.iter().map(u32::to_string)).join(" ")
}
