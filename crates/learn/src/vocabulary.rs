//! The variables of learned clauses, and a short way to write literals over them.

use kibitz_rules::form::{Axis, Direction, Literal, Predicate, Term, Value};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Arg {
    Player,
    Other,
    /// The side to move, where that does not matter.
    Anyone,
    Board,
    Next,
    Outcome,
    From,
    To,
    Square,
    Number(i32),
    Way(Direction),
    Along(Axis),
}

pub(crate) fn literal(predicate: Predicate, args: &[Arg]) -> Literal {
    let term = |arg: &Arg| match *arg {
        Arg::Number(number) => Value::Number(number).into(),
        Arg::Way(direction) => Value::Direction(direction).into(),
        Arg::Along(axis) => Value::Axis(axis).into(),
        variable => Term::Variable(format!("{variable:?}")),
    };
    Literal::new(predicate, Vec::from_iter(args.iter().map(term)))
}
