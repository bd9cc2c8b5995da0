//! A set of stones: what they are made of, where they lie, and how they look.

use kibitz_board::{Board, Player};

use crate::camera::Camera;
use crate::choices::Choices;
use crate::light::{Gloss, Lighting};
use crate::shade::Caster;
use crate::slab::Slab;
use crate::texture::noise;
use crate::{Colour, Dice, V2, V3, coverage};

#[derive(Debug, Clone)]
pub struct Set {
    /// Black and white, each as if it lay at the origin.
    kinds: [Stone; 2],
    /// How far from their points the players put them.
    pub carelessness: f32,
    marked_share: f32,
    variety: f32,
    seed: u64,
}

/// An ellipsoid.
#[derive(Debug, Clone, Copy)]
pub struct Stone {
    pub centre: V3,
    pub radius: f32,
    translucency: f32,
    half_height: f32,
    colour: Colour,
    gloss: Gloss,
    /// How much of the room it mirrors.
    sheen: f32,
    /// The depth of a dark rim, as in a diagram.
    outline: f32,
    /// The radius and the colour of a speck, a number or a marker on its top.
    mark: (f32, Colour),
}

impl Set {
    pub fn new(dice: &mut Dice) -> Self {
        let radius = dice.between(0.44, 0.515) - dice.maybe(0.25, 0.0, 0.13);
        let half_height = dice.between(0.1, 0.24);
        // Some stones are flat underneath.
        let centre = V3::z() * half_height * dice.pick(&[1.0, 1.0, 0.5]);
        let gloss = Gloss { strength: dice.scale(0.008, 0.1), roughness: dice.scale(0.04, 0.7) };
        // Slate and plastic are black, but glass and jade may be any dark colour.
        let dark = match dice.chance(0.2) {
            true => dice.tint(0.6) * dice.scale(0.02, 0.16),
            false => dice.tint(0.12) * dice.scale(0.002, 0.05),
        };
        let black = Stone {
            centre,
            radius,
            translucency: 0.0,
            half_height,
            colour: dark.inf(&Colour::repeat(0.3)),
            gloss,
            sheen: dice.scale(0.003, 0.1),
            outline: 0.0,
            mark: Default::default(),
        };
        let creaminess = dice.between(-0.1, 0.25);
        let cream = Colour::new(1.0, 1.0 - 0.25 * creaminess, 1.0 - creaminess);
        let white = Stone {
            radius: radius * dice.between(0.96, 1.0),
            translucency: dice.maybe(0.4, 0.0, 0.55),
            colour: cream.component_mul(&dice.tint(0.03)) * dice.between(0.65, 1.0),
            outline: dice.maybe(0.04, 0.5, 1.0),
            ..black
        };
        Self {
            kinds: [black, white],
            carelessness: dice.between(0.02, 0.1) + dice.maybe(0.3, 0.0, 0.12),
            marked_share: dice.pick(&[0.0, 0.005, 0.005, 0.02, 0.02, 0.02, 0.05, 0.4]),
            variety: dice.scale(0.02, 0.12),
            seed: dice.seed(),
        }
    }

    /// One stone, lying at `place`.
    pub fn stone(&self, dice: &mut Dice, owner: Player, place: V3) -> Stone {
        let kind = self.kinds[owner.index()];
        Stone {
            centre: kind.centre + place,
            radius: kind.radius * (1.0 + dice.bell(0.015)),
            colour: kind.colour.component_mul(&dice.tint(self.variety / 3.0))
                * (1.0 + dice.bell(self.variety)),
            gloss: Gloss { strength: kind.gloss.strength * dice.scale(0.7, 1.4), ..kind.gloss },
            mark: (dice.maybe(self.marked_share, 0.1, 0.5), dice.colour()),
            ..kind
        }
    }

    /// The stones of a position. A stone lies the same way in every position that has it.
    pub fn laid_out(&self, slab: &Slab, board: &Board) -> Vec<Stone> {
        let stones = board.size().squares().filter_map(|square| {
            let owner = board.at(square)?;
            let mut dice = Dice::new(self.seed ^ board.size().index(square) as u64);
            let point = slab.point(square);
            // Stones push their neighbours, so a whole group is out of place the same way.
            let push = V2::new(noise(point / 2.0), noise(point.yx() / 2.0 + V2::x() * 40.0));
            let slip = V2::from_fn(|_, _| dice.bell(0.7));
            let astray = ((push + slip) * self.carelessness).map(|way| 0.5 * (way / 0.48).tanh());
            let is_knocked = dice.chance(0.3 * self.carelessness);
            let place = point
                + if is_knocked { dice.direction() * dice.between(0.25, 0.52) } else { astray };
            Some(self.stone(&mut dice, owner, place.push(0.0)))
        });
        stones.collect()
    }
}

impl Stone {
    pub fn caster(&self) -> Caster {
        Caster {
            foot: self.centre.xy(),
            heights: [self.centre.z.max(0.08); 2],
            radii: [self.radius; _],
            opacity: 1.0 - self.translucency,
        }
    }

    /// Paints it over `pixels`, on a board of the colour `wood`.
    pub fn paint(&self, camera: &Camera, lighting: &Lighting, wood: Colour, pixels: &mut [Colour]) {
        let Some((middle, scale)) = camera.shows(self.centre) else { return };
        let (reach, [width, height]) = (1.25 * self.radius * scale + 2.0, camera.size);
        let span = |at: f32, end: u32| (at - reach) as u32..((at + reach) as u32).min(end);
        // In these units the stone is a unit sphere.
        let radii = V3::new(self.radius, self.radius, self.half_height);
        let eye = (camera.eye - self.centre).component_div(&radii);
        let lamps = Vec::from_iter(lighting.lamps.iter().map(|l| (l, l.toward(self.centre))));
        for (x, y) in
            span(middle.y, height).flat_map(|y| span(middle.x, width).map(move |x| (x, y)))
        {
            let ray = camera.ray(x, y);
            let way = ray.component_div(&radii).normalize();
            let nearest = eye - way * eye.dot(&way);
            let miss = nearest.norm();
            let pixel = 1.2 * nearest.component_div(&radii).norm() / (miss * scale).max(1e-6);
            let share = coverage(1.0 - miss, pixel.max(1e-3));
            if share == 0.0 {
                continue;
            }
            let surface = nearest - way * (1.0 - miss * miss).max(0.02).sqrt();
            let normal = surface.component_div(&radii).normalize();
            let mirrored = ray - normal * 2.0 * ray.dot(&normal);
            let sky = 0.5 + 0.5 * normal.z;
            let mut light = lighting.ambient * sky + wood * 0.5 * (1.0 - sky);
            let grazing = 0.3 + 2.0 * (1.0 + ray.dot(&normal)).powi(3);
            let room = 1.0 + noise(mirrored.xy() * 2.5 + lighting.lamps[0].place.xy());
            let mut shine = wood.lerp(&Colour::repeat(room), coverage(mirrored.z, 0.3))
                * (self.sheen * grazing);
            for (lamp, toward) in &lamps {
                let facing = normal.dot(toward).max(0.0);
                light += lamp.colour * (facing + (toward.z - facing) * self.translucency);
                shine += lamp.colour * lamp.highlight(self.gloss, mirrored.dot(toward));
            }
            let is_marked = surface.xy().norm() < self.mark.0
                && noise(surface.xy() * 4.0 + self.centre.xy()) > -0.2;
            let colour = if is_marked { self.mark.1 } else { self.colour };
            let colour = colour.lerp(&wood, 0.5 * self.translucency)
                * (1.0 - self.outline * coverage(miss - 0.9, pixel));
            let light_here = lighting.reaching(self.centre.xy() + surface.xy() * self.radius);
            let under = &mut pixels[(y * width + x) as usize];
            *under = under
                .lerp(&(colour.component_mul(&light) + shine).component_mul(&light_here), share);
        }
    }
}
