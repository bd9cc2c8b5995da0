//! Rules as GDL, the language of general game playing, in its KIF syntax.

mod print;
mod read;
mod setting;

pub use print::print;
pub use read::read;

use kibitz_rules::form::{Predicate, Rules, Value};

use crate::plain::{Dialect, Library};
use crate::sexp::Sexp;

/// What an action or a sequel is called in a move.
const DEEDS: [(&str, Predicate); 7] = [
    ("put", Predicate::PutPiece),
    ("move", Predicate::MovePiece),
    ("jump", Predicate::JumpPiece),
    ("take", Predicate::TakePiece),
    ("pass", Predicate::Pass),
    ("turn_enclosed", Predicate::TurnEnclosed),
    ("take_enclosed", Predicate::TakeEnclosed),
];

struct Gdl;

impl Dialect for Gdl {
    fn variable(name: &str) -> Sexp {
        Sexp::word(format!("?{name}"))
    }

    fn constant(value: Value) -> Sexp {
        match value {
            Value::Square(square) => Sexp::call("square", [square.row, square.col].map(Sexp::word)),
            Value::Player(player) => Sexp::word(player),
            other => Sexp::word(other),
        }
    }
}

/// The background, with the facts that depend on the board.
fn library(rules: &Rules, endings: usize) -> Library {
    Library::new(&format!("{}\n{}", include_str!("background.kif"), setting::facts(rules, endings)))
}
