//! The random choices that make a room.

use std::f32::consts::PI;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Colour, V2};

/// A seeded source of sizes, directions and colours.
#[derive(Debug, Clone)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// The same seed gives the same choices.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number in a range.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// A positive number in a range, as likely in each octave.
    pub fn scale(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.random::<f32>() < probability
    }

    /// One of `choices`.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    pub(crate) fn seed(&mut self) -> u64 {
        self.0.random()
    }

    pub(crate) fn within(&mut self, limit: f32) -> f32 {
        self.between(-limit, limit)
    }

    /// Nearly normal, and never beyond three times `deviation`.
    pub(crate) fn bell(&mut self, deviation: f32) -> f32 {
        (0..3).map(|_| self.within(deviation)).sum()
    }

    /// Nothing, or with this probability a number in a range.
    pub(crate) fn maybe(&mut self, probability: f32, low: f32, high: f32) -> f32 {
        if self.chance(probability) { self.between(low, high) } else { 0.0 }
    }

    /// From none to `most` things.
    pub(crate) fn several<T>(&mut self, most: u32, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.0.random_range(0..=most)).map(|_| make(self)).collect()
    }

    pub(crate) fn point(&mut self, low: f32, high: f32) -> V2 {
        V2::new(self.between(low, high), self.between(low, high))
    }

    pub(crate) fn direction(&mut self) -> V2 {
        let (sine, cosine) = self.within(PI).sin_cos();
        V2::new(cosine, sine)
    }

    /// A factor near 1 for each channel.
    pub(crate) fn tint(&mut self, deviation: f32) -> Colour {
        Colour::from_fn(|_, _| self.bell(deviation).exp())
    }

    /// Any colour, and often a dull one.
    pub(crate) fn colour(&mut self) -> Colour {
        let saturation = self.pick(&[0.03, 0.15, 0.4, 1.0]);
        let tint = self.tint(saturation);
        tint / tint.max() * self.between(0.08, 0.95).powi(2)
    }

    /// A colour near the line between two of a palette's, which are given in sRGB.
    pub(crate) fn blend(&mut self, palette: &[[u8; 3]]) -> Colour {
        let [first, second] = [self.pick(palette), self.pick(palette)]
            .map(|rgb| Colour::from(rgb.map(|value| (f32::from(value) / 255.0).powf(2.2))));
        first.lerp(&second, self.between(0.0, 0.5)).component_mul(&self.tint(0.05))
    }
}
