//! Colour templates: a mean and a covariance in HSV, and Mahalanobis distances to them.

use nalgebra::{Matrix3, Vector3};
use opencv::core::{Mat, Vec3b};
use opencv::imgproc::{self, COLOR_RGB2HSV_FULL};
use opencv::prelude::*;
use serde::{Deserialize, Serialize};

/// HSV with hue as an angle, so that reds are neighbours and a grey's hue does not matter, and
/// with the logarithm of value, so that a shadow is the same step for every colour.
pub(crate) type Hsv = Vector3<f64>;

/// The least standard deviations. A calibration picture may show no shadow; a later one will.
const MIN_DEVIATION: Hsv = Hsv::new(0.05, 0.05, 0.2);
/// A colour further than this many standard deviations from a template is not of it.
const GATE: f64 = 3.5;
/// The share of a piece's sampled pixels that are trusted to be of the piece, not of its edges.
const CORE: f64 = 0.7;

pub(crate) fn to_hsv(colours: &[[u8; 3]]) -> opencv::Result<Vec<Hsv>> {
    let rgb: Vec<Vec3b> = colours.iter().map(|&colour| colour.into()).collect();
    let mut hsv = Mat::default();
    imgproc::cvt_color_def(&Mat::from_slice(&rgb)?, &mut hsv, COLOR_RGB2HSV_FULL)?;
    let unroll = |pixel: &Vec3b| {
        let [hue, saturation, value] = pixel.0.map(|channel| f64::from(channel) / 256.0);
        let (sine, cosine) = (hue * std::f64::consts::TAU).sin_cos();
        Hsv::new(saturation * cosine, saturation * sine, value.max(0.01).ln())
    };
    Ok(hsv.data_typed::<Vec3b>()?.iter().map(unroll).collect())
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Template {
    mean: Hsv,
    inverse_covariance: Matrix3<f64>,
}

impl Template {
    /// The template of all of `samples`, if there are any.
    pub fn of(samples: &[Hsv]) -> Option<Self> {
        let count = (!samples.is_empty()).then_some(samples.len() as f64)?;
        let mean = samples.iter().sum::<Hsv>() / count;
        let spread = samples.iter().map(|sample| (sample - mean) * (sample - mean).transpose());
        let mut covariance = spread.sum::<Matrix3<f64>>() / count;
        covariance.set_diagonal(&covariance.diagonal().sup(&MIN_DEVIATION.map(|d| d * d)));
        Some(Self { mean, inverse_covariance: covariance.try_inverse()? })
    }

    /// The template of the main colour among `samples`.
    pub fn of_most(mut samples: Vec<Hsv>) -> Option<Self> {
        let mut median = Hsv::zeros();
        for axis in 0..3 {
            samples.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
            median[axis] = samples.get(samples.len() / 2)?[axis];
        }
        let distance = |sample: &Hsv| (sample - median).component_div(&MIN_DEVIATION).norm();
        samples.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        Self::of(&samples[..(samples.len() as f64 * CORE) as usize])
    }

    /// The Mahalanobis distance of `colour`, if it is within the gate.
    pub fn distance(&self, colour: &Hsv) -> Option<f64> {
        let offset = colour - self.mean;
        Some(offset.dot(&(self.inverse_covariance * offset)).sqrt()).filter(|&d| d <= GATE)
    }
}
