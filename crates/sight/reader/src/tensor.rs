//! What the networks take and give.

use nalgebra::{DMatrix, Matrix2, Vector2};

/// A channel's level is its mean, but for this share of all three's and a little more. Otherwise
/// the noise of a channel that has no light would drown the others.
const SHARED: f32 = 0.25;
const DARK: f32 = 5.0;
/// Added before the logarithm, which would otherwise make much of the noise in what is black.
const FLARE: f32 = 12.0;

/// A picture with any number of channels.
#[derive(Debug, Clone)]
pub(crate) struct Tensor {
    pub width: usize,
    /// A column for each cell, row by row.
    pub values: DMatrix<f32>,
}

impl Tensor {
    /// From red, green and blue. Dividing each by its level takes out the exposure and the light's colour.
    pub fn of_pixels(width: usize, pixels: Vec<f32>) -> Self {
        let mut values = DMatrix::from_vec(3, pixels.len() / 3, pixels);
        let means = values.column_mean();
        let gains = means.map(|mean| 1.0 / ((1.0 - SHARED) * mean + SHARED * means.mean() + DARK));
        for pixel in values.as_mut_slice().as_chunks_mut::<3>().0 {
            *pixel = [0, 1, 2].map(|channel| (pixel[channel] - means[channel]) * gains[channel]);
        }
        Self { width, values }
    }

    /// The same by logarithms, in which a dark piece on a dark square stands out as a light one does on a light one.
    pub fn of_logarithms(width: usize, pixels: Vec<f32>) -> Self {
        let mut values = DMatrix::from_vec(3, pixels.len() / 3, pixels);
        let gains = values.column_mean().map(|mean| 1.0 / (mean + FLARE));
        for pixel in values.as_mut_slice().as_chunks_mut::<3>().0 {
            *pixel = [0, 1, 2].map(|channel| ((pixel[channel] + FLARE) * gains[channel]).ln());
        }
        Self { width, values }
    }

    pub fn height(&self) -> usize {
        self.values.ncols() / self.width
    }

    /// Turned or mirrored, so that a step `s` from the centre shows what `symmetry * s` did.
    pub fn turned(&self, symmetry: &Matrix2<f64>) -> Self {
        let (size, channels) =
            (Vector2::new(self.width, self.height()).cast(), self.values.nrows());
        let (turned, steps) = (symmetry.abs() * size, Vector2::new(1.0, size.x));
        let centre = |size: Vector2<f64>| size.add_scalar(-1.0) / 2.0;
        let first = steps.dot(&(centre(size) - symmetry * centre(turned))) as isize;
        let [across, down] = [0, 1].map(|axis| steps.dot(&symmetry.column(axis)) as isize);
        let mut values = Vec::with_capacity(self.values.len());
        for y in 0..turned.y as isize {
            for from in (0..turned.x as isize).map(|x| (first + x * across + y * down) as usize) {
                values.extend(&self.values.as_slice()[from * channels..][..channels]);
            }
        }
        Self {
            width: turned.x as usize,
            values: DMatrix::from_vec(channels, self.values.ncols(), values),
        }
    }

    /// The values, with so many cells of zeros on every side.
    pub fn padded(&self, margin: usize) -> Vec<f32> {
        let channels = self.values.nrows();
        let (row, side) = (self.width * channels, margin * channels);
        let above = margin * (row + 2 * side) + side;
        let mut padded = Vec::with_capacity(self.height() * (row + 2 * side) + 2 * above);
        padded.resize(above, 0.0);
        for values in self.values.as_slice().chunks_exact(row) {
            padded.extend(values);
            padded.resize(padded.len() + 2 * side, 0.0);
        }
        padded.resize(padded.len() + above - 2 * side, 0.0);
        padded
    }
}
