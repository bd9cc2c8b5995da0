//! Sets of pixels.

use std::ops::Range;

use kibitz_motion::{Arm, Visual};
use kibitz_table::{Guard, bounds};
use nalgebra::Point3;

/// The camera is placed by hand and not calibrated, so its pictures may be off by this share of the
/// focal length.
pub(crate) const ROUGHNESS: f64 = 0.075;
/// Pixels count as one thing if they are in one square of this side.
const BLOCK: usize = 8;

/// The corners of a box round a part of the arm.
pub(crate) fn corners(part: Visual) -> impl Iterator<Item = Point3<f64>> {
    let half = part.shape.half_size();
    let sign = |bits: usize, axis: usize| if bits >> axis & 1 == 1 { 1.0 } else { -1.0 };
    (0..8).map(move |bits| {
        part.pose * Point3::from(half.map_with_location(|i, _, v| v * sign(bits, i)))
    })
}

/// For each pixel, whether it may show the arm in one of `states`, or the piece in its hand.
pub(crate) fn of_arm(guard: &Guard, arm: &Arm, states: &[Vec<f64>]) -> Vec<bool> {
    let (lens, pose) = (guard.lens(), guard.pose());
    let [width, height] = lens.size.map(|side| side as usize);
    let mut mask = vec![false; width * height];
    for (_, part) in states.iter().flat_map(|state| arm.moving_parts(state)) {
        let pixels =
            corners(part).map(|corner| lens.project(&pose.inverse_transform_point(&corner)));
        let [low, high] = bounds(pixels);
        let span = |axis: usize, side: usize| -> Range<usize> {
            let slack = ROUGHNESS * lens.focal.x;
            ((low[axis] - slack) as usize).min(side)..((high[axis] + slack) as usize).min(side)
        };
        span(1, height).for_each(|y| mask[y * width..][span(0, width)].fill(true));
    }
    mask
}

/// The most of `pixels` that lie together, in a picture of this `width`.
pub(crate) fn largest_patch(pixels: impl Iterator<Item = usize>, width: usize) -> usize {
    // Squares that overlap by half, so that no patch is lost between two.
    let mut counts = std::collections::BTreeMap::new();
    for pixel in pixels {
        let [x, y] = [pixel % width, pixel / width].map(|at| 2 * at / BLOCK);
        for square in [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)] {
            *counts.entry(square).or_default() += 1;
        }
    }
    counts.into_values().max().unwrap_or(0)
}
