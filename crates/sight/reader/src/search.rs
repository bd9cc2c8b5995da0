//! From a picture to the grid of its board.

use image::RgbImage;
use kibitz_board::Size;
use nalgebra::{Point2, Vector2};

use crate::fit::{SNUG, Wanted, refit, settle};
use crate::grid::{self, Grid};
use crate::lattice::{Match, lattices};
use crate::reader::{Extent, Glance};
use crate::rivalry::{has_cells, is_chequered};
use crate::{GO_SIZES, Hints, Kind, Unseen, diagram, finder};

/// The picture is scaled to the area of a square of each of these sides, until a board is found. The
/// first two suit 8 cells and 19 lines that span from two fifths of the picture to all of it.
const ATTEMPTS: [(Kind, f64); 9] = [
    (Kind::Cells, 220.0),
    (Kind::Go, 420.0),
    (Kind::Cells, 120.0),
    (Kind::Cells, 380.0),
    (Kind::Cells, 66.0),
    (Kind::Go, 680.0),
    (Kind::Go, 250.0),
    (Kind::Cells, 660.0),
    (Kind::Go, 1100.0),
];
/// Once cells have been found, a Go board is looked for only at the scales below this.
const SECOND_OPINION: f64 = 1000.0;
/// No board fits in a picture with a side of fewer pixels.
const SMALLEST: u32 = 24;
/// How many lattices are tried at each scale.
const TRIES: usize = 2;
/// Each line must be at least this much in favour of a grid.
pub(crate) const AGREED: f32 = 0.55;
/// With so much agreement no other grid is tried.
const BEYOND_DOUBT: f32 = 0.8;
/// So many points of a board show that one is there, though it cannot be read.
const SOME_BOARD: usize = 40;
/// A Go board has at least so many lines each way.
const FEWEST_GO_LINES: u8 = 5;
/// A person's corners are near enough for so many fits to reach the lines.
const REFITS: usize = 2;
/// More than this share of a board's points must be seen.
const LEAST_SEEN: f64 = 0.5;

/// What `hints` allow of a kind of board.
pub(crate) fn wanted(hints: &Hints, kind: Kind) -> Option<Wanted> {
    let square = |lines: &u8| Size::new((*lines).into(), (*lines).into());
    let (sizes, extent) = match (kind, hints.size) {
        _ if hints.kind.is_some_and(|only| only != kind) => return None,
        (Kind::Go, Some(size)) if size.rows().min(size.cols()) < FEWEST_GO_LINES => return None,
        (Kind::Go, None) => (GO_SIZES.iter().filter_map(square).collect(), Extent::Whole),
        (Kind::Cells, None) => (Vec::new(), Extent::Whole),
        (_, Some(size)) if size == size.transposed() => (vec![size], Extent::Whole),
        (Kind::Go, Some(size)) => (vec![size, size.transposed()], Extent::Part),
        (Kind::Cells, Some(size)) => (vec![size, size.transposed()], Extent::Whole),
    };
    Some(Wanted { kind, sizes, extent })
}

pub(crate) fn find(picture: &RgbImage, hints: &Hints) -> Result<Grid, Unseen> {
    if picture.width().min(picture.height()) < SMALLEST {
        return Err(Unseen::NoBoard);
    }
    if let Some(corners) = hints.corners {
        return within(picture, corners, hints);
    }
    let (mut best, mut agreed, mut unseen) = (None, AGREED, Unseen::NoBoard);
    // Cells that are beyond doubt, unless their lines turn out to be a Go board's.
    let mut cells = None::<(Grid, Glance)>;
    for (kind, side) in ATTEMPTS {
        let is_needed = cells.is_none() || kind == Kind::Go && side < SECOND_OPINION;
        let Some(wanted) = wanted(hints, kind).filter(|_| is_needed) else { continue };
        // Fewer points line up by chance.
        let fewest = if kind == Kind::Go { 16 } else { 4 };
        for lattice in lattices(&finder::points(picture, kind, side), fewest).iter().take(TRIES) {
            let Some((grid, glance)) = settle(picture, lattice, &wanted) else { continue };
            let agreement = agreement(&glance, lattice, &wanted);
            if kind == Kind::Cells && agreement > BEYOND_DOUBT {
                if glance.size.area() >= SOME_BOARD && is_chequered(&glance) {
                    return Ok(grid);
                }
                cells = Some((grid, glance));
                break;
            }
            if kind == Kind::Go {
                cells = cells.or_else(|| as_cells(picture, &grid, hints));
                if let Some((cells, _)) = cells.take_if(|(_, cells)| has_cells(cells, &glance)) {
                    return Ok(cells);
                }
                let is_whole = agreement > AGREED && glance.own().all(|spot| spot.is_in_picture);
                if !is_whole
                    && hints.size.is_none()
                    && let Some(part) = as_diagram(picture, &grid, lattice)
                {
                    return Ok(part);
                }
                cells = cells.filter(|_| agreement <= AGREED);
            }
            if agreement > BEYOND_DOUBT {
                return Ok(grid);
            } else if agreement > agreed {
                (best, agreed) = (Some(grid), agreement);
            } else if glance.matches(Vector2::zeros()).len() >= SOME_BOARD {
                unseen = Unseen::NoEdges;
            }
        }
    }
    match (best, cells) {
        (Some(go), _) if go.kind() == Kind::Go => Ok(go),
        (best, cells) => cells.map(|(grid, _)| grid).or(best).ok_or(unseen),
    }
}

/// How far to believe that the grid of `glance`, which grew from `lattice`, is a whole board.
fn agreement(glance: &Glance, lattice: &[Match], wanted: &Wanted) -> f32 {
    let agreement = glance.agreement(wanted.extent);
    let support = lattice.len() as f64 / glance.size.area() as f64;
    match (wanted.kind, wanted.sizes.is_empty()) {
        (Kind::Go, _) => agreement,
        // A few cells can be imagined in anything, so the finder must have seen them too.
        (Kind::Cells, true) if support < LEAST_SEEN || agreement < BEYOND_DOUBT => 0.0,
        // Something beside the board may look like more cells. A person's word for the size settles that.
        (Kind::Cells, false)
            if support > LEAST_SEEN && glance.is_in_place() && glance.misfit() < SNUG =>
        {
            agreement.max(AGREED + 0.1 * (1.0 + agreement))
        }
        (Kind::Cells, _) => agreement,
    }
}

/// The board of cells that has the lines of a Go board, if the other reader sees one.
fn as_cells(picture: &RgbImage, go: &Grid, hints: &Hints) -> Option<(Grid, Glance)> {
    let (wanted, dual) = (wanted(hints, Kind::Cells)?, go.dual()?);
    let lattice = Glance::new(picture, &dual, 1).matches(Vector2::zeros());
    if 2 * lattice.len() < dual.size().area() {
        return None;
    }
    sure(picture, &lattice, &wanted)
}

/// A diagram may show any number of lines, and any part of a board.
fn as_diagram(picture: &RgbImage, rough: &Grid, lattice: &[Match]) -> Option<Grid> {
    if !diagram::is_square_on(rough) {
        return None;
    }
    let wanted = Wanted { kind: Kind::Go, sizes: Vec::new(), extent: Extent::Part };
    let (grid, _) = sure(picture, lattice, &wanted)?;
    diagram::read(picture, &grid).map(|_| grid)
}

/// The board that has moved by a few lines at most from `last`.
pub(crate) fn near(picture: &RgbImage, last: &Grid, extent: Extent) -> Option<Grid> {
    let lattice = Glance::new(picture, last, 1).matches(Vector2::zeros());
    let wanted = Wanted { kind: last.kind(), sizes: vec![last.size()], extent };
    sure(picture, &lattice, &wanted).map(|(grid, _)| grid)
}

fn sure(picture: &RgbImage, lattice: &[Match], wanted: &Wanted) -> Option<(Grid, Glance)> {
    let is_sure =
        |glance: &Glance| glance.agreement(wanted.extent) > BEYOND_DOUBT && glance.misfit() < SNUG;
    settle(picture, lattice, wanted).filter(|(_, glance)| is_sure(glance))
}

/// The grid between a person's corners, of the kind and the size that fit best, moved onto the lines.
fn within(
    picture: &RgbImage,
    mut corners: [Point2<f64>; 4],
    hints: &Hints,
) -> Result<Grid, Unseen> {
    let centre = corners.iter().map(|corner| corner.coords / 4.0).sum::<Vector2<f64>>();
    let bearing = |corner: &Point2<f64>| (corner.y - centre.y).atan2(corner.x - centre.x);
    corners.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    let side = |index: usize| corners[(index + 1) % 4] - corners[index % 4];
    // A few pixels of one colour would read as a bare board.
    let is_long = |index| side(index).norm() >= SMALLEST.into();
    if !(0..4).all(|index| is_long(index) && side(index).perp(&side(index + 1)) > 0.0) {
        return Err(Unseen::Corners);
    }
    let mut best = [None, None];
    for wanted in [Kind::Go, Kind::Cells].into_iter().filter_map(|kind| wanted(hints, kind)) {
        let is_likely = |size: &Size| hints.size.is_some() || *size == size.transposed();
        for size in wanted.each_size().into_iter().filter(is_likely) {
            let given = Vec::from_iter(grid::corners(wanted.kind, size).into_iter().zip(corners));
            let grid = Grid::through(&given, wanted.kind, size).ok_or(Unseen::Corners)?;
            let (share, grid) = snapped(picture, grid);
            // A few large cells can be imagined in anything, so those count by their number.
            let score = if wanted.kind == Kind::Go { share } else { share * size.area() as f64 };
            let best = &mut best[wanted.kind as usize];
            if share > LEAST_SEEN && best.as_ref().is_none_or(|(most, _)| score > *most) {
                *best = Some((score, grid));
            }
        }
    }
    match best.map(|best| best.map(|(_, grid)| grid)) {
        [Some(go), _] => {
            let cells = as_cells(picture, &go, hints);
            Ok(cells
                .filter(|(_, cells)| has_cells(cells, &Glance::new(picture, &go, 1)))
                .map_or(go, |(grid, _)| grid))
        }
        [None, cells] => cells.ok_or(Unseen::Corners),
    }
}

/// The share of a rough grid's points that are seen once it is moved onto the lines, and that grid. The
/// person's word stands for the edges, so it counts for nothing if it has moved far from them.
fn snapped(picture: &RgbImage, rough: Grid) -> (f64, Grid) {
    let (mut glance, mut grid) = (Glance::new(picture, &rough, 1), rough.clone());
    for _ in 0..REFITS {
        let Some(nearer) = refit(&grid, &glance) else { break };
        (glance, grid) = (Glance::new(picture, &nearer, 1), nearer);
    }
    let pitch = (rough.pixel(Point2::new(1.0, 1.0)) - rough.pixel(Point2::origin())).norm();
    let has_stayed = grid
        .corners()
        .iter()
        .zip(rough.corners())
        .all(|(now, then)| (now - then).norm() < pitch / 2.0);
    let share = glance.matches(Vector2::zeros()).len() as f64 / grid.size().area() as f64;
    let counts = grid.kind() == Kind::Go || has_stayed && glance.misfit() < 2.0 * SNUG;
    (if counts { share } else { 0.0 }, grid)
}
