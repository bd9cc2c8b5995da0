//! A hand and its sleeve, a head or a bowl, between the camera and the board.

use kibitz_board::Player;

use crate::camera::Camera;
use crate::choices::Choices;
use crate::light::Lighting;
use crate::texture::{Texture, noise};
use crate::{Colour, Dice, V2, V3, coverage, from_segment};

/// In sRGB, from the lightest to the darkest.
const SKINS: [[u8; 3]; 6] = [
    [245, 215, 200],
    [230, 180, 160],
    [215, 165, 125],
    [185, 130, 100],
    [140, 90, 65],
    [80, 52, 40],
];

/// Something that reaches over the board.
#[derive(Debug, Clone)]
pub struct Hand {
    height: f32,
    /// The uppermost last.
    limbs: Vec<Limb>,
    /// From its motion, and from being out of focus.
    blur: f32,
    /// Whose piece it has under its fingers, and where.
    pub(crate) holds: Option<(Player, V3)>,
}

#[derive(Debug, Clone)]
struct Limb {
    segment: [V2; 2],
    radius: f32,
    texture: Texture,
}

impl Hand {
    /// A hand from any side, whose fingers end over this column and row.
    pub fn reaching(dice: &mut Dice, [column, row]: [f32; 2]) -> Self {
        let (tip, back) = (V2::new(column, row), dice.direction());
        let (side, size) = (V2::new(-back.y, back.x), dice.between(0.8, 1.3));
        let at = |along: f32, across: f32| tip + (back * along + side * across) * size;
        // A hand is nearer the lamp than the board is, or in a shadow of its own.
        let colour = dice.blend(&SKINS).component_mul(&dice.tint(0.12)) * dice.scale(0.5, 1.8);
        let skin = Texture::wood(dice, colour, back);
        let limb =
            |segment, radius: f32| Limb { segment, radius: radius * size, texture: skin.clone() };
        let (spread, knuckles) = (dice.between(0.4, 1.8), dice.between(2.0, 3.8));
        let mut limbs = Vec::from_iter([-1.2, -0.4, 0.4, 1.2].map(|across: f32| {
            let end = at(dice.maybe(0.6, 0.0, knuckles * 0.8), across * spread);
            limb([end, at(knuckles, across)], 0.42)
        }));
        let thumb = at(knuckles - 0.5, dice.between(1.5, 3.5));
        limbs.push(limb([thumb, at(knuckles + 3.0, 1.0)], 0.5));
        let elbow = at(40.0, dice.within(12.0));
        limbs.push(limb([at(knuckles + 3.0, 0.0), elbow], dice.between(1.2, 1.8)));
        limbs.push(limb([at(knuckles + 1.0, 0.0), at(knuckles + 2.5, 0.0)], 1.75));
        if dice.chance(0.6) {
            let cuff = at(knuckles + 3.0, 0.0).lerp(&elbow, dice.between(0.08, 0.3));
            let radius = dice.between(1.6, 3.0);
            limbs.push(Limb { segment: [cuff, elbow], radius, texture: Texture::any(dice) });
        }
        if dice.chance(0.15) {
            let (radius, texture) = (dice.between(1.5, 5.0), Texture::any(dice));
            limbs.push(Limb { segment: [at(radius, 0.0), elbow], radius, texture });
        }
        let (height, fingertip) = (dice.scale(0.5, 3.5), limbs[1].segment[0]);
        let stone = (fingertip + dice.point(-0.3, 0.3)).push(height - 0.4);
        let holds = dice.chance(0.4).then(|| (dice.pick(&Player::BOTH), stone));
        Self { height, limbs, blur: dice.scale(0.02, 0.6), holds }
    }

    /// A bowl, a lid or a scrap that lies over this column and row, and goes on `outward` from there.
    pub fn lying(dice: &mut Dice, [column, row]: [f32; 2], outward: [f32; 2]) -> Self {
        let (radius, outward) = (dice.scale(0.7, 3.5), V2::from(outward).normalize());
        let centre = V2::new(column, row) + outward * radius;
        let segment = [centre, centre + outward * dice.maybe(0.3, 0.0, 6.0)];
        let ring = |share: f32, dice: &mut Dice| {
            let mut texture = Texture::any(dice);
            texture.colour = texture.colour.add_scalar(dice.maybe(0.4, 0.2, 0.7));
            Limb { segment, radius: radius * share, texture }
        };
        let limbs = vec![ring(1.0, dice), ring(dice.between(0.0, 0.95), dice)];
        Self { height: dice.scale(0.45, 1.5), limbs, blur: 0.02, holds: None }
    }

    /// So many times as large about this column and row, for a board whose pitch is not a Go board's.
    pub fn scaled(mut self, [column, row]: [f32; 2], factor: f32) -> Self {
        let moved = |point: V2| V2::new(column, row).lerp(&point, factor);
        for limb in &mut self.limbs {
            (limb.segment, limb.radius) = (limb.segment.map(moved), limb.radius * factor);
        }
        let holds = self.holds.map(|(owner, at)| (owner, moved(at.xy()).push(at.z * factor)));
        Self { height: self.height * factor, blur: self.blur * factor, holds, ..self }
    }

    /// How far inside its outline a ray passes.
    pub(crate) fn inside(&self, camera: &Camera, ray: V3) -> f32 {
        let in_stone = |(_, stone): (_, V3)| 0.6 - (camera.hit(ray, stone.z).0 - stone.xy()).norm();
        self.depth(camera.hit(ray, self.height).0).max(self.holds.map_or(f32::MIN, in_stone))
    }

    fn depth(&self, point: V2) -> f32 {
        let depth = |limb: &Limb| limb.radius - from_segment(point, limb.segment).norm();
        self.limbs.iter().map(depth).fold(f32::MIN, f32::max)
    }

    /// Paints it and its shadow over a pixel.
    pub(crate) fn paint(&self, camera: &Camera, lighting: &Lighting, ray: V3, pixel: &mut Colour) {
        let (lamp, ground) = (&lighting.lamps[0], camera.hit(ray, 0.0).0);
        let toward = lamp.toward(ground.push(0.0));
        let shadow = self.depth(ground + toward.xy() / toward.z * self.height);
        *pixel *= 1.0
            - (0.8 - 0.7 * lighting.ambient.mean())
                * coverage(shadow, 0.2 + 3.0 * lamp.breadth * self.height);
        let (point, blur) = camera.hit(ray, self.height);
        for limb in &self.limbs {
            let offset = from_segment(point, limb.segment) / limb.radius;
            let share = coverage((1.0 - offset.norm()) * limb.radius, blur + self.blur);
            if share > 0.0 {
                let normal = offset.push((1.0 - offset.norm_squared()).max(0.0).sqrt());
                let light =
                    (0.45 + 0.55 * normal.dot(&toward).max(-0.3)) * (1.0 + 0.15 * noise(point));
                let colour = limb.texture.at(point, blur + self.blur) * light;
                *pixel = pixel.lerp(&colour.component_mul(&lighting.reaching(point)), share);
            }
        }
    }
}
