//! The paper's experiment: accuracy by the number of examples.

mod picture;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

pub use self::picture::svg;
use crate::{Example, HeapGame, Kind, learn};

/// Of a sample of so many positions, from one to `MOST_EXAMPLES` are learned from and the rest tested on.
const SAMPLE: usize = 50;
/// Where the paper's curves end.
pub const MOST_EXAMPLES: usize = 27;

/// The accuracy for one number of examples, over the trials.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    /// From 0 to 1.
    pub mean: f64,
    /// The standard deviation.
    pub spread: f64,
}

/// The points for 1 to [`MOST_EXAMPLES`] examples. Each trial has a sample of its own.
pub fn curve(kind: Kind, trials: u32, seed: u64) -> impl Iterator<Item = Point> {
    let game = HeapGame { kind, is_misere: false };
    let mut samples = Vec::from_iter(
        (0..trials).map(|trial| game.examples(SAMPLE, seed.wrapping_add(trial.into()))),
    );
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    (1..=MOST_EXAMPLES).map(move |count| {
        let shares = Vec::from_iter(samples.iter_mut().map(|sample| {
            sample.shuffle(&mut rng);
            accuracy(&sample[..count], &sample[count..])
        }));
        let mean = shares.iter().sum::<f64>() / f64::from(trials);
        let variance =
            shares.iter().map(|share| (share - mean).powi(2)).sum::<f64>() / f64::from(trials);
        Point { mean, spread: variance.sqrt() }
    })
}

/// With no formula, every position is taken for the kind that most examples are.
fn accuracy(examples: &[Example], tests: &[Example]) -> f64 {
    let (learned, usual) = (
        learn(examples).ok(),
        2 * examples.iter().filter(|example| example.is_p).count() >= examples.len(),
    );
    let is_right = |test: &&Example| {
        learned.as_ref().map_or(usual, |learned| learned.formula.holds(&test.position)) == test.is_p
    };
    tests.iter().filter(is_right).count() as f64 / tests.len() as f64
}
