//! Rules as Prolog: one file that SWI-Prolog runs, with the rules first and the background below.

mod background;
mod lexer;
mod parser;
mod print;
mod read;

pub(crate) use background::uses_facing;
pub use print::print;
pub(crate) use read::literals;
pub use read::{File, read};

/// The fact that says which way is forward.
const X_FACES: &str = "x_faces";
