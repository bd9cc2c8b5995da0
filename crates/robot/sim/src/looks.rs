//! The colours and the light, which differ from seed to seed.

use std::f32::consts::TAU;

use kibitz_table::{Faults, Table};
use nalgebra::{Rotation3, Vector3};
use rand::Rng;

use crate::render::{Colour, Light};

#[derive(Debug, Clone)]
pub(crate) struct Looks {
    pub pieces: [Colour; 2],
    pub tray: Colour,
    pub table: Colour,
    light: Light,
    /// Where each of the light's slow waves starts.
    phases: [f32; 4],
}

impl Looks {
    pub fn random(config: &Table, rng: &mut impl Rng) -> Self {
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
        let ambient = Colour::repeat(rng.random_range(0.33..0.42));
        let light = Light { toward, lamp, ambient, glare: Colour::zeros() };
        let design = config.simulation.design.as_ref();
        let pieces = design.map_or(pieces, |design| design.pieces.map(Colour::from));
        Self { pieces, tray, table, light, phases: [0; 4].map(|_| rng.random_range(0.0..TAU)) }
    }

    /// The light at `time`. The lamp and the room each change in their own way.
    pub fn light_at(&self, time: f64, faults: &Faults) -> Light {
        /// The waves' speeds share no period, so the light never comes round again.
        const SPEEDS: [f32; 4] = [1.0, 0.62, 0.41, 0.27];
        /// How far the lamp wanders round the table, in radians.
        const WANDER: f32 = 0.5;
        let turns = if faults.light_period > 0.0 { time / faults.light_period } else { 0.0 } as f32;
        let [dim, lamp_tint, room_tint, bearing] =
            std::array::from_fn(|i| (self.phases[i] + TAU * SPEEDS[i] * turns).sin());
        let level = 1.0 - faults.dimming as f32 * (1.0 + dim) / 2.0;
        let tinted = |wave: f32| {
            let tint = faults.tint as f32 * wave;
            Colour::new(1.0 + tint, 1.0, 1.0 - tint) * level
        };
        let wander = if faults.light_period > 0.0 { WANDER * bearing } else { 0.0 };
        Light {
            toward: Rotation3::new(Vector3::z() * wander) * self.light.toward,
            lamp: self.light.lamp.component_mul(&tinted(lamp_tint)),
            ambient: self.light.ambient.component_mul(&tinted(room_tint)),
            glare: tinted(lamp_tint) * faults.glare as f32,
        }
    }
}

/// A colour as a screen shows it, from a hue in turns.
fn hsv(hue: f32, saturation: f32, value: f32) -> Colour {
    Colour::new(5.0, 3.0, 1.0).map(|phase| {
        let sector = (phase + hue * 6.0) % 6.0;
        value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
    })
}
