//! The table, and the things that lie on it.

use crate::goban::Goban;
use crate::texture::{Texture, WOODS};
use crate::{Colour, Dice, V2, along, coverage};

#[derive(Debug, Clone)]
pub struct Surroundings {
    table: Texture,
    /// The uppermost last.
    things: Vec<Thing>,
    /// The centre and the inner radius of each bowl.
    pub bowls: Vec<(V2, f32)>,
}

/// A flat box with round corners.
#[derive(Debug, Clone)]
struct Thing {
    centre: V2,
    axis: V2,
    half: V2,
    rounding: f32,
    texture: Texture,
}

impl Surroundings {
    pub fn new(dice: &mut Dice, goban: &Goban) -> Self {
        let span = goban.far().x;
        let mut things = dice.several(14, |dice| {
            let half = V2::new(dice.scale(0.3, 16.0), dice.scale(0.1, 10.0));
            Thing {
                centre: dice.point(-8.0, span + 8.0),
                axis: if dice.chance(0.4) { V2::x() } else { dice.direction() },
                half,
                rounding: half.min() * dice.pick(&[0.0, 0.2, 1.0]),
                texture: Texture::any(dice),
            }
        });
        let mut bowls = dice.several(4, |dice| {
            let (radius, way) = (dice.between(1.5, 3.0), dice.direction());
            let reach = goban.extent[1].x - span / 2.0 + radius + dice.between(0.6, 3.0);
            (goban.far() / 2.0 + way / way.amax() * reach, radius)
        });
        for &(centre, radius) in &bowls {
            let colour = dice.blend(&WOODS) * dice.scale(0.1, 1.0);
            for (radius, colour) in [(radius + 0.8, colour), (radius + 0.3, colour * 0.4)] {
                let (half, texture) = (V2::repeat(radius), Texture::wood(dice, colour, V2::x()));
                things.push(Thing { centre, axis: V2::x(), half, rounding: radius, texture });
            }
        }
        // The others are lids.
        bowls.truncate(2);
        let table = match dice.chance(0.12) {
            true => Texture::wood(dice, goban.wood.colour, V2::x()),
            false => Texture::any(dice),
        };
        Self { table, things, bowls }
    }

    /// The colour at a point, where a pixel is `blur` wide.
    #[inline]
    pub fn at(&self, point: V2, blur: f32) -> Colour {
        let (mut colour, mut open) = (Colour::zeros(), 1.0);
        for thing in self.things.iter().rev() {
            let outside = along(thing.axis, point - thing.centre).abs() - thing.half;
            if outside.max() < blur {
                let corner = outside.add_scalar(thing.rounding);
                let distance = corner.sup(&V2::zeros()).norm() + corner.max().min(0.0);
                let share = open * coverage(thing.rounding - distance, blur);
                colour += thing.texture.at(point, blur) * share;
                open -= share;
                if open == 0.0 {
                    return colour;
                }
            }
        }
        colour + self.table.at(point, blur) * open
    }
}
