//! From light to a picture's numbers.

use image::RgbImage;

use crate::choices::Choices;
use crate::{Colour, Dice};

/// The tone curve is a table up to this many times the light that gives white.
const RANGE: f32 = 4.0;
const STEPS: usize = 1024;

#[derive(Debug, Clone)]
pub struct Sensor {
    /// The exposure and the white balance.
    gain: Colour,
    /// Light that is scattered in the lens.
    flare: f32,
    /// Above 1 it drives the weakest channel of a strong colour to nothing.
    saturation: f32,
    /// By the square root of the light, so that dark tones get enough steps.
    curve: Vec<u8>,
}

impl Sensor {
    /// Exposed, more or less, for a board of this colour.
    pub fn new(dice: &mut Dice, wood: Colour) -> Self {
        let cast = dice.pick(&[0.04, 0.04, 0.1, 0.1, 0.25, 0.25, 0.7]);
        let warmth = dice.bell(2.0 * cast);
        let balance =
            dice.tint(cast).component_mul(&Colour::new(warmth, 0.0, -warmth).map(f32::exp));
        let exposure = match dice.between(0.0, 1.0) {
            ..0.12 => dice.scale(0.06, 0.4),
            ..0.85 => dice.between(0.4, 1.1),
            _ => dice.between(1.1, 1.7),
        };
        let (shoulder, gamma) = (dice.scale(1.8, 10.0), dice.between(0.4, 0.7));
        Self {
            gain: balance / balance.max() * exposure * (0.75 / wood.max()).powf(0.7),
            flare: dice.maybe(0.3, 0.0, 0.06),
            saturation: 1.0 + dice.maybe(0.5, 0.0, 0.5),
            curve: curve(shoulder, gamma),
        }
    }

    /// As a phone or a webcam sets itself for a board of this colour.
    pub fn automatic(dice: &mut Dice, wood: Colour) -> Self {
        let warmth = dice.bell(0.1);
        let balance =
            dice.tint(0.05).component_mul(&Colour::new(warmth, 0.0, -warmth).map(f32::exp));
        Self {
            gain: balance * dice.scale(0.6, 1.5) * (0.7 / wood.max()).powf(0.8),
            flare: dice.maybe(0.4, 0.0, 0.07),
            saturation: 1.0 + dice.maybe(0.4, 0.0, 0.3),
            curve: curve(dice.scale(1.8, 8.0), dice.between(0.38, 0.62)),
        }
    }

    /// Rightly exposed and balanced for a board of this colour.
    pub fn faithful(wood: Colour) -> Self {
        let gain = Colour::repeat((0.6 / wood.max()).powf(0.7));
        Self { gain, flare: 0.0, saturation: 1.0, curve: curve(3.0, 0.45) }
    }

    pub fn develop(&self, pixels: &[Colour], [width, height]: [u32; 2]) -> RgbImage {
        let mut picture = RgbImage::new(width, height);
        for (pixel, light) in picture.pixels_mut().zip(pixels) {
            let exposed = light.add_scalar(self.flare).component_mul(&self.gain);
            let exposed = Colour::repeat(exposed.mean()).lerp(&exposed, self.saturation);
            let step =
                |light: f32| (((light.max(0.0) / RANGE).sqrt() * STEPS as f32) as usize).min(STEPS);
            pixel.0 = exposed.map(|light| self.curve[step(light)]).into();
        }
        picture
    }
}

fn curve(shoulder: f32, gamma: f32) -> Vec<u8> {
    let tone = |step: usize| {
        let light = RANGE * (step as f32 / STEPS as f32).powi(2);
        let rolled_off = light / (1.0 + light.powf(shoulder)).powf(1.0 / shoulder);
        (255.0 * rolled_off.powf(gamma)).round() as u8
    };
    (0..=STEPS).map(tone).collect()
}
