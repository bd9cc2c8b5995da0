//! Rules as Scheme: one file that GNU Guile runs, with the rules first and the background below.

mod print;
mod read;

use std::sync::LazyLock;

pub use print::print;
pub use read::read;

use kibitz_rules::form::{Predicate, Type, Value};

use crate::plain::{Dialect, Library};
use crate::sexp::Sexp;

/// The macro that the rules are written in, which must come before them.
pub const PREAMBLE: &str = include_str!("preamble.scm");
/// Every procedure of the background.
const BACKGROUND: &str = include_str!("background.scm");

static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::new(BACKGROUND));

struct Scheme;

impl Dialect for Scheme {
    fn variable(name: &str) -> Sexp {
        Sexp::word(name)
    }

    fn constant(value: Value) -> Sexp {
        let quoted = match value {
            Value::Number(number) => return Sexp::word(number),
            Value::Square(square) => Sexp::List([square.row, square.col].map(Sexp::word).into()),
            Value::Player(player) => Sexp::word(player),
            other => Sexp::word(other.to_string().replace('_', "-")),
        };
        Sexp::call("quote", [quoted])
    }
}

fn procedure(predicate: &Predicate) -> String {
    let mark = if predicate.is_action() || predicate.is_sequel() { "" } else { "?" };
    predicate.name().replace('_', "-") + mark
}

/// Where among its arguments a procedure has the board. That of an action is its last.
fn board_place(predicate: &Predicate) -> Option<usize> {
    predicate.types().iter().position(|&kind| kind == Type::Board)
}
