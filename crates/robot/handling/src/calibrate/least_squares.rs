//! Levenberg and Marquardt's method, with slopes by differences.

use nalgebra::{DMatrix, DVector};

const MAX_STEPS: usize = 60;
/// The unknowns are scaled to be about 1, so one difference serves them all.
const DIFFERENCE: f64 = 1e-6;
/// It ends when a step gains less than this share.
const SETTLED: f64 = 1e-6;

/// The unknowns near `start` that make the sum of the squares of `residuals` least.
pub(super) fn minimise(
    start: DVector<f64>,
    residuals: impl Fn(&DVector<f64>) -> DVector<f64>,
) -> DVector<f64> {
    let (mut errors, mut best, mut damping) = (residuals(&start), start, 1e-3);
    for _ in 0..MAX_STEPS {
        let slope = |i: usize| {
            let mut nudged = best.clone();
            nudged[i] += DIFFERENCE;
            (residuals(&nudged) - &errors) / DIFFERENCE
        };
        let jacobian = DMatrix::from_columns(&Vec::from_iter((0..best.len()).map(slope)));
        let (normal, gradient) = (jacobian.tr_mul(&jacobian), jacobian.tr_mul(&errors));
        let mut dampings = std::iter::successors(Some(damping), |d| Some(d * 10.0)).take(10);
        let better = dampings.find_map(|damping| {
            let damped = &normal + DMatrix::from_diagonal(&normal.diagonal()) * damping;
            let next = &best - damped.cholesky()?.solve(&gradient);
            let left = residuals(&next);
            (left.norm() < errors.norm()).then_some((next, left, damping / 10.0))
        });
        let Some(better) = better else { break };
        let gain = 1.0 - better.1.norm() / errors.norm();
        (best, errors, damping) = better;
        if gain < SETTLED {
            break;
        }
    }
    best
}
