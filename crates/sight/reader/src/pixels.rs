//! Colours in a picture, and their statistics.

use image::RgbImage;
use nalgebra::{Point2, Vector3};

/// Red, green and blue.
pub type Rgb = Vector3<f32>;

/// The colour between pixels, from 0 to 255, if `pixel` is in the picture.
#[inline]
pub fn colour_at(picture: &RgbImage, pixel: Point2<f64>) -> Option<Rgb> {
    let (x, y) = (pixel.x as f32, pixel.y as f32);
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    if !(x >= 0.0 && y >= 0.0 && x + 1.0 < width as f32 && y + 1.0 < height as f32) {
        return None;
    }
    let (column, row) = (x as usize, y as usize);
    let along = |row: usize| {
        let pair = &picture.as_raw()[3 * (row * width + column)..][..6];
        let colour =
            |at: usize| Rgb::new(pair[at].into(), pair[at + 1].into(), pair[at + 2].into());
        colour(0).lerp(&colour(3), x - column as f32)
    };
    Some(along(row).lerp(&along(row + 1), y - row as f32))
}

/// The value that `share` of `values` are below, if there are any.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values = Vec::from_iter(values);
    let at = ((values.len().checked_sub(1)? as f32) * share).round() as usize;
    Some(*values.select_nth_unstable_by(at, f32::total_cmp).1)
}

/// Channel by channel.
pub fn median(colours: &[Rgb]) -> Option<Rgb> {
    let channel = |index: usize| quantile(colours.iter().map(|colour| colour[index]), 0.5);
    Some(Rgb::new(channel(0)?, channel(1)?, channel(2)?))
}
