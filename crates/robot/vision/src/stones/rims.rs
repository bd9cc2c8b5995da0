//! Where each stone lies. Wood is much more red than blue, in light and in shadow, and stones of
//! either colour are not.

use std::f64::consts::{FRAC_PI_4, TAU};

use kibitz_board::{Piece, Player};
use kibitz_reader::pixels::Rgb;
use kibitz_table::{BoardPose, Sighting, Table, Trays};
use nalgebra::{Matrix3, Point2, Vector2, Vector3};

use crate::pieces::peaks;
use crate::plan::Plan;
use crate::sight::Sight;

/// As shares of white: the brightest black stone, and the darkest white one.
const BLACK: f32 = 0.3;
const WHITE: f32 = 0.5;
/// Wood's red exceeds its blue by more than this share of the red.
const WOOD: f32 = 0.22;
/// A shadow has only the room's light, which may be warmer than that on the marks. So a white stone
/// that is darker than this may be so much redder.
const SHADED: f32 = 0.8;
const SHADED_STONE: f32 = 0.3;
/// A stone's colour must fill this share of its outline.
const FILLED: f64 = 0.6;
/// A rim is looked for along so many rays, at so many steps to either side of where it should be,
/// each of this share of the stone's width.
const RAYS: u32 = 24;
const STEPS: i32 = 6;
const STEP: f64 = 0.025;
/// A stone among eight others shows its rim on so many.
const FEWEST_RAYS: usize = 7;
/// From stone to wood, red gains on blue by at least this share of white.
const LEAST_STEP: f32 = 0.06;
/// A rim is within this share of the width of a circle, and that circle of the stones' size.
const ROUND: f64 = 0.025;
const SAME_SIZE: f64 = 0.06;

fn owner(colour: Rgb) -> Option<Player> {
    let reddest = if colour.max() < SHADED { SHADED_STONE } else { WOOD };
    match colour.max() < BLACK {
        true => Some(Player::X),
        false => (colour.min() > WHITE && !is_redder(colour, reddest)).then_some(Player::O),
    }
}

pub(super) fn is_wood(colour: Rgb) -> bool {
    is_redder(colour, WOOD) && colour.x > BLACK
}

fn is_redder(colour: Rgb, share: f32) -> bool {
    colour.x - colour.z > share * colour.x
}

/// Every stone: first those near a place, and then any in what is left of their colours.
pub(super) fn find(table: &Table, sight: &Sight, board: &BoardPose) -> Vec<Sighting> {
    let (plan, trays, width) =
        (Plan::of_table(table, sight), Trays::new(table, board), table.pieces.width);
    let mut owners = Vec::from_iter(plan.colours.iter().map(|colour| colour.and_then(owner)));
    for &mark in &table.marks.places {
        let mark = plan.apparent(Point2::from(mark).coords.push(0.0).into());
        plan.disc(mark, table.marks.disc_radius).for_each(|index| owners[index] = None);
    }
    let (least, rim) =
        (FILLED * FRAC_PI_4 * (width / plan.step).powi(2), table.pieces.height / 2.0);
    let mut stones: Vec<Sighting> = Vec::new();
    let mut try_at = |owners: &mut [Option<Player>], owner: Player, middle: Point2<f64>| {
        let own = plan.disc(middle, width / 2.0).filter(|&index| owners[index] == Some(owner));
        let (sum, count) = own.fold((Vector2::zeros(), 0.0), |(sum, count), index| {
            (sum + plan.point(index).coords, count + 1.0)
        });
        let middle = (count >= least).then(|| Point2::from(sum / count))?;
        let floor = trays.support(middle);
        let centre = |rough| centre(sight, rough, floor + rim, width);
        let (centre, _) =
            centre(centre(plan.real(middle, floor + rim))?.0).filter(|found| found.1)?;
        let is_new = stones.iter().all(|other| (other.spot.xy() - centre).norm() > width / 2.0);
        let covered = plan.disc(plan.apparent(centre.coords.push(floor + rim).into()), width / 2.0);
        covered.for_each(|index| owners[index] = None);
        stones.extend(is_new.then(|| Sighting {
            piece: Piece::plain(owner),
            spot: centre.coords.push(floor).into(),
        }));
        Some(())
    };
    for owner in Player::BOTH {
        for place in table.places() {
            try_at(
                &mut owners,
                owner,
                plan.apparent(table.locate(place, board) + Vector3::z() * rim),
            );
        }
        let left = Vec::from_iter(owners.iter().map(|&other| other == Some(owner)));
        for peak in peaks(&plan, &left, width, least) {
            try_at(&mut owners, owner, peak);
        }
    }
    stones
}

/// The middle of the circle through the rim near `rough`, and whether that is a stone's.
fn centre(
    sight: &Sight,
    rough: Point2<f64>,
    height: f64,
    width: f64,
) -> Option<(Point2<f64>, bool)> {
    let mut rays = Vec::from_iter((0..RAYS).filter_map(|ray| {
        let (sine, cosine) = (TAU * (f64::from(ray) + 0.5) / f64::from(RAYS)).sin_cos();
        let way = Vector2::new(cosine, sine);
        let colour =
            |step| sight.colour_of(rough + way * width * (0.5 + f64::from(step) * STEP), height);
        Some((way.push(1.0), rim(colour)? * STEP))
    }));
    // The worst ray is dropped until all agree. It may have met a line, or a neighbour.
    while rays.len() >= FEWEST_RAYS {
        let squares: Matrix3<f64> = rays.iter().map(|(way, _)| way * way.transpose()).sum();
        let products: Vector3<f64> = rays.iter().map(|(way, beyond)| way * *beyond).sum();
        // The stones' size is known, and counts as much as a few rays.
        let fit =
            (squares + Matrix3::from_diagonal(&(Vector3::z() * 2.0))).try_inverse()? * products;
        let miss = |index: &usize| (rays[*index].0.dot(&fit) - rays[*index].1).abs();
        let worst = (0..rays.len()).max_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        if miss(&worst) < ROUND {
            return Some((rough + fit.xy() * width, fit.z.abs() < SAME_SIZE));
        }
        rays.swap_remove(worst);
    }
    None
}

/// At which step the colours along a ray turn from stone to wood most steeply.
fn rim(colour: impl Fn(i32) -> Option<Rgb>) -> Option<f64> {
    let colours: Vec<Rgb> = (-STEPS..=STEPS).map(colour).collect::<Option<_>>()?;
    is_wood(*colours.last()?).then_some(())?;
    let redness = |colour: &Rgb| colour.x - colour.z;
    // As a share of the red, redness does not rise again where the stone's shadow ends. A black
    // stone has too little red to divide by.
    let is_black = colours[0].max() < BLACK;
    let level = |colour: &Rgb| redness(colour) / if is_black { 1.0 } else { colour.x.max(BLACK) };
    let rises = Vec::from_iter(colours.windows(3).map(|three| level(&three[2]) - level(&three[0])));
    let steepest = (0..rises.len()).max_by(|&a, &b| rises[a].total_cmp(&rises[b]))?;
    let (mut moment, mut total) = (0.0, 0.0);
    for (index, rise) in rises.iter().enumerate().filter(|(index, _)| index.abs_diff(steepest) <= 2)
    {
        let weight = f64::from(rise - rises[steepest] / 2.0).max(0.0);
        (moment, total) = (moment + weight * (index as f64 + 1.0), total + weight);
    }
    let is_plain = redness(colours.last()?) - redness(&colours[0]) > LEAST_STEP && total > 0.0;
    is_plain.then(|| moment / total - f64::from(STEPS))
}
