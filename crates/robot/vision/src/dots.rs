//! Black dots on white, anywhere in a picture.

use std::f64::consts::{PI, TAU};

use image::RgbImage;
use kibitz_reader::pixels::{Rgb, colour_at};
use nalgebra::{Point2, Vector2};
use opencv::core::{CV_32S, Mat, Size};
use opencv::imgproc;
use opencv::prelude::*;

/// A dot is darker than this many eighths of its neighbourhood, which is this many radii across.
const DARK_EIGHTHS: u16 = 5;
const NEIGHBOURHOOD: f64 = 6.0;
/// A dot may have this many times the area expected, or that part of it: it may be nearer, or aslant.
const AREA_TOLERANCE: f64 = 3.5;
/// An ellipse fills more of the box around it than this, at any slant from which it is of use.
const LEAST_FILL: f64 = 0.55;
/// White is looked for at this many points, this many radii from a dot's middle.
const RING_POINTS: u32 = 12;
const RING: f64 = 1.65;
/// All round, it must be this many times as bright as the dot, in shadow too.
const CONTRAST: f32 = 2.0;
/// A picture with more is of something else.
const MOST_DOTS: usize = 60;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Dot {
    pub pixel: Point2<f64>,
    /// The colour around it.
    pub white: Rgb,
}

/// The dots whose radius is about `radius` pixels.
pub(crate) fn find(picture: &RgbImage, radius: f64) -> opencv::Result<Vec<Dot>> {
    let (width, height) = (picture.width() as i32, picture.height() as i32);
    if !(1.0..f64::from(width.min(height)) / NEIGHBOURHOOD).contains(&radius) {
        return Ok(Vec::new());
    }
    // Only black is weak in all three channels.
    let mut values =
        Vec::from_iter(picture.as_chunks().0.iter().map(|&[r, g, b]: &[u8; 3]| r.max(g).max(b)));
    let (mut around, side) = (Mat::default(), (radius * NEIGHBOURHOOD) as i32 | 1);
    imgproc::blur_def(
        &Mat::new_rows_cols_with_data(height, width, &values)?,
        &mut around,
        Size::new(side, side),
    )?;
    for (value, &mean) in values.iter_mut().zip(around.data_bytes()?) {
        *value = u8::from(8 * u16::from(*value) < DARK_EIGHTHS * u16::from(mean));
    }
    let (mut labels, mut stats, mut centroids) = <(Mat, Mat, Mat)>::default();
    let mask = Mat::new_rows_cols_with_data(height, width, &values)?;
    imgproc::connected_components_with_stats(
        &mask,
        &mut labels,
        &mut stats,
        &mut centroids,
        8,
        CV_32S,
    )?;

    let components = stats.data_typed::<i32>()?.as_chunks().0.iter().skip(1);
    let dots = components.filter_map(|component: &[i32; 5]| {
        let [left, top, width, height, area] = component.map(f64::from);
        let is_round = area >= LEAST_FILL * width * height
            && (AREA_TOLERANCE.recip()..AREA_TOLERANCE).contains(&(area / (PI * radius * radius)));
        let half = Vector2::new(width, height) / 2.0;
        is_round.then(|| measure(picture, Point2::new(left - 0.5, top - 0.5) + half, half))?
    });
    Ok(dots.take(MOST_DOTS).collect())
}

/// The dot in a box, if it has white all round. Its middle is that of its darkness.
fn measure(picture: &RgbImage, middle: Point2<f64>, half: Vector2<f64>) -> Option<Dot> {
    let ring = (0..RING_POINTS).map(|n| {
        let (sine, cosine) = (TAU * f64::from(n) / f64::from(RING_POINTS)).sin_cos();
        colour_at(picture, middle + half.component_mul(&Vector2::new(cosine, sine)) * RING)
    });
    let ring: Vec<Rgb> = ring.collect::<Option<_>>()?;
    let dimmest = ring.iter().map(Rgb::max).fold(f32::MAX, f32::min);
    let black = colour_at(picture, middle)?.max();
    if dimmest < CONTRAST * black {
        return None;
    }
    // Only the middle of the step counts, so that neither noise nor a shadow on the white does.
    let [dark, light] = [0.2, 0.8].map(|share| black + share * (dimmest - black));
    let [low, high] = [-1.0, 1.0]
        .map(|side| (middle + half * side * (1.0 + RING) / 2.0).map(|v| v.round() as u32));
    let (mut sum, mut weight) = (Vector2::zeros(), 0.0);
    for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
        let value = f32::from(picture.get_pixel_checked(x, y)?.0.into_iter().max()?);
        let place = Vector2::new(x, y).cast::<f64>();
        let is_near = (place - middle.coords).component_div(&half).norm() < RING;
        let darkness =
            f64::from((light - value) / (light - dark)).clamp(0.0, f64::from(u8::from(is_near)));
        (sum, weight) = (sum + place * darkness, weight + darkness);
    }
    (weight > 0.0).then(|| Dot {
        pixel: (sum / weight).into(),
        white: ring.iter().sum::<Rgb>() / ring.len() as f32,
    })
}
