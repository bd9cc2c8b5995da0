//! White inserts, as connected components of a dilated and thresholded picture.

use std::f64::consts::PI;

use nalgebra::{Matrix2, Point2};
use opencv::core::{CV_32S, Mat, Rect};
use opencv::imgproc::{self, CC_STAT_AREA, THRESH_BINARY};
use opencv::prelude::*;

use crate::sight::Sight;

/// A component may have this many times a disc's area, or that part of it: blur and dilation
/// change the area of a small disc by a quarter.
const AREA_TOLERANCE: f64 = 1.3;
/// The thresholds, as shares of white. An insert in shadow needs a low one, and one in glare a high one.
const LEVELS: [f64; 9] = [0.42, 0.5, 0.58, 0.66, 0.74, 0.82, 0.9, 0.98, 1.06];

/// The middles of the level white discs in `window` that have this `radius` and `height`.
pub(crate) fn find(
    sight: &Sight,
    window: Rect,
    radius: f64,
    height: f64,
) -> opencv::Result<Vec<Point2<f64>>> {
    // Only white is strong in all three channels.
    let whiteness = Vec::from_iter((0..window.area()).map(|i| {
        let (x, y) = (window.x + i % window.width, window.y + i / window.width);
        let colour = sight.picture.get_pixel(x as u32, y as u32).0;
        (0..3).map(|c| (f32::from(colour[c]) / sight.white[c] * 128.0) as u8).min().unwrap_or(0)
    }));
    // Dilating closes the specks and scratches that would split an insert.
    let (mut dilated, plain) =
        (Mat::default(), Mat::new_rows_cols_with_data(window.height, window.width, &whiteness)?);
    imgproc::dilate_def(&plain, &mut dilated, &Mat::default())?;

    let (mut mask, mut labels, mut stats, mut centroids) = <(Mat, Mat, Mat, Mat)>::default();
    let mut sightings: Vec<Vec<(Point2<f64>, f64)>> = Vec::new();
    for level in LEVELS {
        imgproc::threshold(&dilated, &mut mask, level * 128.0, 255.0, THRESH_BINARY)?;
        let count = imgproc::connected_components_with_stats(
            &mask,
            &mut labels,
            &mut stats,
            &mut centroids,
            8,
            CV_32S,
        )?;
        for label in 1..count {
            let (x, y) = (centroids.at_2d::<f64>(label, 0)?, centroids.at_2d::<f64>(label, 1)?);
            let pixel = Point2::new(f64::from(window.x) + x, f64::from(window.y) + y);
            let area = f64::from(*stats.at_2d::<i32>(label, CC_STAT_AREA)?)
                * sight.area_at(&pixel, height);
            if (AREA_TOLERANCE.recip()..AREA_TOLERANCE).contains(&(area / (PI * radius * radius))) {
                let (point, middle) = (sight.point_at(&pixel, height), Point2::new(*x, *y));
                let scale = sight.scale_at(&pixel, height) / (area / PI).sqrt();
                let sighting = (point, roundness(&labels, label, middle, scale)?);
                match sightings.iter_mut().find(|same| (same[0].0 - point).norm() < radius) {
                    Some(same) => same.push(sighting),
                    None => sightings.push(vec![sighting]),
                }
            }
        }
    }
    // At most thresholds, a shadow's edge may cut a piece off a disc.
    let roundest = |same: Vec<(_, f64)>| same.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
    Ok(sightings.into_iter().filter_map(roundest).map(|(point, _)| point).collect())
}

/// The share of a component that lies in the disc of its own area. `scale` takes a way from its
/// `middle` to radii of that disc.
fn roundness(
    labels: &Mat,
    label: i32,
    middle: Point2<f64>,
    scale: Matrix2<f64>,
) -> opencv::Result<f64> {
    let own = (0..).zip(labels.data_typed::<i32>()?).filter(|&(_, &other)| other == label);
    let (width, mut counts) = (labels.cols(), [0.0; 2]);
    for (i, _) in own {
        let way = Point2::new(i % width, i / width).cast() - middle;
        counts[usize::from((scale * way).norm() <= 1.0)] += 1.0;
    }
    Ok(counts[1] / (counts[0] + counts[1]))
}
