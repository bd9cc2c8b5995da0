//! What runs round a board's cells: inlays, ornaments and coordinates.

use super::palette;
use crate::texture::{Texture, noise};
use crate::{Colour, Dice, V2, coverage, stroke};

#[derive(Debug, Clone, Default)]
pub struct Border {
    /// The outermost first.
    bands: Vec<Band>,
    /// How far out the coordinates are, and their colour.
    lettering: Option<(f32, Colour)>,
}

#[derive(Debug, Clone)]
struct Band {
    /// How far from the cells it ends.
    end: f32,
    ground: Texture,
    ornament: Option<Ornament>,
}

#[derive(Debug, Clone, Copy)]
struct Ornament {
    colour: Colour,
    frequency: f32,
    /// It repeats after so many pitches.
    period: f32,
    /// Where the noise is above this, or else along the noise's zeros.
    threshold: Option<f32>,
}

impl Border {
    /// Up to `margin` wide, beside squares of these colours.
    pub fn new(dice: &mut Dice, margin: f32, squares: [Colour; 2]) -> Self {
        let colour = |dice: &mut Dice| {
            let other = palette::any(dice);
            dice.pick(&[squares[0], squares[1], other])
        };
        let is_ornate = dice.chance(0.4);
        let mut bands = dice.several(4, |dice| {
            let ground = colour(dice);
            Band {
                end: if dice.chance(0.5) {
                    dice.scale(0.02, 0.3).min(margin)
                } else {
                    dice.between(0.0, margin)
                },
                ground: Texture::wood(dice, ground, V2::x()),
                ornament: (is_ornate && dice.chance(0.7)).then(|| Ornament {
                    colour: palette::against(dice, ground, 0.2),
                    frequency: dice.scale(1.5, 12.0),
                    period: dice.scale(0.15, 3.0),
                    threshold: dice.chance(0.6).then(|| dice.between(-0.1, 0.4)),
                }),
            }
        });
        bands.sort_by(|a, b| b.end.total_cmp(&a.end));
        let lettering = dice.chance(0.35).then(|| (dice.between(0.15, 0.45), colour(dice)));
        Self { bands, lettering }
    }

    /// `ground` with the border on it, at a point that is so far `outside` the cells each way.
    #[inline]
    pub fn over(&self, mut ground: Colour, point: V2, outside: V2, blur: f32) -> Colour {
        let (way, beyond) = outside.argmax();
        for band in self.bands.iter().take_while(|band| beyond < band.end + blur) {
            let mut colour = band.ground.at(point, blur);
            if let Some(Ornament { colour: inlay, frequency, period, threshold }) = band.ornament {
                let along = (point[1 - way].rem_euclid(period) - period / 2.0).abs();
                let level = noise(V2::new(along + 9.0 * period, beyond) * frequency);
                let inside = threshold.map_or(0.15 - level.abs(), |least| level - least);
                colour = colour.lerp(&inlay, coverage(inside, blur * frequency));
            }
            ground = ground.lerp(&colour, coverage(band.end - beyond, blur));
        }
        if let Some((distance, ink)) = self.lettering {
            let along = point[1 - way] - point[1 - way].round();
            if (beyond - distance).abs() < 0.12 && along.abs() < 0.1 && outside[1 - way] < 0.0 {
                ground = ground.lerp(&ink, stroke(noise(point * 9.0).abs() / 12.0, 0.04, blur));
            }
        }
        ground
    }
}
