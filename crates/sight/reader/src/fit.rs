//! Moves a rough grid onto a board's points, and to its edges.

use image::RgbImage;
use kibitz_board::Size;
use nalgebra::Vector2;

use crate::Kind;
use crate::grid::Grid;
use crate::lattice::Match;
use crate::reader::{Extent, Glance, Spot};

/// A lattice of a few points grows to a board, and settles there, within so many fits.
const MAX_FITS: usize = 7;
/// Points that are this near, in pitches, read as well as exact ones.
pub(crate) const SNUG: f64 = 0.12;
/// No one point says more than these log odds of where the board ends.
const MAX_VOTE: f32 = 4.0;
/// Where the size is free, a place without a vote counts this much against holding it.
const VACANCY: f32 = 0.3;
/// A board with no more points than this is read from two sides while its edges are looked for.
const SMALL: usize = 24;
/// The fewest rows and columns of a board whose size is not given.
const FEWEST_LINES: u8 = 3;

/// The boards that are looked for.
#[derive(Debug, Clone)]
pub(crate) struct Wanted {
    pub kind: Kind,
    /// Any, if there is none.
    pub sizes: Vec<Size>,
    pub extent: Extent,
}

impl Wanted {
    /// Those sizes, or all.
    pub fn each_size(&self) -> Vec<Size> {
        let lines = || usize::from(FEWEST_LINES)..=Size::MAX_SIDE.into();
        let all = lines().flat_map(|rows| lines().filter_map(move |cols| Size::new(rows, cols)));
        if self.sizes.is_empty() { all.collect() } else { self.sizes.clone() }
    }
}

/// Reads round a lattice, moves the grid to where the board seems to be, and so on until it stays.
pub(crate) fn settle(
    picture: &RgbImage,
    lattice: &[Match],
    wanted: &Wanted,
) -> Option<(Grid, Glance)> {
    let votes =
        Vec::from_iter(lattice.iter().map(|(place, _)| (place.coords.map(|at| at as i32), 1.0)));
    let (origin, size) = frame(&votes, wanted);
    let renumbered = lattice.iter().map(|(place, pixel)| (place - origin.cast(), *pixel));
    let mut next = Grid::through(&Vec::from_iter(renumbered), wanted.kind, size);
    for fits in 1..=MAX_FITS {
        let Some(grid) = next else { break };
        // Small boards are quick to read, and have few points to vote on their edges.
        let glance = Glance::new(picture, &grid, if grid.size().area() <= SMALL { 2 } else { 1 });
        let vote = |spot: &Spot| match wanted.extent {
            Extent::Part if !spot.is_in_picture => (spot.place, -MAX_VOTE),
            _ => (spot.place, spot.on_board.clamp(-MAX_VOTE, MAX_VOTE)),
        };
        let (origin, size) = frame(&Vec::from_iter(glance.spots.iter().map(vote)), wanted);
        let stays = (origin, size) == (Vector2::zeros(), grid.size());
        let matches = glance.matches(origin);
        next = Grid::through(&matches, wanted.kind, size).map(|grid| grid.bent(&matches));
        if stays && glance.misfit() < SNUG || fits == MAX_FITS {
            return Some((next.filter(|_| stays).unwrap_or(grid), glance));
        }
    }
    None
}

/// `grid`, moved onto the points that `glance` saw round it.
pub(crate) fn refit(grid: &Grid, glance: &Glance) -> Option<Grid> {
    let matches = glance.matches(Vector2::zeros());
    Some(Grid::through(&matches, grid.kind(), grid.size())?.bent(&matches))
}

/// The first point and the size of the rectangle that holds the most votes; of equals, the first.
fn frame(votes: &[(Vector2<i32>, f32)], wanted: &Wanted) -> (Vector2<i32>, Size) {
    let ayes = || votes.iter().filter(|(_, vote)| *vote > 0.0).map(|(place, _)| *place);
    let [low, high] = [ayes().reduce(|a, b| a.inf(&b)), ayes().reduce(|a, b| a.sup(&b))]
        .map(Option::unwrap_or_default);
    let (sizes, vacancy) =
        (wanted.each_size(), if wanted.sizes.is_empty() { VACANCY } else { 0.0 });
    let mut best = (f32::MIN, Vector2::zeros(), sizes[0]);
    for size in sizes {
        let last = Vector2::new(size.cols(), size.rows()).cast::<i32>().add_scalar(-1);
        if vacancy > 0.0
            && (last - (high - low).sup(&Vector2::repeat(FEWEST_LINES.into()))).max() > 0
        {
            continue;
        }
        let starts = |axis: usize| {
            low[axis].min(high[axis] - last[axis])..=low[axis].max(high[axis] - last[axis])
        };
        for origin in starts(0).flat_map(|x| starts(1).map(move |y| Vector2::new(x, y))) {
            let inside =
                votes.iter().filter(|(place, _)| *place >= origin && place - origin <= last);
            let total =
                inside.map(|(_, vote)| vote + vacancy).sum::<f32>() - vacancy * size.area() as f32;
            if total > best.0 {
                best = (total, origin, size);
            }
        }
    }
    (best.1, best.2)
}
