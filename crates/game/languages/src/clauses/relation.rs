//! What is left of a literal once its arguments have values.

use kibitz_board::{Outcome, Owner, Player, Size, Square};
use kibitz_rules::Facing;

use super::predicate::{Predicate, Role};
use super::value::{Value, When};

/// A literal that only the game can decide, or an action.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Goal<'a> {
    pub name: &'a str,
    pub args: Vec<Value>,
}

/// The name of the goal that a frame leaves a piece on a square. No helper can have it.
pub(super) const SET: &str = ":=";

/// The goals that are left of a literal of the background, or `None` if it is false on any board.
pub(super) fn goals<'a>(
    predicate: &Predicate<'a>,
    args: &[Value],
    size: Size,
) -> Option<Vec<Goal<'a>>> {
    use Value as V;
    let side = i32::from(size.rows().max(size.cols()));
    match (predicate.name, args) {
        (name, _) if predicate.role == Role::Relation => holds(name, args).then(Vec::new),
        ("leap", &[_, V::Number(ahead), V::Number(aside), ..])
            if ahead.abs() >= side || !(0..side).contains(&aside) =>
        {
            None
        }
        ("within", &[V::Number(..0), ..]) | ("line", &[_, _, V::Number(..1), _]) => None,
        ("at", &[row, col, V::Board(when), piece, ref named @ ..]) => {
            let is_named_so = named.is_empty() || named == [row, col, piece];
            let placement = placement(&[row, col, piece]).filter(|_| is_named_so)?;
            Some(vec![content(when, placement)])
        }
        ("frame", &[row, col, _, _, piece]) => Some(vec![set(placement(&[row, col, piece])?)]),
        ("frame_obj", &[ref parts @ .., V::Board(first), _]) => {
            let [a, b, c, d] = [0, 3, 6, 9].map(|start| placement(&parts[start..start + 3]));
            let (mut before, mut after) = ([a?, b?], [c?, d?]);
            if first == When::After {
                std::mem::swap(&mut before, &mut after);
            }
            let squares = |pair: [(Square, Owner); 2]| pair.map(|(square, _)| square);
            (squares(before) == squares(after))
                .then(|| [before.map(|held| content(When::Before, held)), after.map(set)].concat())
        }
        (name, _) => Some(vec![Goal { name, args: args.to_vec() }]),
    }
}

/// The goal that a board has this on a square.
pub(super) fn content(when: When, (square, piece): (Square, Owner)) -> Goal<'static> {
    let mut args = Vec::from_iter(piece.map(Value::Player));
    args.extend([Value::Board(when), square.into()]);
    Goal { name: if piece.is_some() { "own" } else { "vacant" }, args }
}

fn set((square, piece): (Square, Owner)) -> Goal<'static> {
    Goal { name: SET, args: vec![square.into(), Value::Piece(piece)] }
}

fn placement(parts: &[Value]) -> Option<(Square, Owner)> {
    match *parts {
        [Value::Row(row), Value::Col(col), Value::Piece(piece)] => {
            Some((Square { row, col }, piece))
        }
        _ => None,
    }
}

fn holds(name: &str, args: &[Value]) -> bool {
    use Value as V;
    match (name, args) {
        ("player" | "piece" | "row" | "col", _) => true,
        ("opponent", [one, other]) => one != other,
        ("empty", &[V::Piece(piece)]) => piece.is_none(),
        ("owns", &[V::Player(player), V::Piece(piece)]) => piece == Some(player),
        ("drawn", &[V::Outcome(outcome)]) => outcome == Outcome::Draw,
        ("win_outcome", &[V::Outcome(outcome)]) => outcome.is_decisive(),
        ("owns_outcome", &[V::Player(player), V::Outcome(outcome)]) => {
            outcome == Outcome::Win(player)
        }
        ("owns_piece", &[V::Outcome(outcome), V::Piece(piece)]) => {
            piece.map(Outcome::Win) == Some(outcome)
        }
        ("row_to_int" | "col_to_int", &[V::Row(index) | V::Col(index), V::Number(number)]) => {
            i32::from(index) == number
        }
        ("inc", &[V::Number(a), V::Number(b)]) => b == a + 1,
        ("dec", &[V::Number(a), V::Number(b)]) => b == a - 1,
        ("forward", &[V::Player(player), V::Row(from), V::Row(to)]) => {
            i32::from(to) - i32::from(from) == forward_rows(player)
        }
        ("sideways", &[V::Col(a), V::Col(b)]) => a.abs_diff(b) == 1,
        ("linear", &[V::Row(r1), V::Col(c1), V::Row(r2), V::Col(c2), V::Row(r3), V::Col(c3)]) => {
            let [a, b, c] = [(r1, c1), (r2, c2), (r3, c3)].map(|(row, col)| Square { row, col });
            let (u, v) = (a.offset_to(b), a.offset_to(c));
            a != b && b != c && a != c && u.0 * v.1 == u.1 * v.0
        }
        _ => false,
    }
}

/// In the paper x goes toward the last row, whatever `x_faces` says.
fn forward_rows(player: Player) -> i32 {
    Facing::Down.heading(player).0
}
