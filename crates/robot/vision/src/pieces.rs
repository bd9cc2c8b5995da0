//! Where each piece stands, in its place or not.

use std::f64::consts::FRAC_PI_4;

use kibitz_board::{Piece, Player};
use kibitz_table::{BoardPose, Sighting, Table, Trays};
use nalgebra::{Point2, Vector2, Vector3};

use crate::labels::{Labels, label_of};
use crate::plan::Plan;

/// A piece scores what is within the first of these many widths, less this share of what is
/// between that and the second. So two that touch score more at their middles than between them.
const BOXES: [f64; 2] = [1.1, 1.8];
const SURROUND: f64 = 0.5;
/// Two pieces' middles are never nearer than this many widths.
const APART: f64 = 0.8;
/// With its side, a piece reaches this many widths from its middle.
const REACH: f64 = 0.72;
/// What has less than this share of a piece's usual area is a reflection, or is mostly hidden.
const LEAST_AREA: f64 = 0.55;
const REFINEMENTS: usize = 4;

/// The pieces with the colour of `owner`, which covers the share `fill` of a circle as wide as they
/// are. They are given as plain pieces.
pub(crate) fn find(
    table: &Table,
    plan: &Plan,
    labels: &Labels,
    board: &BoardPose,
    owner: Player,
    fill: f64,
) -> Vec<Sighting> {
    let width = table.pieces.width;
    let least = LEAST_AREA * fill * FRAC_PI_4 * (width / plan.step).powi(2);
    let own = Vec::from_iter(labels.labels.iter().map(|&label| label == label_of(owner)));
    // Those in their places come first, or the gap between two rings would pass for a third.
    let middle_of = |place| {
        plan.apparent(table.locate(place, board) + Vector3::z() * table.pieces.height / 2.0)
    };
    let is_taken = |&middle: &Point2<f64>| {
        plan.disc(middle, width / 2.0).filter(|&i| own[i]).count() as f64 >= least
    };
    let mut middles =
        refine(plan, &own, table.places().map(middle_of).filter(is_taken).collect(), width, least);
    let mut rest = own.clone();
    middles
        .iter()
        .flat_map(|&middle| plan.disc(middle, REACH * width))
        .for_each(|index| rest[index] = false);
    if rest.iter().filter(|&&is_left| is_left).count() as f64 >= least {
        middles.extend(peaks(plan, &rest, width, least));
        middles = refine(plan, &own, middles, width, least);
    }
    // An outline is even about the piece's middle, whose height depends on what it stands on.
    let trays = Trays::new(table, board);
    let sighting = |middle: Point2<f64>| {
        let at = |floor: f64| plan.real(middle, floor + table.pieces.height / 2.0);
        let floor = trays.support(at(table.squares.floor));
        Sighting { piece: Piece::plain(owner), spot: at(floor).coords.push(floor).into() }
    };
    middles.into_iter().map(sighting).collect()
}

/// Moves each middle to the centroid of the samples nearest to it, and drops those that have too few.
fn refine(
    plan: &Plan,
    own: &[bool],
    mut middles: Vec<Point2<f64>>,
    width: f64,
    least: f64,
) -> Vec<Point2<f64>> {
    for _ in 0..REFINEMENTS {
        let centroid = |&middle: &Point2<f64>| {
            let rivals = Vec::from_iter(
                middles.iter().filter(|other| (*other - middle).norm() < 2.0 * REACH * width),
            );
            let is_nearest = |point: &Point2<f64>| {
                rivals
                    .iter()
                    .all(|rival| (point - *rival).norm_squared() >= (point - middle).norm_squared())
            };
            let points = plan
                .disc(middle, REACH * width)
                .filter(|&index| own[index])
                .map(|index| plan.point(index));
            let (sum, count) = points
                .filter(is_nearest)
                .fold((Vector2::zeros(), 0.0), |(sum, n), p| (sum + p.coords, n + 1.0));
            (count >= least).then(|| Point2::from(sum / count))
        };
        middles = middles.iter().filter_map(centroid).collect();
    }
    middles
}

/// The places that look most like the middle of a piece, best first.
pub(crate) fn peaks(plan: &Plan, own: &[bool], width: f64, least: f64) -> Vec<Point2<f64>> {
    let [columns, rows] = plan.size;
    // The number of samples of its colour before each column and row.
    let mut sums = vec![0_i32; (columns + 1) * (rows + 1)];
    for y in 0..rows {
        let mut in_row = 0;
        for x in 0..columns {
            in_row += i32::from(own[y * columns + x]);
            sums[(y + 1) * (columns + 1) + x + 1] = sums[y * (columns + 1) + x + 1] + in_row;
        }
    }
    let within = |x: usize, y: usize, reach: usize| {
        let [left, right] = [x.saturating_sub(reach), (x + reach + 1).min(columns)];
        let [top, bottom] =
            [y.saturating_sub(reach), (y + reach + 1).min(rows)].map(|y| y * (columns + 1));
        f64::from(sums[bottom + right] - sums[bottom + left] - sums[top + right] + sums[top + left])
    };
    let [near, far] = BOXES.map(|widths| (widths * width / plan.step / 2.0) as usize);
    let grid = (0..rows).step_by(2).flat_map(|y| (0..columns).step_by(2).map(move |x| (x, y)));
    let mut scores = Vec::from_iter(grid.filter_map(|(x, y)| {
        let inside = Some(within(x, y, near)).filter(|&inside| inside >= least)?;
        Some((inside - SURROUND * (within(x, y, far) - inside), plan.point(y * columns + x)))
    }));
    scores.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut peaks: Vec<Point2<f64>> = Vec::new();
    for (_, point) in scores.into_iter().filter(|&(score, _)| score >= least / 2.0) {
        if peaks.iter().all(|peak| (peak - point).norm() >= APART * width) {
            peaks.push(point);
        }
    }
    peaks
}
