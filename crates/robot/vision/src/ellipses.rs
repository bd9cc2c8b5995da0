//! The older method: a square is empty if its insert shows as an ellipse, has an O if a smaller
//! ellipse shows, and has an X if none does. Several thresholds vote.

use std::f64::consts::FRAC_PI_4;

use kibitz_reader::Belief;
use kibitz_reader::pixels::Rgb;
use kibitz_table::Table;
use nalgebra::Point2;
use opencv::core::{Mat, Point, Vector};
use opencv::imgproc::{self, CHAIN_APPROX_NONE, RETR_LIST};

use crate::plan::Plan;
use crate::sight::Sight;

/// The thresholds, between the least and the most in a square: of white for the insert, and of
/// colour for an O.
const LEVELS: [f32; 7] = [0.25, 0.32, 0.39, 0.46, 0.53, 0.6, 0.67];
/// The votes that settle it.
const MAJORITY: usize = 5;
/// An outline is an ellipse if it strays from the fitted one by less than this share of the radius.
const MAX_STRAY: f64 = 0.055;
/// With its side, an O is between these many of its widths across.
const O_SIZE: [f64; 2] = [0.8, 1.5];
/// A whole insert is about two of the square's radii across.
const INSERT_SIZE: [f64; 2] = [1.7, 2.2];

struct Outline {
    /// From the square's middle.
    off_centre: f64,
    /// The lengths of the fitted ellipse's axes.
    axes: [f64; 2],
    is_ellipse: bool,
}

/// What the square whose insert shows at `centre` holds.
pub(crate) fn believe(table: &Table, sight: &Sight, centre: Point2<f64>) -> opencv::Result<Belief> {
    let (radius, width) = (table.squares.radius, table.pieces.width);
    let plan = Plan::close_up(table, sight, centre, table.board.pitch / 2.0);
    let channel = |value: fn(Rgb) -> f32| {
        let values = Vec::from_iter(plan.colours.iter().map(|colour| colour.map_or(0.0, value)));
        let inside = || plan.disc(centre, table.board.pitch / 2.0).map(|index| values[index]);
        let (least, most) = (inside().fold(f32::MAX, f32::min), inside().fold(0.0, f32::max));
        move |share: f32| {
            Vec::from_iter(
                values.iter().map(|&value| u8::from(value > least + share * (most - least))),
            )
        }
    };
    let (white, coloured) =
        (channel(|colour| colour.min()), channel(|colour| colour.max() - colour.min()));
    let is_ellipse = |outline: &Outline, [least, most]: [f64; 2]| {
        outline.is_ellipse
            && outline.off_centre < radius * 0.8
            && outline.axes.iter().all(|axis| (least..most).contains(axis))
    };

    let mut votes = [0; 3];
    for level in LEVELS {
        let mut whites = outlines(&plan, &white(level), centre)?;
        whites.retain(|outline| outline.off_centre < radius);
        let state = match whites.as_slice() {
            [insert] if is_ellipse(insert, INSERT_SIZE.map(|radii| radii * radius)) => 0,
            _ => {
                let is_o =
                    |outline: &Outline| is_ellipse(outline, O_SIZE.map(|widths| widths * width));
                1 + usize::from(outlines(&plan, &coloured(level), centre)?.iter().any(is_o))
            }
        };
        votes[state] += 1;
    }
    Ok(Belief(match votes.iter().position(|&count| count >= MAJORITY) {
        Some(winner) => std::array::from_fn(|state| f64::from(u8::from(state == winner))),
        None => votes.map(|count| count as f64 / LEVELS.len() as f64),
    }))
}

fn outlines(plan: &Plan, mask: &[u8], centre: Point2<f64>) -> opencv::Result<Vec<Outline>> {
    /// Fewer points than this are a speck.
    const LEAST_POINTS: usize = 10;
    let ([width, height], mut contours) =
        (plan.size.map(|side| side as i32), Vector::<Vector<Point>>::new());
    let mask = Mat::new_rows_cols_with_data(height, width, mask)?;
    imgproc::find_contours_def(&mask, &mut contours, RETR_LIST, CHAIN_APPROX_NONE)?;
    let outline = |contour: Vector<Point>| {
        let ellipse = imgproc::fit_ellipse(&contour)?;
        let middle = Point2::new(ellipse.center.x, ellipse.center.y).cast::<f64>();
        let axes = [ellipse.size.width, ellipse.size.height].map(f64::from);
        let turn = nalgebra::Rotation2::new(-f64::from(ellipse.angle).to_radians());
        let stray = |point: Point| {
            let own = turn * (Point2::new(point.x, point.y).cast::<f64>() - middle);
            ((2.0 * own.x / axes[0]).hypot(2.0 * own.y / axes[1]) - 1.0).abs()
        };
        let mean_stray = contour.iter().map(stray).sum::<f64>() / contour.len() as f64;
        let is_filled = imgproc::contour_area_def(&contour)? > 0.8 * FRAC_PI_4 * axes[0] * axes[1];
        Ok(Outline {
            off_centre: (middle.coords - plan.position(centre)).norm() * plan.step,
            axes: axes.map(|axis| (axis + 1.0) * plan.step),
            is_ellipse: mean_stray < MAX_STRAY && is_filled,
        })
    };
    contours.into_iter().filter(|contour| contour.len() >= LEAST_POINTS).map(outline).collect()
}
