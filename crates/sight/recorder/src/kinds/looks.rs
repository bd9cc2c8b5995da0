//! How likely it is that two pieces of one recording look alike.
//!
//! A piece looks different on each square. The pieces that have moved show by how much, so a feature counts
//! only as far as pieces differ by more than that.

use crate::frame::{FEATURES, Look};

/// With fewer sightings of pieces on a second square, nothing is known of how a look varies.
const FEWEST: usize = 8;
/// A feature counts if pieces differ in it so many times as much as chance would have them.
const TELLING: f32 = 1.8;
/// The features go together, so each counts for this share; and all of them for at most so much.
const SHARE: f32 = 0.6;
const MOST: f32 = 5.0;

/// A piece's mean look, over the squares that it has been seen on.
#[derive(Clone, Copy)]
pub(super) struct Appearance {
    mean: [f32; FEATURES],
    /// The sums of squares about that.
    scatter: [f32; FEATURES],
    squares: usize,
}

impl Appearance {
    /// From its looks on each square.
    pub fn new(by_square: &[Vec<Look>]) -> Option<Self> {
        let mean = |all: &[[f32; FEATURES]]| -> [f32; FEATURES] {
            std::array::from_fn(|at| all.iter().map(|own| own[at]).sum::<f32>() / all.len() as f32)
        };
        let seen = by_square.iter().filter(|looks| !looks.is_empty());
        let all = Vec::from_iter(
            seen.map(|looks| mean(&Vec::from_iter(looks.iter().map(|own| own.map(f32::from))))),
        );
        let mean = mean(&all);
        let scatter =
            std::array::from_fn(|at| all.iter().map(|own| (own[at] - mean[at]).powi(2)).sum());
        (!all.is_empty()).then_some(Self { mean, scatter, squares: all.len() })
    }
}

/// For each feature, the variance of one piece's look, and that between kinds.
pub(super) struct Spread([(f32, f32); FEATURES]);

impl Spread {
    /// Of the pieces of one side.
    pub fn new(pieces: &[Appearance]) -> Option<Self> {
        let (freedom, count) =
            (pieces.iter().map(|own| own.squares - 1).sum::<usize>(), pieces.len() as f32);
        let variances = |at: usize| {
            let within =
                1.0 + pieces.iter().map(|own| own.scatter[at]).sum::<f32>() / freedom as f32;
            let middle = pieces.iter().map(|own| own.mean[at]).sum::<f32>() / count;
            let total = pieces.iter().map(|own| (own.mean[at] - middle).powi(2)).sum::<f32>()
                / (count - 1.0);
            let chance = pieces.iter().map(|own| within / own.squares as f32).sum::<f32>() / count;
            (within, if total > TELLING * chance { total - chance } else { 0.0 })
        };
        (freedom >= FEWEST && pieces.len() > 1).then(|| Self(std::array::from_fn(variances)))
    }

    /// The log odds that two pieces are of one kind, and not of two.
    pub fn likeness(&self, one: &Appearance, other: &Appearance) -> f32 {
        let odds = self.0.iter().enumerate().map(|(at, &(within, between))| {
            let alike = within * (1.0 / one.squares as f32 + 1.0 / other.squares as f32);
            let (unlike, square) = (alike + 2.0 * between, (one.mean[at] - other.mean[at]).powi(2));
            ((unlike / alike).ln() + square / unlike - square / alike) / 2.0
        });
        (SHARE * odds.sum::<f32>()).clamp(-MOST, MOST)
    }
}
