//! Random choices that a seed decides, the same on every machine.
//!
//! ```
//! use kibitz_dice::Seed;
//!
//! let table = Seed(7).for_part("table");
//! let roll = |game, turn| table.dice(game, turn).between(0.0, 1.0);
//! assert_eq!(roll(1, 3), roll(1, 3));
//! assert_ne!(roll(1, 3), roll(1, 4));
//! ```

mod seed;

use std::marker::PhantomData;

use num_traits::Float;
use rand::distr::{Distribution, StandardUniform};
use rand::{Rng, RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use seed::Seed;

/// A stream of random numbers of the type `F`. It serves wherever `rand` wants a generator.
#[derive(Debug, Clone)]
pub struct Dice<F = f64>(ChaCha8Rng, PhantomData<F>);

impl<F: Float> Dice<F>
where
    StandardUniform: Distribution<F>,
{
    /// The same seed gives the same choices.
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of a seed's streams, which are unrelated to each other.
    pub fn stream(seed: u64, number: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(number);
        Self(generator, PhantomData)
    }

    /// A number in a range.
    pub fn between(&mut self, low: F, high: F) -> F {
        low + (high - low) * self.0.random::<F>()
    }

    /// A number from `-limit` to `limit`.
    pub fn within(&mut self, limit: F) -> F {
        self.between(-limit, limit)
    }

    /// A positive number in a range, as likely in each octave.
    pub fn scale(&mut self, low: F, high: F) -> F {
        self.between(low.ln(), high.ln()).exp()
    }

    /// Nearly normal, and never beyond three times `deviation`.
    pub fn bell(&mut self, deviation: F) -> F {
        self.within(deviation) + self.within(deviation) + self.within(deviation)
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: F) -> bool {
        self.0.random::<F>() < probability
    }

    /// Zero, or with this probability a number in a range.
    pub fn maybe(&mut self, probability: F, low: F, high: F) -> F {
        if self.chance(probability) { self.between(low, high) } else { F::zero() }
    }

    /// One of `choices`, of which there must be some.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    /// From none to `most` things.
    pub fn several<T>(&mut self, most: u32, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.0.random_range(0..=most)).map(|_| make(self)).collect()
    }

    /// A seed for other dice.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }
}

impl<F> RngCore for Dice<F> {
    fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }
}
