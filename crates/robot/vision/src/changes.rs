//! What one picture has that another, from the same camera, lacks.

use image::RgbImage;
use kibitz_reader::drawing::IN_DOUBT;
use kibitz_reader::pixels::{Rgb, quantile};
use nalgebra::Point2;
use opencv::core::{BORDER_CONSTANT, CV_32S, Mat, Point};
use opencv::imgproc;
use opencv::prelude::*;

use crate::labels::nearest;
use crate::templates::{CONTRASTS, DEEP_SHADE, SHADE, Template, difference, to_hsv};

/// The smallest piece, in pixels.
const LEAST_PIXELS: usize = 60;

/// The pixels of each thing that differs by more than `contrast` least deviations, the largest first. The
/// pictures have one size.
pub(crate) fn changes(
    empty: &RgbImage,
    picture: &RgbImage,
    contrast: f32,
) -> opencv::Result<Vec<Vec<Point2<f64>>>> {
    let colours = |picture: &RgbImage| {
        Vec::from_iter(picture.pixels().map(|p| Rgb::from(p.0.map(|c| f32::from(c) / 255.0))))
    };
    let (before, after) = (colours(empty), colours(picture));
    // The light, or the camera's idea of it, may have changed in between.
    let ratios = |i: usize| {
        before.iter().zip(&after).step_by(17).map(move |(a, b)| (a[i] + 0.01) / (b[i] + 0.01))
    };
    let gain = Rgb::from_fn(|i, _| quantile(ratios(i), 0.5).unwrap_or(1.0));
    let mask = Vec::from_iter(
        before
            .iter()
            .zip(&after)
            .map(|(a, b)| u8::from(difference(*a, b.component_mul(&gain)) > contrast)),
    );

    let (width, mut labels) = (empty.width() as usize, Mat::default());
    let mask = Mat::new_rows_cols_with_data(empty.height() as i32, width as i32, &mask)?;
    // At a low contrast, the least shake of the camera shows along every edge. An opening takes such threads away.
    let (mut solid, kernel) = (Mat::default(), Mat::default());
    let rounds = i32::from(contrast < CONTRASTS[0]);
    let (anchor, border) = (Point::new(-1, -1), imgproc::morphology_default_border_value()?);
    imgproc::morphology_ex(
        &mask,
        &mut solid,
        imgproc::MORPH_OPEN,
        &kernel,
        anchor,
        rounds,
        BORDER_CONSTANT,
        border,
    )?;
    let count = imgproc::connected_components(&solid, &mut labels, 8, CV_32S)?;
    let mut outlines = vec![Vec::new(); count as usize];
    for (index, &label) in
        labels.data_typed::<i32>()?.iter().enumerate().filter(|&(_, &label)| label > 0)
    {
        outlines[label as usize].push(Point2::new(index % width, index / width).cast());
    }
    outlines.retain(|outline| outline.len() >= LEAST_PIXELS);
    if contrast >= CONTRASTS[0] {
        let pair = |pixel: &Point2<f64>| {
            let index = pixel.y as usize * width + pixel.x as usize;
            [before[index], after[index].component_mul(&gain)]
        };
        outlines.iter_mut().for_each(|outline| drop_shadow(outline, pair));
    }
    outlines.sort_by_key(|outline| std::cmp::Reverse(outline.len()));
    Ok(outlines)
}

/// Keeps the pixels that are more like the thing than like what was there, in light or in shadow.
/// `pair` gives a pixel's colour before and after.
fn drop_shadow(outline: &mut Vec<Point2<f64>>, pair: impl Fn(&Point2<f64>) -> [Rgb; 2]) {
    let from_ground = |[before, after]: [Rgb; 2]| {
        let shaded = [1.0, SHADE, DEEP_SHADE].map(|share| difference(before * share, after));
        shaded.into_iter().fold(f32::MAX, f32::min)
    };
    let pairs = Vec::from_iter(outline.iter().map(&pair));
    let high = quantile(pairs.iter().map(|&pair| from_ground(pair)), 0.7).unwrap_or(0.0);
    let plainest = pairs.iter().filter(|&&pair| from_ground(pair) >= high);
    let Some(thing) = Template::of_most(&Vec::from_iter(plainest.map(|[_, after]| *after))) else {
        return;
    };
    outline.retain(|pixel| {
        let [before, after] = pair(pixel);
        let sides = [thing, thing.shaded(Rgb::repeat(SHADE))];
        nearest(&sides, &to_hsv(after)).1 < from_ground([before, after])
    });
}

/// `picture`, hatched in yellow wherever it differs from `empty`, however faintly.
pub fn hatch_changes(empty: &RgbImage, picture: &RgbImage) -> opencv::Result<RgbImage> {
    let mut hatched = picture.clone();
    for pixel in changes(empty, picture, CONTRASTS[2])?.concat() {
        let [x, y] = [pixel.x as u32, pixel.y as u32];
        if (x + y) % 4 == 0 {
            hatched.put_pixel(x, y, IN_DOUBT);
        }
    }
    Ok(hatched)
}
