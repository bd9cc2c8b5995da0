//! Random errors of a given size.

use std::f64::consts::PI;

use nalgebra::{Isometry3, Vector2, Vector3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// One of a seed's streams. Each kind of thing has its own, so that one more picture changes no grasp.
#[derive(Debug, Clone)]
pub(crate) struct Chance(pub ChaCha8Rng);

impl Chance {
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream);
        Self(rng)
    }

    pub fn within(&mut self, limit: f64) -> f64 {
        self.0.random_range(-limit..=limit)
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..=high)
    }

    pub fn strikes(&mut self, rate: f64) -> bool {
        self.0.random_bool(rate)
    }

    /// A step in any direction.
    pub fn step(&mut self, longest: f64) -> Vector2<f64> {
        let (sine, cosine) = self.within(PI).sin_cos();
        Vector2::new(cosine, sine) * self.between(0.0, longest)
    }

    /// A small motion along and about each axis.
    pub fn misfit(&mut self, shift: f64, turn: f64) -> Isometry3<f64> {
        let [shift, turn] = [shift, turn].map(|limit| Vector3::from_fn(|_, _| self.within(limit)));
        Isometry3::new(shift, turn)
    }
}
