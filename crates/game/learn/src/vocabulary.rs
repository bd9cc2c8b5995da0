//! The variables of learned clauses, and a short way to write literals over them.

use kibitz_rules::form::{Axis, Direction, Facing, Literal, Predicate, Term, Type, Value};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Arg {
    Player,
    Other,
    /// The side to move, where an ending is about either side.
    Mover,
    Board,
    Next,
    Outcome,
    From,
    To,
    Over,
    Square,
    /// The board after the action, where a sequel follows.
    Placed,
    Number(i32),
    Way(Direction),
    Along(Axis),
    Toward(Facing),
}

pub(crate) fn literal(predicate: Predicate, args: &[Arg]) -> Literal {
    let term = |arg: &Arg| match *arg {
        Arg::Number(number) => Value::Number(number).into(),
        Arg::Way(direction) => Value::Direction(direction).into(),
        Arg::Along(axis) => Value::Axis(axis).into(),
        Arg::Toward(way) => Value::Way(way).into(),
        variable => Term::Variable(format!("{variable:?}")),
    };
    Literal::new(predicate, Vec::from_iter(args.iter().map(term)))
}

/// A person's predicate, said of the player, the board, and `squares` in order.
pub(crate) fn helper_literal(helper: &Predicate, squares: &[Arg]) -> Literal {
    let mut squares = squares.iter().copied();
    let arg = |kind: &Type| match kind {
        Type::Player => Some(Arg::Player),
        Type::Board => Some(Arg::Board),
        _ => squares.next(),
    };
    literal(helper.clone(), &Vec::from_iter(helper.types().iter().filter_map(arg)))
}
