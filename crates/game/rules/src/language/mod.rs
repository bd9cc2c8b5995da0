//! Terms, their types and their text; and the library of ideas that are written as terms.

mod expand;
mod lexer;
mod library;
mod operator;
mod parser;
mod print;
mod term;

pub use self::library::Library;
pub use self::operator::{Operator, Type};
pub use self::parser::{Source, Statement};
pub use self::term::{Idea, Phrase, Term};

/// How deep a term may nest as it is written. With its ideas expanded it may be twice as deep.
pub const MAX_DEPTH: usize = 200;
