//! The maximum weighting value of Chiang, Tsai and Jiang.

use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

use kibitz_board::{Position, Square};

use crate::cross::CROSSES;
use crate::field::Field;
use crate::model::{Model, Tables};
use crate::point::Point;
use crate::shape::{Rule, Shape};

// Table III: each situation's weight if the robot would make it, and if the user would.
const FIVE: [u32; 2] = [20_000, 19_000];
const OPEN_FOUR: [u32; 2] = [5_500, 2_500];
const DOUBLE_HALF_OPEN_FOUR: [u32; 2] = [4_500, 2_500];
const HALF_OPEN_FOUR: [u32; 2] = [1_500, 25];
const OPEN_THREE_AND_HALF_OPEN_FOUR: [u32; 2] = [1_700, 1_400];
const OPEN_THREE: [u32; 2] = [500, 360];
const OPEN_TWO: [u32; 2] = [100, 80];
const HALF_OPEN_THREE: [u32; 2] = [20, 15];

/// The weighting value of every empty square, for the side to move as the robot.
pub fn weighting_values(position: &Position, rule: Rule) -> Vec<(Square, u32)> {
    static UNTRAINED: LazyLock<Arc<Tables>> = LazyLock::new(|| Tables::new(&Model::untrained()));
    let field = Field::new(position, rule, &UNTRAINED);
    let value = |point: Point| {
        let shapes = |side| &CROSSES.all[usize::from(field.cross(point, side).index)];
        weigh(shapes(position.to_move), 0) + weigh(shapes(position.to_move.opponent()), 1)
    };
    field.empty().iter().map(|point| (point.square(), value(point))).collect()
}

/// The square of the greatest weighting value, and of those the nearest to the middle.
pub fn heaviest(position: &Position, rule: Rule) -> Option<Square> {
    let size = position.board.size();
    let middle = Square { row: size.rows() / 2, col: size.cols() / 2 };
    let rank = |&(square, value): &(Square, u32)| {
        let (down, across) = square.offset_to(middle);
        (Reverse(value), down * down + across * across)
    };
    weighting_values(position, rule).into_iter().min_by_key(rank).map(|(square, _)| square)
}

/// `shapes` has the strongest first. A situation of two lines stands in place of its parts.
fn weigh(shapes: &[Shape], column: usize) -> u32 {
    use Shape::*;
    let (weights, rest) = match shapes {
        [] => return 0,
        [Five, rest @ ..] => (FIVE, rest),
        [OpenFour, rest @ ..] => (OPEN_FOUR, rest),
        [HalfOpenFour, HalfOpenFour, rest @ ..] => (DOUBLE_HALF_OPEN_FOUR, rest),
        [HalfOpenFour, OpenThree | WideThree, rest @ ..] => (OPEN_THREE_AND_HALF_OPEN_FOUR, rest),
        [HalfOpenFour, rest @ ..] => (HALF_OPEN_FOUR, rest),
        [OpenThree | WideThree, rest @ ..] => (OPEN_THREE, rest),
        [HalfOpenThree | WideHalfOpenThree, rest @ ..] => (HALF_OPEN_THREE, rest),
        [OpenTwo | WideTwo | WidestTwo, rest @ ..] => (OPEN_TWO, rest),
        [Dead | HalfOpenOne | OpenOne | HalfOpenTwo, ..] => return 0,
    };
    weights[column] + weigh(rest, column)
}
