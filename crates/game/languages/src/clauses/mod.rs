//! Rules as Prolog clauses over a background of typed predicates, as `docs/clauses.md` describes them.
//!
//! A clause is checked against its predicates' types, and solved for every variable that is no square or
//! board. Each solution becomes a term of the rule language, in which the squares are marks.

mod background;
mod clause;
mod english;
mod helper;
mod predicate;
mod program;
mod read;
mod relation;
mod solve;
mod spelt;
mod translate;
mod value;

pub use self::english::read_english;
pub use self::helper::Helper;
pub use self::read::{File, read, read_helpers};
pub use self::spelt::{from_gdl, from_scheme};
pub use self::translate::merge::merge_alike;

/// Every predicate of the background, in Prolog.
pub const BACKGROUND: &str = include_str!("background.pl");

/// The fact that says which way is forward.
const X_FACES: &str = "x_faces";
