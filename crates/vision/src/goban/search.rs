//! From a picture to the grid of its board.

use image::RgbImage;
use nalgebra::{Point2, Vector2};

use super::grid::Grid;
use super::lattice::{Match, lattices};
use super::reader::Glance;
use super::{Hints, SIZES, Unseen, finder};

/// The picture is scaled to the area of a square of each of these sides, until a board is found.
/// The first suits 19 lines that span from two fifths of the picture to all of it.
const SCALES: [f64; 4] = [420.0, 680.0, 250.0, 1100.0];
/// No board fits in a picture with a side of fewer pixels.
const SMALLEST: u32 = 24;
/// How many lattices are tried at each scale.
const TRIES: usize = 2;
/// A lattice of a few points grows to a board, and settles there, within so many fits.
const MAX_FITS: usize = 7;
/// Points that are this near, in pitches, read as well as exact ones.
pub(super) const SNUG: f64 = 0.12;
/// Each line must be at least this much in favour of a grid.
pub(super) const AGREED: f32 = 0.55;
/// With so much agreement no other grid is tried.
const BEYOND_DOUBT: f32 = 0.8;
/// No one point says more than these log odds of where the board ends.
const MAX_VOTE: f32 = 4.0;
/// So many points of a board show that one is there, though it cannot be read.
const SOME_BOARD: usize = 40;
/// A person's corners are near enough for so many fits to reach the lines.
const REFITS: usize = 2;
/// Between them, more than this share of a board's points must be seen.
const LEAST_SEEN: f64 = 0.5;

pub(super) fn find(picture: &RgbImage, hints: &Hints) -> Result<Grid, Unseen> {
    let sizes = hints.lines.map_or(SIZES.into(), |lines| vec![lines]);
    if picture.width().min(picture.height()) < SMALLEST {
        return Err(Unseen::NoBoard);
    }
    if let Some(corners) = hints.corners {
        return within(picture, corners, &sizes);
    }
    let (mut best, mut agreed, mut unseen) = (None, AGREED, Unseen::NoBoard);
    for side in SCALES {
        for lattice in lattices(&finder::points(picture, side)?).iter().take(TRIES) {
            let Some((grid, glance)) = settle(picture, lattice, &sizes)? else { continue };
            let agreement = glance.agreement();
            if agreement > BEYOND_DOUBT {
                return Ok(grid);
            } else if agreement > agreed {
                (best, agreed) = (Some(grid), agreement);
            } else if glance.matches(Vector2::zeros()).len() >= SOME_BOARD {
                unseen = Unseen::NoEdges(sizes.clone());
            }
        }
    }
    best.ok_or(unseen)
}

/// The board that has moved by a few lines at most from `last`.
pub(super) fn near(picture: &RgbImage, last: &Grid) -> opencv::Result<Option<Grid>> {
    let lattice = Glance::new(picture, last, 1).matches(Vector2::zeros());
    let settled = settle(picture, &lattice, &[last.lines()])?;
    let is_sure = |glance: &Glance| glance.agreement() > BEYOND_DOUBT && glance.misfit() < SNUG;
    Ok(settled.filter(|(_, glance)| is_sure(glance)).map(|(grid, _)| grid))
}

/// Reads round a lattice, moves the grid to where the board seems to be, and so on until it stays.
fn settle(
    picture: &RgbImage,
    lattice: &[Match],
    sizes: &[u8],
) -> opencv::Result<Option<(Grid, Glance)>> {
    let votes =
        Vec::from_iter(lattice.iter().map(|(place, _)| (place.coords.map(|at| at as i32), 1.0)));
    let (origin, lines) = frame(&votes, sizes);
    let renumbered = lattice.iter().map(|(place, pixel)| (place - origin.cast(), *pixel));
    let mut next = Grid::through(&Vec::from_iter(renumbered), lines)?;
    for fits in 1..=MAX_FITS {
        let Some(grid) = next else { break };
        let glance = Glance::new(picture, &grid, 1);
        let votes =
            glance.spots.iter().map(|spot| (spot.place, spot.on_board.clamp(-MAX_VOTE, MAX_VOTE)));
        let (origin, lines) = frame(&Vec::from_iter(votes), sizes);
        let stays = (origin, lines) == (Vector2::zeros(), grid.lines());
        next = refit(&glance, origin, lines)?;
        if stays && glance.misfit() < SNUG || fits == MAX_FITS {
            return Ok(Some((next.filter(|_| stays).unwrap_or(grid), glance)));
        }
    }
    Ok(None)
}

/// The grid through the points that `glance` saw, which starts at `origin`.
pub(super) fn refit(
    glance: &Glance,
    origin: Vector2<i32>,
    lines: u8,
) -> opencv::Result<Option<Grid>> {
    let matches = glance.matches(origin);
    Ok(Grid::through(&matches, lines)?.map(|grid| grid.bent(&matches)))
}

/// The first point and the size of the square that holds the most votes; of equals, the smallest.
fn frame(votes: &[(Vector2<i32>, f32)], sizes: &[u8]) -> (Vector2<i32>, u8) {
    let ayes = || votes.iter().filter(|(_, vote)| *vote > 0.0).map(|(place, _)| *place);
    let [low, high] = [ayes().reduce(|a, b| a.inf(&b)), ayes().reduce(|a, b| a.sup(&b))]
        .map(Option::unwrap_or_default);
    let mut best = (f32::MIN, Vector2::zeros(), sizes[0]);
    for &lines in sizes {
        let last = i32::from(lines) - 1;
        let starts =
            |axis: usize| low[axis].min(high[axis] - last)..=low[axis].max(high[axis] - last);
        for origin in starts(0).flat_map(|x| starts(1).map(move |y| Vector2::new(x, y))) {
            let inside = votes
                .iter()
                .filter(|(place, _)| (place - origin).iter().all(|at| (0..=last).contains(at)));
            let total = inside.map(|(_, vote)| vote).sum();
            if total > best.0 {
                best = (total, origin, lines);
            }
        }
    }
    (best.1, best.2)
}

/// The grid between a person's corners, of the size that fits best, moved onto the lines.
fn within(picture: &RgbImage, mut corners: [Point2<f64>; 4], sizes: &[u8]) -> Result<Grid, Unseen> {
    let centre = corners.iter().map(|corner| corner.coords / 4.0).sum::<Vector2<f64>>();
    let bearing = |corner: &Point2<f64>| (corner.y - centre.y).atan2(corner.x - centre.x);
    corners.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    let side = |index: usize| corners[(index + 1) % 4] - corners[index % 4];
    // A few pixels of one colour would read as a bare board.
    let is_long = |index| side(index).norm() >= SMALLEST.into();
    if !(0..4).all(|index| is_long(index) && side(index).perp(&side(index + 1)) > 0.0) {
        return Err(Unseen::Corners);
    }
    let mut best = None;
    for &lines in sizes {
        let places =
            [[0, 0], [1, 0], [1, 1], [0, 1]].map(|unit| (Point2::from(unit) * (lines - 1)).cast());
        let given = Vec::from_iter(places.into_iter().zip(corners));
        let mut grid = Grid::through(&given, lines)?.ok_or(Unseen::Corners)?;
        let mut glance = Glance::new(picture, &grid, 1);
        for _ in 0..REFITS {
            let Some(nearer) = refit(&glance, Vector2::zeros(), lines)? else { break };
            (glance, grid) = (Glance::new(picture, &nearer, 1), nearer);
        }
        // The person's word stands for the edges, so only the size is in question.
        let share = glance.matches(Vector2::zeros()).len() as f64 / f64::from(lines).powi(2);
        if share > best.as_ref().map_or(LEAST_SEEN, |(most, _)| *most) {
            best = Some((share, grid));
        }
    }
    best.map(|(_, grid)| grid).ok_or(Unseen::Corners)
}
