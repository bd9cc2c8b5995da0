//! Go diagrams and screenshots, whose letters, numbers and hints would mislead the reader.
//!
//! They are drawn and not photographed, so each stone lies exactly on its point. Its rim then says what
//! it is, whatever is written in its middle.

use image::RgbImage;
use kibitz_board::Player;
use nalgebra::{Point2, Vector2};

use crate::grid::{Grid, place_of};
use crate::pixels::{Rgb, colour_at, median};
use crate::{Belief, Kind, Reading};

/// A diagram's corners are within so many pitches of a rectangle that is square to the picture.
const SKEW: f64 = 0.12;
/// The ways from a point in which its rim is sampled, in degrees within each quadrant: clear of the lines.
const BEARINGS: [f64; 3] = [27.0, 45.0, 63.0];
/// In pitches: just inside a stone, and the span in which its outline lies.
const RIM: f64 = 0.37;
const OUTLINE: [f64; 6] = [0.41, 0.43, 0.45, 0.47, 0.49, 0.51];
/// Colours that differ by less, from 0 to 255, are one.
const ALIKE: f32 = 28.0;
/// No photo is this even from one side of a board to the other.
const FLAT: f32 = 1.5;
/// A stone's channels differ by less than this. A hint has a colour.
const GREY: f32 = 42.0;
/// A black stone's rim is darker than the first, and a white one's lighter than the second.
const SHADES: [f32; 2] = [95.0, 150.0];
/// In a diagram with a grain no more than this share of the points are unclear, or of the stones off their points.
const RAGGED: f64 = 0.04;

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Empty,
    Stone { side: Player, fills_rim: bool },
    Unclear,
}

pub(crate) fn is_square_on(grid: &Grid) -> bool {
    let corners = grid.corners();
    let pitch = (corners[1] - corners[0]).norm() / f64::from(grid.size().cols() - 1);
    let is_straight =
        |index: usize| (corners[(index + 1) % 4] - corners[index]).amin() < SKEW * pitch;
    grid.kind() == Kind::Go && (0..4).all(is_straight)
}

/// Nothing, unless the picture is a diagram.
pub(crate) fn read(picture: &RgbImage, grid: &Grid) -> Option<Reading> {
    if !is_square_on(grid) {
        return None;
    }
    let size = grid.size();
    let colour = |place: Point2<f64>| colour_at(picture, grid.pixel(place));
    let between = size.squares().filter(|square| square.row > 0 && square.col > 0);
    let between = Vec::from_iter(
        between.filter_map(|square| colour(place_of(square) - Vector2::repeat(0.5))),
    );
    let paper = median(&between)?;
    let signs = Vec::from_iter(
        size.squares().map(|square| sign(paper, |way| colour(place_of(square) + way))),
    );

    let count = |is: fn(&Sign) -> bool| signs.iter().filter(|sign| is(sign)).count() as f64;
    let blotches = between.iter().filter(|colour| (*colour - paper).amax() > ALIKE).count() as f64;
    let is_flat = 4 * between.iter().filter(|colour| (*colour - paper).amax() < FLAT).count()
        > 3 * between.len();
    let is_neat = count(|sign| *sign == Sign::Unclear) + blotches <= RAGGED * size.area() as f64
        && count(|sign| matches!(sign, Sign::Stone { fills_rim: false, .. }))
            <= RAGGED * count(|sign| matches!(sign, Sign::Stone { .. }));
    let belief = |sign: &Sign| match *sign {
        Sign::Empty => Belief::certain(None),
        Sign::Stone { side, .. } => Belief::certain(Some(side)),
        Sign::Unclear => Belief::UNKNOWN,
    };
    (is_flat || is_neat).then(|| Reading { size, beliefs: signs.iter().map(belief).collect() })
}

/// `colour` gives what is a way from the point, in pitches.
fn sign(paper: Rgb, colour: impl Fn(Vector2<f64>) -> Option<Rgb>) -> Sign {
    let bearings =
        (0..4).flat_map(|quadrant| BEARINGS.map(|degrees| degrees + 90.0 * f64::from(quadrant)));
    let ways = bearings.map(f64::to_radians).map(|angle| Vector2::new(angle.cos(), angle.sin()));
    let (ways, rim): (Vec<_>, Vec<_>) =
        ways.filter_map(|way| Some((way, colour(way * RIM)?))).unzip();
    let Some(usual) = median(&rim) else { return Sign::Unclear };
    let is_outlined = |way: &&Vector2<f64>| {
        let darkest =
            OUTLINE.iter().filter_map(|&radius| colour(*way * radius)).map(|colour| colour.mean());
        darkest.fold(f32::MAX, f32::min) < usual.mean().min(paper.mean()) - ALIKE
    };
    let is_most = |count: usize| 4 * count >= 3 * rim.len();
    let is_paper = |colour: &Rgb| {
        let difference = colour - paper;
        difference.amax() < ALIKE && difference.max() - difference.min() < 0.6 * ALIKE
    };
    let covered = rim.iter().filter(|colour| !is_paper(colour)).count();
    let is_grey = usual.max() - usual.min() < GREY;
    match usual.mean() {
        shade
            if is_grey && shade > SHADES[1] && is_most(ways.iter().filter(is_outlined).count()) =>
        {
            Sign::Stone { side: Player::O, fills_rim: true }
        }
        _ if is_paper(&usual) && 3 * covered <= rim.len() => Sign::Empty,
        _ if is_paper(&usual) => Sign::Unclear,
        shade if is_grey && shade < SHADES[0] => {
            Sign::Stone { side: Player::X, fills_rim: covered + 1 >= rim.len() }
        }
        shade if is_grey && shade > SHADES[1] => {
            Sign::Stone { side: Player::O, fills_rim: covered + 1 >= rim.len() }
        }
        // The paper, darkened or paled, may be a stone that is marked as dead, or one that is only suggested.
        _ if is_grey || usual.normalize().dot(&paper.normalize()) > 0.99 => Sign::Unclear,
        _ => Sign::Empty,
    }
}
