//! Rules as Prolog: one file that SWI-Prolog runs, with the rules first and the background below.

mod background;
mod clauses;
mod print;
mod read;
mod ties;

pub(crate) use background::uses_facing;
pub(crate) use clauses::literals;
pub(crate) use print::helpers;
pub use print::{clause, print};
pub use read::{File, read, read_helpers};

/// Every predicate of the background, in Prolog.
pub const BACKGROUND: &str = include_str!("background.pl");

/// The fact that says which way is forward.
const X_FACES: &str = "x_faces";
