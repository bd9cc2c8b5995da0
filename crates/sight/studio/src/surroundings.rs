//! The table, and the things that lie on it.

use crate::choices::Choices;
use crate::slab::Slab;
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

/// A box for spare pieces.
#[derive(Debug, Clone, Copy)]
pub struct Rack {
    pub centre: V2,
    pub half: V2,
}

impl Rack {
    /// Against one of the board's sides, where it could pass for more cells.
    pub fn beside(dice: &mut Dice, slab: &Slab) -> Self {
        let (out, middle) = (dice.pick(&[V2::x(), V2::y(), -V2::x(), -V2::y()]), slab.far() / 2.0);
        let (along, reach) = (out.yx().abs(), slab.extent[1] - middle);
        let half = out.abs() * dice.between(0.45, 1.0)
            + along * dice.between(0.6, reach.dot(&along) + 0.3);
        let beyond = (reach + half).add_scalar(dice.maybe(0.5, 0.0, 0.5)).component_mul(&out);
        Self { centre: middle + beyond + along * dice.within(0.8), half }
    }
}

impl Surroundings {
    pub fn new(dice: &mut Dice, slab: &Slab) -> Self {
        let span = slab.far().x;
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
            let reach = slab.extent[1].x - span / 2.0 + radius + dice.between(0.6, 3.0);
            (slab.far() / 2.0 + way / way.amax() * reach, radius)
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
            true => Texture::wood(dice, slab.wood.colour, V2::x()),
            false => Texture::any(dice),
        };
        Self { table, things, bowls }
    }

    /// With boxes, cables and scraps close by, which are as large as the cells of a board.
    pub fn cluttered(mut self, dice: &mut Dice, slab: &Slab, racks: &[Rack]) -> Self {
        // A mat, whose edge or whose print may run along the board's.
        if dice.chance(0.45) {
            let corner = |dice: &mut Dice| V2::from_fn(|_, _| dice.scale(0.2, 5.0) - 0.3);
            let (low, high) = (slab.extent[0] - corner(dice), slab.extent[1] + corner(dice));
            let (centre, half, colour) = ((low + high) / 2.0, (high - low) / 2.0, dice.colour());
            let texture = Texture::marble(dice, colour);
            self.things.push(Thing { centre, axis: V2::x(), half, rounding: 0.2, texture });
        }
        for _ in dice.several(2, |_| ()) {
            let (Rack { centre, half }, other) = (Rack::beside(dice, slab), dice.colour());
            let ink = dice.pick(&[slab.wood.colour, other]);
            let (way, height) =
                (if half.x > half.y { V2::x() } else { V2::y() }, dice.between(0.15, 0.4));
            for _ in dice.several(25, |_| ()) {
                let (centre, axis) = (
                    centre + way * dice.within(half.max()) + dice.point(-0.1, 0.1),
                    dice.direction(),
                );
                let (axis, half) =
                    (dice.pick(&[V2::x(), V2::y(), axis]), V2::new(height, 0.18 * height));
                self.things.push(Thing {
                    centre,
                    axis,
                    half,
                    rounding: 0.0,
                    texture: Texture::plain(ink),
                });
            }
        }
        let most = dice.pick(&[0, 6, 16]);
        for _ in dice.several(most, |_| ()) {
            let (way, half) =
                (dice.direction(), V2::new(dice.scale(0.1, 1.8), dice.scale(0.04, 1.0)));
            let reach =
                slab.extent[1] - slab.far() / 2.0 + half.add_scalar(dice.maybe(0.7, 0.0, 2.0));
            let thing = Thing {
                centre: slab.far() / 2.0 + (way / way.amax()).component_mul(&reach),
                axis: if dice.chance(0.6) { V2::x() } else { dice.direction() },
                half,
                rounding: half.min() * dice.pick(&[0.0, 0.2, 1.0]),
                texture: Texture::any(dice),
            };
            let inside =
                Thing { half: half.add_scalar(-0.08), texture: Texture::any(dice), ..thing };
            self.things.push(thing);
            self.things.extend(dice.chance(0.4).then_some(inside));
        }
        for &Rack { centre, half } in racks {
            let (colour, rim) = (dice.colour(), dice.scale(0.03, 0.15));
            let walls = dice.pick(&[colour * 0.4, colour.add_scalar(0.1), slab.wood.colour * 0.7]);
            for (half, colour) in [(half, walls), (half.add_scalar(-rim), colour)] {
                self.things.push(Thing {
                    centre,
                    axis: V2::x(),
                    half,
                    rounding: 0.05,
                    texture: Texture::plain(colour),
                });
            }
        }
        self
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
