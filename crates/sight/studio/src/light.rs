//! Lamps and windows, and the shadows of things that are out of sight.

use crate::choices::Choices;
use crate::texture::noise;
use crate::{Colour, Dice, V2, V3, along, coverage};

#[derive(Debug, Clone)]
pub struct Lighting {
    pub lamps: Vec<Lamp>,
    pub ambient: Colour,
    /// The frequency and the depth of a slow change in brightness.
    unevenness: (f32, f32),
    shadows: Vec<CastShadow>,
    origin: V2,
}

#[derive(Debug, Clone)]
pub struct Lamp {
    pub place: V3,
    pub colour: Colour,
    /// Its radius in radians: 0.02 for a bulb, 0.5 for a window.
    pub breadth: f32,
}

#[derive(Debug, Clone)]
struct CastShadow {
    axis: V2,
    frequency: V2,
    threshold: f32,
    softness: f32,
    colour: Colour,
}

/// How a surface mirrors a lamp.
#[derive(Debug, Clone, Copy)]
pub struct Gloss {
    pub strength: f32,
    /// In radians.
    pub roughness: f32,
}

impl Lighting {
    /// For a board round `centre`, seen from `eye`, so that a lamp can be put where it glares.
    pub fn new(dice: &mut Dice, centre: V2, eye: V3) -> Self {
        let ambient = dice.between(0.04, 0.8);
        let lamp = |dice: &mut Dice, place| Lamp {
            place,
            colour: dice.tint(0.06) * dice.between(0.2, 1.0),
            breadth: dice.scale(0.03, 0.5),
        };
        let anywhere = |dice: &mut Dice| {
            let (sine, cosine) = dice.between(0.0, 1.35).sin_cos();
            centre.push(0.0) + (dice.direction() * sine).push(cosine) * dice.scale(35.0, 120.0)
        };
        let first = if dice.chance(0.4) {
            let glare = dice.point(0.0, 2.0 * centre.x).push(0.0);
            glare + (glare - eye).component_mul(&V3::new(1.0, 1.0, -1.0)) * dice.scale(0.8, 3.0)
        } else {
            anywhere(dice)
        };
        let mut lamps = vec![lamp(dice, first)];
        lamps.extend(dice.several(2, anywhere).into_iter().map(|place| lamp(dice, place)));
        let on_board = |lamp: &Lamp| lamp.colour.mean() * lamp.toward(centre.push(0.0)).z.max(0.3);
        let total: f32 = lamps.iter().map(on_board).sum();
        lamps.iter_mut().for_each(|lamp| lamp.colour *= (1.0 - ambient) / total);
        let most_shadows = dice.pick(&[0, 2]);
        Self {
            lamps,
            ambient: dice.tint(0.08) * ambient,
            unevenness: (dice.scale(0.03, 0.15), dice.scale(0.05, 0.6)),
            shadows: dice.several(most_shadows, |dice| CastShadow {
                axis: dice.direction(),
                frequency: V2::new(dice.scale(0.02, 0.2), dice.scale(0.04, 0.5)),
                threshold: dice.between(-0.3, 0.5),
                softness: dice.scale(0.02, 0.6),
                colour: dice.tint(0.12) * dice.between(0.2, 0.8),
            }),
            origin: dice.point(0.0, 100.0),
        }
    }

    /// The share of the light that gets to a point.
    #[inline]
    pub fn reaching(&self, point: V2) -> Colour {
        let (frequency, depth) = self.unevenness;
        let mut light = Colour::repeat(1.0 + depth * noise(point * frequency + self.origin));
        for shadow in &self.shadows {
            let level =
                noise(along(shadow.axis, point).component_mul(&shadow.frequency) + self.origin);
            let share = coverage(level - shadow.threshold, shadow.softness);
            light = light.lerp(&light.component_mul(&shadow.colour), share);
        }
        light
    }
}

impl Lamp {
    #[inline]
    pub fn toward(&self, from: V3) -> V3 {
        (self.place - from).normalize()
    }

    /// The highlight, where the cosine between the mirrored ray and the way to the lamp is given.
    #[inline]
    pub fn highlight(&self, gloss: Gloss, cosine: f32) -> f32 {
        let spread = gloss.roughness.powi(2) + self.breadth.powi(2);
        gloss.strength / spread / (1.0 + (1.0 - cosine) / spread).powi(3)
    }
}
