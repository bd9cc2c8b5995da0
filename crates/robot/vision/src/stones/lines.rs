//! The board's pose, from its lines.

use kibitz_board::{Board, Square};
use kibitz_table::{BoardPose, Table};
use nalgebra::{Isometry2, Matrix3, Point2, Vector2, Vector3};

use crate::sight::Sight;

/// A line is looked for at so many steps to either side, each of this share of the pitch.
const STEPS: i32 = 6;
const STEP: f64 = 0.02;
/// Ink has less than this share of the wood's red.
const INK: f32 = 0.85;
/// With fewer looks at a line than this, the board is too full to be measured so.
const FEWEST: usize = 40;
const ROUNDS: usize = 2;

/// `crossing` says roughly where each point is, and `board` which points show their lines.
pub(super) fn fit(
    table: &Table,
    sight: &Sight,
    board: &Board,
    crossing: impl Fn(Square) -> Point2<f64>,
) -> BoardPose {
    let (ideal, found): (Vec<_>, Vec<_>) =
        board.size().squares().map(|square| (table.on_board(square), crossing(square))).unzip();
    let rough = crate::grid::best_fit(&ideal, &found);
    (0..ROUNDS).fold(rough, |pose, _| pose * correction(table, sight, board, &pose))
}

/// By least squares over how far each bare piece of line is from where `pose` puts it.
fn correction(table: &Table, sight: &Sight, board: &Board, pose: &BoardPose) -> Isometry2<f64> {
    let (mut squares, mut products, mut looks) = (Matrix3::zeros(), Vector3::zeros(), 0);
    for square in board.squares_with(None) {
        for (stride, across) in [((1, 0), Vector2::y()), ((0, 1), Vector2::x())] {
            let next = board.size().shift(square, stride).filter(|&next| board.at(next).is_none());
            let Some(next) = next else { continue };
            for share in [0.35, 0.65] {
                let point = table.on_board(square).lerp(&table.on_board(next), share);
                let Some(miss) = miss(table, sight, pose * point, pose * across) else { continue };
                let effects = across.push(point.coords.perp(&across));
                squares += effects * effects.transpose();
                products += effects * miss;
                looks += 1;
            }
        }
    }
    let step = squares.try_inverse().filter(|_| looks >= FEWEST).unwrap_or_default() * products;
    Isometry2::new(step.xy(), step.z)
}

/// How far along `across` the middle of the ink is from `point`.
fn miss(table: &Table, sight: &Sight, point: Point2<f64>, across: Vector2<f64>) -> Option<f64> {
    let way = |step: i32| f64::from(step) * STEP * table.board.pitch;
    let red = |step| Some(sight.colour_of(point + across * way(step), table.squares.floor)?.x);
    let wood = red(-STEPS)?.min(red(STEPS)?);
    let (mut moment, mut ink) = (0.0, 0.0);
    for step in -STEPS..=STEPS {
        let darkness = f64::from(INK * wood - red(step)?).max(0.0);
        (moment, ink) = (moment + darkness * way(step), ink + darkness);
    }
    (ink > 0.0).then(|| moment / ink)
}
