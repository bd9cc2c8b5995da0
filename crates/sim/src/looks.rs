//! The colours and the light, which differ from seed to seed.

use std::f32::consts::TAU;

use nalgebra::Vector3;
use rand::Rng;

use crate::render::{Colour, Light};

#[derive(Debug, Clone)]
pub(crate) struct Looks {
    pub pieces: [Colour; 2],
    pub tray: Colour,
    pub table: Colour,
    pub light: Light,
}

impl Looks {
    pub fn random(rng: &mut impl Rng) -> Self {
        // Any two hues that a person would not confuse: at least a quarter of the circle apart.
        let x_hue = rng.random_range(0.0..1.0);
        let hues = [x_hue, x_hue + rng.random_range(0.25..0.75)];
        let pieces =
            hues.map(|hue| hsv(hue, rng.random_range(0.65..0.9), rng.random_range(0.65..0.9)));
        let tray = hsv(
            rng.random_range(0.0..1.0),
            rng.random_range(0.1..0.5),
            rng.random_range(0.2..0.35),
        );
        let table = hsv(
            rng.random_range(0.06..0.11),
            rng.random_range(0.35..0.55),
            rng.random_range(0.55..0.72),
        );

        let (bearing, slant) = (rng.random_range(0.0..TAU), rng.random_range(0.45..0.85));
        let toward = Vector3::new(slant * bearing.cos(), slant * bearing.sin(), 1.0).normalize();
        let warmth = rng.random_range(-0.06..0.06);
        let lamp = Colour::new(1.0 + warmth, 1.0, 1.0 - warmth) * rng.random_range(0.55..0.7);
        let light = Light { toward, lamp, ambient: rng.random_range(0.33..0.42) };
        Self { pieces, tray, table, light }
    }
}

/// A colour as a screen shows it, from a hue in turns.
fn hsv(hue: f32, saturation: f32, value: f32) -> Colour {
    Colour::new(5.0, 3.0, 1.0).map(|phase| {
        let sector = (phase + hue * 6.0) % 6.0;
        value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
    })
}
