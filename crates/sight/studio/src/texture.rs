//! Smooth noise, and the surfaces that are made of it.

use std::sync::LazyLock;

use crate::choices::Choices;
use crate::{Colour, Dice, V2, along};

const SIDE: usize = 128;

/// Woods from kaya to walnut, in sRGB.
pub const WOODS: [[u8; 3]; 10] = [
    [228, 184, 110],
    [222, 170, 80],
    [230, 178, 50],
    [205, 140, 75],
    [235, 205, 155],
    [238, 222, 195],
    [190, 155, 105],
    [200, 180, 110],
    [170, 110, 65],
    [130, 90, 60],
];

static KNOTS: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut dice = Dice::new(0);
    (0..SIDE * SIDE).map(|_| dice.within(1.0)).collect()
});

/// From -1 to 1, changing over a distance of about 1.
#[inline]
pub fn noise(point: V2) -> f32 {
    // Shifted, so that truncation rounds down.
    let split = |value: f32| {
        let shifted = (value + 2048.0).abs();
        let (whole, part) = (shifted as u32, shifted - (shifted as u32) as f32);
        (whole as usize, part * part * (3.0 - 2.0 * part))
    };
    let ((x, u), (y, v), knots) = (split(point.x), split(point.y), &*KNOTS);
    let knot = |x: usize, y: usize| knots[y % SIDE * SIDE + x % SIDE];
    let row = |y| knot(x, y) + (knot(x + 1, y) - knot(x, y)) * u;
    row(y) + (row(y + 1) - row(y)) * v
}

/// A surface with a grain, and perhaps strips or tiles.
#[derive(Debug, Clone, Default)]
pub struct Texture {
    pub colour: Colour,
    other: Colour,
    axis: V2,
    origin: V2,
    /// The frequency along and across the grain, and the depth, of a coarse and a fine layer.
    layers: [(V2, f32); 2],
    waviness: f32,
    /// The frequency of the strips, each way.
    tiles: V2,
    tile_contrast: f32,
    joint_width: f32,
}

impl Texture {
    pub fn plain(colour: Colour) -> Self {
        Self { colour, ..Self::default() }
    }

    /// Wood or bamboo whose grain runs along `axis`.
    pub fn wood(dice: &mut Dice, colour: Colour, axis: V2) -> Self {
        let strength = dice.scale(0.03, 0.35);
        let mut layer = |low, high| {
            let across = dice.scale(low, high);
            (V2::new(across / dice.scale(4.0, 60.0), across), strength * dice.between(0.3, 1.0))
        };
        Self {
            colour,
            other: colour.component_mul(&Colour::new(0.45, 0.3, 0.2)),
            axis,
            layers: [layer(0.2, 2.0), layer(2.0, 12.0)],
            origin: dice.point(0.0, 100.0),
            waviness: dice.maybe(0.5, 0.0, 1.0),
            tiles: V2::new(dice.maybe(0.3, 0.0, 0.1), dice.maybe(0.35, 0.1, 3.0)),
            tile_contrast: strength * dice.between(0.0, 1.2),
            joint_width: 0.0,
        }
    }

    /// Stone, leather or felt, whose mottling has no direction.
    pub fn marble(dice: &mut Dice, colour: Colour) -> Self {
        let (depth, axis) = (dice.scale(0.05, 0.4), dice.direction());
        let mut layer =
            |low, high| (V2::repeat(dice.scale(low, high)), depth * dice.between(0.3, 1.0));
        let layers = [layer(1.0, 5.0), layer(5.0, 25.0)];
        Self { other: colour * 0.3 + Colour::repeat(0.04), axis, layers, ..Self::plain(colour) }
    }

    /// Plain, lined or squared.
    pub fn paper(dice: &mut Dice, colour: Colour) -> Self {
        let lines = dice.maybe(0.35, 1.5, 5.0);
        Self {
            other: colour.component_mul(&Colour::new(0.6, 0.7, 0.9)),
            axis: (V2::x() + V2::y() * dice.bell(0.05)).normalize(),
            layers: [
                (V2::repeat(dice.scale(0.2, 1.5)), dice.scale(0.02, 0.25)),
                Default::default(),
            ],
            origin: dice.point(0.0, 100.0),
            tiles: V2::new(lines * dice.pick(&[0.0, 1.0]), lines),
            joint_width: 0.03 * lines,
            ..Self::plain(colour)
        }
    }

    /// Floorboards, cloth, tiles, a keyboard or anything else.
    pub fn any(dice: &mut Dice) -> Self {
        let axis = if dice.chance(0.4) { dice.pick(&[V2::x(), V2::y()]) } else { dice.direction() };
        let is_wood = dice.chance(0.35);
        let colour =
            if is_wood { dice.blend(&WOODS) * dice.scale(0.25, 1.1) } else { dice.colour() };
        let mut texture = Self::wood(dice, colour, axis);
        if !is_wood {
            texture.other = dice.colour().lerp(&colour, dice.between(0.0, 0.9));
            for (frequency, depth) in &mut texture.layers {
                frequency.x = frequency.y / dice.scale(1.0, 4.0);
                *depth = dice.scale(0.02, 1.0);
            }
        }
        if dice.chance(0.2) {
            let across = dice.scale(0.08, 2.5);
            texture.tiles = V2::new(across * dice.pick(&[0.0, 0.1, 0.3, 0.6, 1.0]), across);
            texture.tile_contrast = dice.between(0.0, 0.6);
            texture.joint_width = dice.scale(0.02, 0.3);
        }
        texture
    }

    /// The colour at a point, where a pixel is `blur` wide.
    #[inline]
    pub fn at(&self, point: V2, blur: f32) -> Colour {
        let mut point = along(self.axis, point) + self.origin;
        let tile = point.component_mul(&self.tiles);
        let whole = tile.map(|value| ((value + 1024.0) as i32) as f32);
        let mut mix = self.tile_contrast * noise(whole);
        if self.joint_width > 0.0 {
            let is_joint = (tile.add_scalar(1024.0) - whole)
                .zip_map(&self.tiles, |part, frequency| frequency > 0.0 && part < self.joint_width);
            mix += f32::from(is_joint.x || is_joint.y);
        }
        if self.waviness > 0.0 {
            point.y += self.waviness * noise(point * 0.15);
        }
        for (frequency, depth) in &self.layers {
            mix += depth * noise(point.component_mul(frequency)) / (1.0 + blur * frequency.y);
        }
        self.colour.lerp(&self.other, mix.clamp(-0.5, 1.0)).sup(&Colour::zeros())
    }
}
