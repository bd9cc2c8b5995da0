//! A board, redrawn as if from above.

use image::RgbImage;
use nalgebra::Point2;

use crate::Kind;
use crate::grid::Grid;
use crate::pixels::colour_at;
use crate::tensor::Tensor;

/// So many lines beyond the grid are drawn too, to see that the board ends.
pub(crate) const MARGIN: usize = 2;
/// Up to so many of the picture's pixels may lie between two samples.
const SAMPLE_SPACING: f64 = 1.3;
/// Bounds the work for a grid that reaches the horizon.
const MAX_SAMPLES: usize = 6;

/// The grid and its margin, with `pitch` pixels from point to point, and black where the picture ends.
pub(crate) fn redraw(picture: &RgbImage, grid: &Grid, pitch: usize) -> Tensor {
    let [columns, rows] =
        [grid.size().cols(), grid.size().rows()].map(|n| usize::from(n) + 2 * MARGIN);
    let [width, height] = [columns, rows].map(|points| pitch * (points - 1) + 1);
    let mut pixels = vec![0.0; 3 * width * height];
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let [a, b, c, d] = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[right, down]| {
            grid.pixel(Point2::new(column + right, row + down).map(|at| at as f64 - MARGIN as f64))
        });
        let [across, down] = [b - a, c - a].map(|step| {
            ((step.norm() / SAMPLE_SPACING / pitch as f64).ceil() as usize).clamp(1, MAX_SAMPLES)
        });
        let share = |pixel: usize, part: usize, parts: usize| {
            ((pixel % pitch) as f64 + (part as f64 + 0.5) / parts as f64 - 0.5) / pitch as f64
        };
        let span = |cell: usize, end: usize| cell * pitch..end.min((cell + 1) * pitch);
        for (y, part) in span(row, height).flat_map(|y| (0..down).map(move |part| (y, part))) {
            let [left, right] =
                [a.lerp(&c, share(y, part, down)), b.lerp(&d, share(y, part, down))];
            for (x, part) in
                span(column, width).flat_map(|x| (0..across).map(move |part| (x, part)))
            {
                let colour = colour_at(picture, left.lerp(&right, share(x, part, across)));
                let colour = colour.unwrap_or_default() / (across * down) as f32;
                let pixel = &mut pixels[3 * (y * width + x)..][..3];
                pixel.iter_mut().zip(&colour).for_each(|(sum, level)| *sum += level);
            }
        }
    }
    match grid.kind() {
        Kind::Go => Tensor::of_pixels(width, pixels),
        Kind::Cells => Tensor::of_logarithms(width, pixels),
    }
}
