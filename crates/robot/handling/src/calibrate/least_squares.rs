//! Any residuals as a problem for MINPACK's Levenberg–Marquardt.

use rmpfit::{MPConfig, MPFitter, MPPar, MPResult};

/// The unknowns are scaled to be about 1, so one finite difference serves them all.
const DIFFERENCE: f64 = 1e-6;

struct Problem<F>(F, usize, Vec<MPPar>);

/// The `count` unknowns near zero that make the sum of the squares of `residuals` least.
pub(super) fn minimise(count: usize, residuals: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
    let mut unknowns = vec![0.0; count];
    let steps = (0..count).map(|_| MPPar { step: DIFFERENCE, ..MPPar::default() }).collect();
    // The caller judges the fit by its residuals, whether or not it has converged.
    let _ = Problem(&residuals, residuals(&unknowns).len(), steps).mpfit(&mut unknowns);
    unknowns
}

impl<F: Fn(&[f64]) -> Vec<f64>> MPFitter for Problem<F> {
    fn eval(&mut self, unknowns: &[f64], errors: &mut [f64]) -> MPResult<()> {
        errors.copy_from_slice(&self.0(unknowns));
        Ok(())
    }

    fn number_of_points(&self) -> usize {
        self.1
    }

    fn config(&self) -> &MPConfig {
        &const { MPConfig { ftol: 1e-6, max_iter: 60, ..MPConfig::new() } }
    }

    fn parameters(&self) -> &[MPPar] {
        &self.2
    }
}
