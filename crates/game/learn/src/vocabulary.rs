//! The names that a person can take away from the learner, and a short way to write its rules.

use kibitz_rules::language::{Library, Operator, Term};

/// The predicates of `docs/clauses.md` for all that learned rules can say.
pub(crate) const NAMES: [&str; 29] = [
    "own",
    "enemy",
    "vacant",
    "occupied",
    "step",
    "slide",
    "leap",
    "within",
    "beyond",
    "far_row",
    "home_row",
    "supported",
    "encloses",
    "at_most",
    "at_least",
    "has_more",
    "line",
    "has_no_move",
    "put_piece",
    "move_piece",
    "jump_piece",
    "take_piece",
    "pass",
    "forced_pass",
    "turn_enclosed",
    "take_enclosed",
    "opponent",
    "owns_outcome",
    "drawn",
];

/// The library's idea or operator `name`, with its arguments.
pub(crate) fn call(name: &str, args: impl Into<Vec<Term>>) -> Term {
    Library::standard().call(name, args.into()).expect("the tests learn every idea that is named")
}

/// One that has no arguments.
pub(crate) fn idea(name: &str) -> Term {
    call(name, [])
}

pub(crate) fn number(number: usize) -> Term {
    Term::Number(number as i32)
}

pub(crate) fn at_least(least: usize) -> Term {
    Operator::AtLeast.of([call("count", [idea("yours")]), number(least)])
}

pub(crate) fn at_most(most: usize) -> Term {
    call("at_most", [call("count", [idea("yours")]), number(most)])
}
