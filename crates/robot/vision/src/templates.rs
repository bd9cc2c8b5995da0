//! Colour templates: a mean and a covariance in HSV, and Mahalanobis distances to them.

use kibitz_reader::pixels::Rgb;
use nalgebra::{Matrix3, Vector3};
use serde::{Deserialize, Serialize};

/// HSV with hue and saturation as a point of the colour hexagon, so that reds are neighbours and a
/// grey's hue does not matter, and with the logarithm of value, so that a shadow is the same step
/// for every colour.
pub(crate) type Hsv = Vector3<f32>;

/// The least standard deviations. A calibration picture may show no shadow; a later one will, and
/// the shadow will have the colour of the room's light.
const MIN_DEVIATION: Hsv = Hsv::new(0.075, 0.075, 0.25);
/// A colour further than this many standard deviations from a template is not of it.
pub(crate) const GATE: f32 = 3.5;
/// How far a piece must stand out from its square: well, or else faintly.
pub(crate) const CONTRASTS: [f32; 3] = [GATE, 1.8, 1.0];
/// The share of its value that a colour keeps in an ordinary shadow.
pub(crate) const SHADE: f32 = 0.65;
/// The share of its value that a colour keeps in the shadow of a room's only lamp.
pub(crate) const DEEP_SHADE: f32 = 0.42;
/// Below this value, hue and saturation are mostly noise.
const DARK: f32 = 0.25;
/// Added to the value, since a black is never quite the same black.
const FLARE: f32 = 0.04;
/// The samples that are tried as the middle of a cluster, and its radius in least deviations.
const CANDIDATES: usize = 24;
const CLUSTER: f32 = 2.5;

#[inline]
pub(crate) fn to_hsv(colour: Rgb) -> Hsv {
    let (value, [red, green, blue]) = (colour.max(), colour.into());
    let scale = value.max(DARK).recip();
    Hsv::new(
        (red - (green + blue) / 2.0) * scale,
        (green - blue) * 0.75_f32.sqrt() * scale,
        (value + FLARE).ln(),
    )
}

/// How far apart two single colours are, in least deviations. A shadow explains up to [`GATE`].
pub(crate) fn difference(one: Rgb, other: Rgb) -> f32 {
    (to_hsv(one) - to_hsv(other)).component_div(&MIN_DEVIATION).norm()
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Template {
    /// The mean, before and after it goes to HSV.
    colour: Rgb,
    pub mean: Hsv,
    inverse_covariance: Matrix3<f32>,
}

impl Template {
    /// The template of the commonest colour among `samples`, if there are any.
    pub fn of_most(samples: &[Rgb]) -> Option<Self> {
        let all = Vec::from_iter(samples.iter().map(|&colour| (colour, to_hsv(colour))));
        let near = |middle: Hsv| {
            all.iter().filter(move |(_, hsv)| {
                (hsv - middle).component_div(&MIN_DEVIATION).norm() < CLUSTER
            })
        };
        let candidates = all.iter().step_by(all.len() / CANDIDATES + 1).map(|&(_, hsv)| hsv);
        // The closest neighbours count most, so that the middle is a pure colour and not a blend.
        let support = |middle: Hsv| {
            near(middle)
                .map(|(_, hsv)| CLUSTER - (hsv - middle).component_div(&MIN_DEVIATION).norm())
                .sum::<f32>()
        };
        let (_, middle) = candidates.map(|c| (support(c), c)).max_by(|a, b| a.0.total_cmp(&b.0))?;

        let count = near(middle).count() as f32;
        let colour = near(middle).map(|(colour, _)| colour).sum::<Rgb>() / count;
        let mean = to_hsv(colour);
        let spread = near(middle).map(|(_, hsv)| (hsv - mean) * (hsv - mean).transpose());
        let mut covariance = spread.sum::<Matrix3<f32>>() / count;
        covariance.set_diagonal(&covariance.diagonal().sup(&MIN_DEVIATION.map(|d| d * d)));
        Some(Self { colour, mean, inverse_covariance: covariance.try_inverse()? })
    }

    /// A template for each colour that makes up a fiftieth of `samples`, commonest first.
    pub fn palette(mut samples: Vec<Rgb>) -> Vec<Self> {
        let (least, mut palette) = (samples.len() / 50 + 1, Vec::new());
        while let Some(template) = Self::of_most(&samples) {
            let before = samples.len();
            samples.retain(|&colour| template.distance(&to_hsv(colour)) > GATE);
            if before - samples.len() < least {
                break;
            }
            palette.push(template);
        }
        palette
    }

    /// The Mahalanobis distance of `colour`.
    #[inline]
    pub fn distance(&self, colour: &Hsv) -> f32 {
        let offset = colour - self.mean;
        offset.dot(&(self.inverse_covariance * offset)).sqrt()
    }

    /// The same surface in a shadow that lets through this share of each channel.
    pub fn shaded(&self, shade: Rgb) -> Self {
        let colour = self.colour.component_mul(&shade);
        Self { colour, mean: to_hsv(colour), ..*self }
    }

    /// The same surface with the light `veil` reflected in it, up to what the camera can tell.
    pub fn veiled(&self, veil: f32, ceiling: Rgb) -> Self {
        let colour = self.colour.map(|channel| (channel * channel + veil).sqrt()).inf(&ceiling);
        Self { colour, mean: to_hsv(colour), ..*self }
    }
}
