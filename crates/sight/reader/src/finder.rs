//! The places in a picture that look like points of a board.

use image::RgbImage;
use nalgebra::{Point2, Vector2};

use crate::Kind;
use crate::network::{Network, probability};
use crate::resize::resize;
use crate::tensor::Tensor;

/// A point midway between four cells is about half as near to each as one on a cell.
const NEAR: f32 = 0.2;
/// Room for several boards.
const MAX_POINTS: usize = 1500;

/// The likeliest first. It works where the pitch is 10 to 28 pixels, once the picture is scaled to
/// the area of a square of `side`.
pub(crate) fn points(picture: &RgbImage, kind: Kind, side: f64) -> Vec<Point2<f64>> {
    let whole = Vector2::new(picture.width(), picture.height()).cast::<f64>();
    let size = (whole * side / whole.product().sqrt()).map(|length| length.round().max(1.0));
    let pixels =
        resize(picture, size.x as u32, size.y as u32).iter().map(|&level| level.into()).collect();
    let network = Network::finder(kind);
    let output = network.run(Tensor::of_pixels(size.x as usize, pixels));

    let mut votes = Vec::new();
    for (index, cell) in output.values.column_iter().enumerate() {
        if probability(cell[0]) > NEAR {
            let centre = Vector2::new(index % output.width, index / output.width).cast::<f64>();
            votes.push((
                cell[0],
                (centre + Vector2::new(cell[1], cell[2]).cast()) * network.stride() as f64,
            ));
        }
    }
    votes.sort_by(|a, b| b.0.total_cmp(&a.0));
    // Votes within so many pixels of each other mean one point. Nothing marks the middle of a cell exactly.
    let same = if kind == Kind::Go { 4.0 } else { 6.0 };
    let mut points: Vec<Vector2<f64>> = Vec::new();
    for (_, vote) in votes {
        if points.len() < MAX_POINTS && points.iter().all(|point| (point - vote).norm() > same) {
            points.push(vote);
        }
    }
    let scale = whole.component_div(&size);
    let unscaled =
        |point: Vector2<f64>| point.add_scalar(0.5).component_mul(&scale).add_scalar(-0.5);
    points.into_iter().map(|point| unscaled(point).into()).collect()
}
