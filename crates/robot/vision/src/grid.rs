//! Finds the grid of white inserts on an empty board, by critical-point detection: rows are peeled
//! off the convex hull of the inserts' centroids, starting beside the arm.

use kibitz_board::Size;
use kibitz_table::{BoardPose, Table};
use nalgebra::{Isometry2, Point2, Point3, Translation2, Vector2};
use opencv::core::{Point2f, Vector};
use opencv::imgproc;

use crate::sight::Sight;
use crate::{Error, blobs};

/// How far a centroid may be from its place in the grid, in pitches.
const TOLERANCE: f64 = 0.08;
/// How far the board may be from where the table's config puts it, in pitches.
const SEARCH_MARGIN: f64 = 0.5;

/// A board with more cells than this may lack one insert for so many more.
const ALL_NEEDED: usize = 16;
const CELLS_PER_SPOILT: usize = 6;

/// The board's pose.
pub(crate) fn find(table: &Table, sight: &Sight) -> Result<BoardPose, Error> {
    let (size, pitch, [x, y]) = (table.size(), table.board.pitch, table.board.centre);
    // What shows of an insert is what both the rim and the floor of its depression let through.
    let height = table.squares.floor + table.squares.depth / 2.0;
    let reach = [size.rows(), size.cols()].map(|n| (f64::from(n) / 2.0 + SEARCH_MARGIN) * pitch);
    let window = sight.window(Point3::new(x, y, height), reach).ok_or(Error::NoGrid)?;
    let centroids = blobs::find(sight, window, table.squares.radius, height)?.into_iter();
    let centroids = centroids.filter(|c| (c.x - x).abs() < reach[0] && (c.y - y).abs() < reach[1]);

    let centroids = Vec::from_iter(centroids);
    let ideal = Vec::from_iter(table.empty_board().cells().map(|square| table.on_board(square)));
    let fits = |pose: &BoardPose, ideal: &Point2<f64>, found: &Point2<f64>| {
        (pose * ideal - found).norm() < TOLERANCE * pitch
    };
    if let Ok(found) = peel_rows(centroids.clone(), size, pitch) {
        let pose = best_fit(&ideal, &found);
        if ideal.len() == found.len() && ideal.iter().zip(&found).all(|(a, b)| fits(&pose, a, b)) {
            return Ok(pose);
        }
    }
    // A board with holes has no whole rows, and on a large one a shadow's edge spoils some insert.
    let (mut pose, mut pairs) = (table.nominal_board_pose(), Vec::new());
    for reach in [SEARCH_MARGIN, TOLERANCE] {
        let partner = |own: Point2<f64>| {
            centroids.iter().find(|other| (pose * own - *other).norm() < reach * pitch)
        };
        pairs = Vec::from_iter(ideal.iter().filter_map(|&own| Some((own, *partner(own)?))));
        let (ideal, found): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
        pose = best_fit(&ideal, &found);
    }
    let found = pairs.iter().filter(|(ideal, found)| fits(&pose, ideal, found)).count();
    let may_lack = ideal.len().saturating_sub(ALL_NEEDED).div_ceil(CELLS_PER_SPOILT);
    if found + may_lack >= ideal.len() { Ok(pose) } else { Err(Error::NoGrid) }
}

/// The grid's points in the order of [`Size::squares`].
fn peel_rows(
    mut points: Vec<Point2<f64>>,
    size: Size,
    pitch: f64,
) -> Result<Vec<Point2<f64>>, Error> {
    let mut grid = Vec::new();
    while grid.len() < size.area() {
        // The critical point is the hull's corner nearest the arm. It ends a row, or is clutter.
        let corners = hull(&points)?;
        let critical = *corners.iter().min_by(|a, b| a.x.total_cmp(&b.x)).ok_or(Error::NoGrid)?;
        let row = row_through(critical, &points, pitch);
        if row.len() == usize::from(size.cols()) {
            points.retain(|point| !row.contains(point));
            grid.extend(row);
        } else {
            points.retain(|point| *point != critical);
        }
    }
    Ok(grid)
}

fn hull(points: &[Point2<f64>]) -> opencv::Result<Vec<Point2<f64>>> {
    let mut indices = Vector::<i32>::new();
    if !points.is_empty() {
        let single: Vector<Point2f> =
            points.iter().map(|p| Point2f::new(p.x as f32, p.y as f32)).collect();
        imgproc::convex_hull(&single, &mut indices, false, false)?;
    }
    Ok(indices.iter().map(|i| points[i as usize]).collect())
}

/// The points that follow each other a pitch apart, across the table, through `start`.
fn row_through(start: Point2<f64>, points: &[Point2<f64>], pitch: f64) -> Vec<Point2<f64>> {
    let walk = |side: f64| {
        std::iter::successors(Some(start), move |from| {
            let is_next = |step: Vector2<f64>| {
                side * step.y > step.x.abs() && (step.norm() / pitch - 1.0).abs() < TOLERANCE
            };
            points.iter().copied().find(|point| is_next(point - from))
        })
    };
    let mut row: Vec<_> = walk(-1.0).skip(1).chain(walk(1.0)).collect();
    row.sort_by(|a, b| a.y.total_cmp(&b.y));
    row
}

/// The rigid motion that takes `ideal` nearest to `found`.
pub(crate) fn best_fit(ideal: &[Point2<f64>], found: &[Point2<f64>]) -> BoardPose {
    let [from, to] = [ideal, found].map(centroid);
    let pairs = || ideal.iter().zip(found).map(|(ideal, found)| (ideal - from, found - to));
    let (sine, cosine): (f64, f64) =
        (pairs().map(|(a, b)| a.perp(&b)).sum(), pairs().map(|(a, b)| a.dot(&b)).sum());
    Isometry2::new(to.coords, sine.atan2(cosine)) * Translation2::from(-from.coords)
}

pub(crate) fn centroid(points: &[Point2<f64>]) -> Point2<f64> {
    (points.iter().map(|point| point.coords).sum::<Vector2<f64>>() / points.len() as f64).into()
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn a_turned_grid_of_any_size_is_found_among_clutter_and_one_with_a_gap_is_not() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..200 {
            let size = Size::new(rng.random_range(2..7), rng.random_range(2..7)).unwrap();
            let turn = Isometry2::rotation(rng.random_range(-0.15..0.15));
            let grid: Vec<_> =
                size.squares().map(|s| turn * Point2::new(s.row.into(), s.col.into())).collect();
            let clutter = [[-0.6, 0.4], [-0.05, -1.7], [0.5, 0.5], [8.0, 2.0]]
                .map(|p| turn * Point2::from(p));
            let mut points = [&grid[..], &clutter].concat();
            points.shuffle(&mut rng);
            assert_eq!(peel_rows(points.clone(), size, 1.0).unwrap(), grid);

            let hidden = grid[rng.random_range(0..grid.len())];
            points.retain(|point| *point != hidden);
            assert!(peel_rows(points, size, 1.0).is_err());
        }
    }
}
