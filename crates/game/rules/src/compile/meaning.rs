//! What each predicate means once all its arguments are known.

use kibitz_board::{Outcome, Owner, Player, Size, Square};

use super::instance::{Enclosure, Mobility, Test};
use crate::form::{Facing, Predicate, Value, When};

/// Something that a literal needs of the boards, which are not known until the game is played.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Need {
    Holds(When, Square, Owner),
    /// The move may change this square. It changes no square that is not named so.
    Changes(Square),
    Passes(Test),
    Mobility(Mobility),
    /// After the move, the enclosed squares get this piece.
    Sequel(Enclosure, Owner),
}

/// The ways in which a literal can hold: none if it is false whatever the boards are.
pub(super) type Ways = Vec<Vec<Need>>;

/// The ways in which `predicate` holds of `args`, where a placement is its three parts.
pub(super) fn ways(predicate: &Predicate, args: &[Value], size: Size, facing: Facing) -> Ways {
    on_boards(predicate, args, size, facing)
        .unwrap_or_else(|| only_if(holds_on_any_board(predicate, args, size, facing), &[]))
}

fn only_if(condition: bool, needs: &[Need]) -> Ways {
    if condition { vec![needs.to_vec()] } else { Vec::new() }
}

fn holds_on_any_board(predicate: &Predicate, args: &[Value], size: Size, facing: Facing) -> bool {
    use {Predicate as P, Value as V};
    let at_edge = |player, square| size.shift(square, facing.heading(player)).is_none();
    match (predicate, args) {
        (P::Step, &[V::Player(p), V::Direction(way), V::Square(from), V::Square(to)]) => {
            way.steps().contains(&facing.leap(p, from, to))
        }
        (
            P::Leap,
            &[V::Player(p), V::Number(ahead), V::Number(aside), V::Square(from), V::Square(to)],
        ) => facing.leap(p, from, to) == (ahead, aside),
        (P::Within, &[V::Number(most), V::Square(from), V::Square(to)]) => {
            from.distance(to) as i32 <= most
        }
        (P::Beyond, &[V::Square(from), V::Square(over), V::Square(to)]) => {
            from.offset_to(over) == over.offset_to(to)
        }
        (P::FarRow, &[V::Player(p), V::Square(square)]) => at_edge(p, square),
        (P::HomeRow, &[V::Player(p), V::Square(square)]) => at_edge(p.opponent(), square),
        (P::Drawn, &[V::Outcome(outcome)]) => outcome == Outcome::Draw,
        (P::Player | P::Piece | P::Row | P::Col, _) => true,
        (P::Opponent, [one, other]) => one != other,
        (P::Empty, &[V::Piece(piece)]) => piece.is_none(),
        (P::Owns, &[V::Player(p), V::Piece(piece)]) => piece == Some(p),
        (P::WinOutcome, &[V::Outcome(outcome)]) => outcome.is_decisive(),
        (P::OwnsOutcome, &[V::Player(p), V::Outcome(outcome)]) => outcome == Outcome::Win(p),
        (P::OwnsPiece, &[V::Outcome(outcome), V::Piece(piece)]) => {
            piece.map(Outcome::Win) == Some(outcome)
        }
        (P::RowToInt | P::ColToInt, &[V::Row(i) | V::Col(i), V::Number(n)]) => i32::from(i) == n,
        (P::Inc, &[V::Number(a), V::Number(b)]) => b == a + 1,
        (P::Dec, &[V::Number(a), V::Number(b)]) => b == a - 1,
        (P::Forward, &[V::Player(p), V::Row(from), V::Row(to)]) => {
            i32::from(to) - i32::from(from) == Facing::Down.heading(p).0
        }
        (P::Sideways, &[V::Col(a), V::Col(b)]) => a.abs_diff(b) == 1,
        (P::Linear, &[V::Row(r1), V::Col(c1), V::Row(r2), V::Col(c2), V::Row(r3), V::Col(c3)]) => {
            let (a, b, c) = (square(r1, c1), square(r2, c2), square(r3, c3));
            let (u, v) = (a.offset_to(b), a.offset_to(c));
            a != b && b != c && a != c && u.0 * v.1 == u.1 * v.0
        }
        _ => false,
    }
}

/// `None` if the predicate does not speak of boards.
fn on_boards(predicate: &Predicate, args: &[Value], size: Size, facing: Facing) -> Option<Ways> {
    use Need::{Changes, Holds, Passes};
    use {Predicate as P, Value as V};
    let only = |need| vec![vec![need]];
    let occupied = |b, s| Vec::from(Player::BOTH.map(|p| vec![Holds(b, s, Some(p))]));
    let around =
        |player, way, square| Enclosure { player, square, strides: facing.strides(player, way) };
    Some(match (predicate, args) {
        (P::Occupied, &[V::Board(b), V::Square(s)]) => occupied(b, s),
        (P::Supported, &[V::Board(b), V::Way(way), V::Square(s)]) => size
            .shift(s, way.heading(Player::X))
            .map_or(vec![Vec::new()], |below| occupied(b, below)),
        (
            P::Slide,
            &[V::Player(p), V::Direction(way), V::Board(b), V::Square(from), V::Square(to)],
        ) => {
            let path = from.stride_to(to).filter(|&(stride, _)| facing.is_step(p, way, stride));
            let clear = |(stride, steps)| {
                size.ray(from, stride).take(steps - 1).map(|s| Holds(b, s, None)).collect()
            };
            Vec::from_iter(path.map(clear))
        }
        (P::Encloses, &[V::Player(p), V::Direction(way), _, V::Square(s)]) => {
            only(Passes(Test::Encloses(around(p, way, s))))
        }
        (P::AtMost, &[V::Player(p), _, V::Number(n)]) => only(Passes(Test::Count(p, 0, n))),
        (P::AtLeast, &[V::Player(p), _, V::Number(n)]) => only(Passes(Test::Count(p, n, i32::MAX))),
        (P::HasMore, &[V::Player(p), _]) => only(Passes(Test::More(p))),
        (P::JumpPiece, &[player, from, V::Square(over), to, board, next @ V::Board(n)]) => {
            let moved = on_boards(&P::MovePiece, &[player, from, to, board, next], size, facing)?;
            vec![[moved.concat(), vec![Changes(over), Holds(n, over, None)]].concat()]
        }
        (P::Pass, _) => vec![Vec::new()],
        (P::ForcedPass, &[V::Player(p), ..]) => only(Need::Mobility(Mobility::MustPass(p))),
        (
            P::TurnEnclosed | P::TakeEnclosed,
            &[V::Player(p), V::Direction(way), V::Square(s), ..],
        ) => {
            only(Need::Sequel(around(p, way, s), Some(p).filter(|_| *predicate == P::TurnEnclosed)))
        }
        (P::Own, &[V::Player(p), V::Board(b), V::Square(s)]) => vec![vec![Holds(b, s, Some(p))]],
        (P::Enemy, &[V::Player(p), V::Board(b), V::Square(s)]) => {
            vec![vec![Holds(b, s, Some(p.opponent()))]]
        }
        (P::Vacant, &[V::Board(b), V::Square(s)]) => vec![vec![Holds(b, s, None)]],
        (P::Line, &[V::Player(p), V::Board(b), V::Number(length @ 1..), V::Axis(axis)]) => {
            let run = |start, (down, across): (i32, i32)| -> Option<Vec<Need>> {
                let nth = |i| size.shift(start, (i * down, i * across));
                (0..length).map(|i| Some(Holds(b, nth(i)?, Some(p)))).collect()
            };
            let from = |start| axis.strides().iter().filter_map(move |&stride| run(start, stride));
            size.squares().flat_map(from).collect()
        }
        (P::PutPiece, &[V::Player(p), V::Square(to), _, V::Board(next)]) => {
            vec![vec![Changes(to), Holds(next, to, Some(p))]]
        }
        (
            P::MovePiece,
            &[V::Player(p), V::Square(from), V::Square(to), V::Board(b), V::Board(n)],
        ) => {
            let lifted = [Changes(from), Holds(b, from, Some(p)), Holds(n, from, None)];
            vec![[&lifted[..], &[Changes(to), Holds(n, to, Some(p))]].concat()]
        }
        (P::TakePiece, &[V::Square(from), _, V::Board(next)]) => {
            vec![vec![Changes(from), Holds(next, from, None)]]
        }
        (
            P::At | P::AtPlacement,
            &[V::Row(r), V::Col(c), V::Board(b), V::Piece(piece), ref named @ ..],
        ) => only_if(
            named.is_empty() || named == [V::Row(r), V::Col(c), V::Piece(piece)],
            &[Holds(b, square(r, c), piece)],
        ),
        (P::Frame, &[V::Row(r), V::Col(c), _, _]) => vec![vec![Changes(square(r, c))]],
        (P::FrameObj, &[ref parts @ .., V::Board(first), V::Board(second)]) => {
            let [a, b, c, d] = [0, 3, 6, 9].map(|i| placement(&parts[i..i + 3]));
            let ((one, p1), (two, p2), (one_again, p3), (two_again, p4)) = (a?, b?, c?, d?);
            only_if(
                one == one_again && two == two_again,
                &[
                    Changes(one),
                    Changes(two),
                    Holds(first, one, p1),
                    Holds(first, two, p2),
                    Holds(second, one, p3),
                    Holds(second, two, p4),
                ],
            )
        }
        (P::HasMove, &[V::Player(p), _]) => only(Need::Mobility(Mobility::CanMove(p))),
        (P::HasNoMove, &[V::Player(p), _]) => only(Need::Mobility(Mobility::Stuck(p))),
        _ => return None,
    })
}

fn square(row: u8, col: u8) -> Square {
    Square { row, col }
}

fn placement(parts: &[Value]) -> Option<(Square, Owner)> {
    match *parts {
        [Value::Row(row), Value::Col(col), Value::Piece(piece)] => Some((square(row, col), piece)),
        _ => None,
    }
}
