//! Random places and colours.

use std::f32::consts::PI;

use crate::{Colour, Dice, V2};

pub(crate) trait Choices {
    fn point(&mut self, low: f32, high: f32) -> V2;
    fn direction(&mut self) -> V2;
    /// A factor near 1 for each channel.
    fn tint(&mut self, deviation: f32) -> Colour;
    /// Any colour, and often a dull one.
    fn colour(&mut self) -> Colour;
    /// A colour near the line between two of a palette's, which are given in sRGB.
    fn blend(&mut self, palette: &[[u8; 3]]) -> Colour;
}

impl Choices for Dice {
    fn point(&mut self, low: f32, high: f32) -> V2 {
        V2::new(self.between(low, high), self.between(low, high))
    }

    fn direction(&mut self) -> V2 {
        let (sine, cosine) = self.within(PI).sin_cos();
        V2::new(cosine, sine)
    }

    fn tint(&mut self, deviation: f32) -> Colour {
        Colour::from_fn(|_, _| self.bell(deviation).exp())
    }

    fn colour(&mut self) -> Colour {
        let saturation = self.pick(&[0.03, 0.15, 0.4, 1.0]);
        let tint = self.tint(saturation);
        tint / tint.max() * self.between(0.08, 0.95).powi(2)
    }

    fn blend(&mut self, palette: &[[u8; 3]]) -> Colour {
        let [first, second] = [self.pick(palette), self.pick(palette)]
            .map(|rgb| Colour::from(rgb.map(|value| (f32::from(value) / 255.0).powf(2.2))));
        first.lerp(&second, self.between(0.0, 0.5)).component_mul(&self.tint(0.05))
    }
}
