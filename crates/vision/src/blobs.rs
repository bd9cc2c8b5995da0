//! White and black discs, as connected components of a thresholded picture.

use std::f64::consts::PI;

use nalgebra::Point2;
use opencv::core::{CV_32S, Mat, Rect, Vec3b};
use opencv::imgproc::{self, CC_STAT_AREA, THRESH_BINARY, THRESH_BINARY_INV, THRESH_OTSU};
use opencv::prelude::*;

use crate::sight::Sight;

/// A component may have this many times a disc's area, or that part of it: blur and dilation
/// change the area of a small disc by a third.
const AREA_TOLERANCE: f64 = 1.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shade {
    White,
    Black,
}

/// A level disc to look for.
pub(crate) struct Disc {
    pub shade: Shade,
    pub radius: f64,
    /// Above the table top.
    pub height: f64,
}

/// The centroids, in pixels, of the components in `window` that have the size of `disc`.
pub(crate) fn find(sight: &Sight, window: Rect, disc: &Disc) -> opencv::Result<Vec<Point2<f64>>> {
    let mut colour = Mat::new_rows_cols_with_default(
        window.height,
        window.width,
        Vec3b::opencv_type(),
        0.into(),
    )?;
    for (i, pixel) in (0..).zip(colour.data_typed_mut::<Vec3b>()?) {
        let (x, y) = (window.x + i % window.width, window.y + i / window.width);
        *pixel = sight.picture.get_pixel(x as u32, y as u32).0.into();
    }
    if disc.shade == Shade::White {
        // Dilating closes the specks and scratches that would split an insert.
        imgproc::dilate_def(&colour.clone(), &mut colour, &Mat::default())?;
    }
    let whiteness: Vec<u8> = colour.data_typed::<Vec3b>()?.iter().map(whiteness).collect();
    let whiteness = Mat::new_rows_cols_with_data(window.height, window.width, &whiteness)?;

    let (mut mask, mut labels, mut stats, mut centroids) = <(Mat, Mat, Mat, Mat)>::default();
    let side = if disc.shade == Shade::White { THRESH_BINARY } else { THRESH_BINARY_INV };
    let level = match disc.shade {
        Shade::White => imgproc::threshold(&whiteness, &mut mask, 0.0, 255.0, THRESH_OTSU)?,
        // A dot is too small a part of its window for Otsu's method, but it is the darkest part.
        Shade::Black => {
            let (mut darkest, mut lightest) = (0.0, 0.0);
            opencv::core::min_max_loc(
                &whiteness,
                Some(&mut darkest),
                Some(&mut lightest),
                None,
                None,
                &Mat::default(),
            )?;
            darkest + (lightest - darkest) * 2.0 / 3.0
        }
    };
    imgproc::threshold(&whiteness, &mut mask, level, 255.0, side)?;
    let count = imgproc::connected_components_with_stats(
        &mask,
        &mut labels,
        &mut stats,
        &mut centroids,
        8,
        CV_32S,
    )?;

    let mut found = Vec::new();
    for label in 1..count {
        let (x, y) = (centroids.at_2d::<f64>(label, 0)?, centroids.at_2d::<f64>(label, 1)?);
        let centroid = Point2::new(f64::from(window.x) + x, f64::from(window.y) + y);
        let area = f64::from(*stats.at_2d::<i32>(label, CC_STAT_AREA)?)
            * sight.area_at(&centroid, disc.height);
        if (AREA_TOLERANCE.recip()..AREA_TOLERANCE).contains(&(area / (PI * disc.radius.powi(2)))) {
            found.push(centroid);
        }
    }
    Ok(found)
}

/// The logarithm of the weakest channel. Only white is strong in all three, and on this scale a
/// shadow is a small step.
fn whiteness(pixel: &Vec3b) -> u8 {
    // Below this, differences are noise.
    const BLACK: f32 = 16.0;
    let weakest = f32::from(pixel[0].min(pixel[1]).min(pixel[2]));
    (255.0 * (weakest / BLACK).ln() / (255.0 / BLACK).ln()) as u8
}
