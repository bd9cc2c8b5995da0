//! Fits a homography to pairs of points of which some are wrong, by RANSAC.

use kibitz_dice::Dice;
use nalgebra::{Matrix3, Point2, SMatrix, SVector, Vector2};
use rand::seq::IndexedRandom;

/// A point, and where the homography should take it.
pub type Pair = (Point2<f64>, Point2<f64>);

/// Sampling ends once a sample with no wrong pair has been drawn with this probability.
const CONFIDENCE: f64 = 0.995;
const MOST_SAMPLES: u32 = 2000;
/// The first fit favours near points. Each further one weighs the pairs so as to undo that.
const FITS: usize = 3;
/// Two directions are taken for the same if the sine of their angle is below this.
const COLLINEAR: f64 = 1e-6;

/// The homography that takes most of `pairs` to within `tolerance` of their places, fitted to those by
/// least squares. The same pairs always give the same answer.
pub fn fit(pairs: &[Pair], tolerance: f64) -> Option<Matrix3<f64>> {
    if pairs.len() < 4 {
        return None;
    }
    let (mut dice, mut best) = (Dice::<f64>::new(0), Vec::new());
    for drawn in 0..MOST_SAMPLES {
        let clean = (best.len() as f64 / pairs.len() as f64).powi(4);
        if (1.0 - clean).powf(drawn.into()) < 1.0 - CONFIDENCE {
            break;
        }
        let sample: [Pair; 4] = pairs.choose_multiple_array(&mut dice)?;
        let Some(guess) = is_usable(&sample).then(|| least_squares(&sample, 1)).flatten() else {
            continue;
        };
        let agrees = |(from, to): &Pair| (guess.transform_point(from) - to).norm() <= tolerance;
        let inliers = Vec::from_iter(pairs.iter().copied().filter(agrees));
        if inliers.len() > best.len().max(3) {
            best = inliers;
        }
    }
    (!best.is_empty()).then(|| least_squares(&best, FITS))?
}

/// Whether a camera could show these four so: no three are in line, and either every three keep their
/// sense of rotation or none do.
fn is_usable(sample: &[Pair; 4]) -> bool {
    let sine = |a: Vector2<f64>, b: Vector2<f64>| a.perp(&b) / (a.norm() * b.norm());
    let senses = [[0, 1, 2], [1, 2, 3], [0, 2, 3], [0, 1, 3]].map(|three| {
        let [a, b, c] = three.map(|index| sample[index]);
        let (from, to) = (sine(b.0 - a.0, c.0 - a.0), sine(b.1 - a.1, c.1 - a.1));
        (from.abs() > COLLINEAR && to.abs() > COLLINEAR).then_some(from * to > 0.0)
    });
    senses.iter().all(|sense| sense.is_some() && *sense == senses[0])
}

/// The direct linear transform, with the last entry fixed at 1.
fn least_squares(pairs: &[Pair], fits: usize) -> Option<Matrix3<f64>> {
    let before = normalisation(pairs.iter().map(|pair| pair.0));
    let after = normalisation(pairs.iter().map(|pair| pair.1));
    let mut fitted = Matrix3::identity();
    for _ in 0..fits {
        let mut squares = SMatrix::<f64, 8, 8>::zeros();
        let mut products = SVector::<f64, 8>::zeros();
        for (from, to) in pairs {
            let (from, to) = (before.transform_point(from), after.transform_point(to));
            let (x, y, depth) = (from.x, from.y, (fitted * from.to_homogeneous()).z);
            let across = [x, y, 1.0, 0.0, 0.0, 0.0, -to.x * x, -to.x * y];
            let down = [0.0, 0.0, 0.0, x, y, 1.0, -to.y * x, -to.y * y];
            for (terms, value) in [(across, to.x), (down, to.y)] {
                let terms = SVector::from(terms) / depth;
                squares += terms * terms.transpose();
                products += terms * (value / depth);
            }
        }
        fitted = Matrix3::from_row_iterator(
            squares.cholesky()?.solve(&products).iter().copied().chain([1.0]),
        );
    }
    Some(after.try_inverse()? * fitted * before)
}

/// Hartley's: it moves the points' centre to the origin, and their mean distance from it to 1.
fn normalisation(points: impl ExactSizeIterator<Item = Point2<f64>> + Clone) -> Matrix3<f64> {
    let count = points.len() as f64;
    let centre = points.clone().map(|point| point.coords).sum::<Vector2<f64>>() / count;
    let spread = points.map(|point| (point.coords - centre).norm()).sum::<f64>() / count;
    Matrix3::new_translation(&-centre).append_scaling(spread.recip())
}
