//! What boards of every kind have: a slab, and what has happened to it.

use kibitz_board::{Size, Square};

use crate::choices::Choices;
use crate::texture::Texture;
use crate::{Colour, Dice, V2, V3, from_segment, stroke};

#[derive(Debug, Clone)]
pub struct Slab {
    pub size: Size,
    pub row_pitch: f32,
    pub thickness: f32,
    /// Its least and its greatest corner.
    pub extent: [V2; 2],
    pub wood: Texture,
    pub marks: Vec<Mark>,
}

/// A hinge, a scratch, a stain, a spot of light, or something that lies over the edge.
#[derive(Debug, Clone)]
pub struct Mark {
    segment: [V2; 2],
    width: f32,
    softness: f32,
    colour: Colour,
    opacity: f32,
}

impl Slab {
    /// Where a piece belongs.
    pub fn point(&self, square: Square) -> V2 {
        V2::new(square.col.into(), f32::from(square.row) * self.row_pitch)
    }

    /// The grid's last point.
    pub fn far(&self) -> V2 {
        self.point(Square { row: self.size.rows() - 1, col: self.size.cols() - 1 })
    }

    /// How far a point is inside the edge.
    #[inline]
    pub fn inside(&self, point: V2) -> f32 {
        (point - self.extent[0]).inf(&(self.extent[1] - point)).min()
    }

    /// Where a spare piece rests that is `gap` beyond the grid, on the `way` from its middle: on the rim, or
    /// else on the table.
    pub fn beside(&self, way: V2, gap: f32) -> V3 {
        let reach = (self.far() / 2.0).add_scalar(gap);
        let place = self.far() / 2.0 + (way / way.amax()).component_mul(&reach);
        place.push(if self.inside(place) > 0.0 { 0.0 } else { -self.thickness })
    }

    /// `colour`, under any marks at `point`.
    #[inline]
    pub fn marked(&self, mut colour: Colour, point: V2, blur: f32) -> Colour {
        for mark in &self.marks {
            let squared = from_segment(point, mark.segment).norm_squared();
            if squared < (mark.width / 2.0 + mark.softness + blur).powi(2) {
                let share = stroke(squared.sqrt(), mark.width, blur.max(mark.softness));
                colour = colour.lerp(&mark.colour, mark.opacity * share);
            }
        }
        colour
    }
}

impl Mark {
    pub fn blemish(dice: &mut Dice, far: V2, wood: Colour) -> Self {
        let start = dice.point(0.0, far.x);
        let (width, longest, opacity) = match dice.between(0.0, 1.0) {
            ..0.2 => (dice.scale(0.3, 2.0), 3.0, dice.between(0.0, 0.4)),
            ..0.45 => (dice.between(0.1, 0.4), 0.2, dice.between(0.3, 1.0)),
            _ => (dice.scale(0.02, 0.15), 4.0, dice.between(0.0, 1.0)),
        };
        let other = dice.colour() * 2.0;
        Self {
            segment: [start, start + dice.direction() * dice.scale(0.05, longest)],
            width,
            softness: width * dice.between(0.1, 0.8),
            colour: dice.pick(&[wood * 0.3, wood.add_scalar(0.3), other]),
            opacity,
        }
    }

    /// It covers no point unless it is clear, as a plastic bowl or a tape is.
    pub fn intruder(dice: &mut Dice, far: V2) -> Self {
        let (way, radius, is_clear) = (dice.direction(), dice.scale(0.4, 3.0), dice.chance(0.4));
        let gap = if is_clear { dice.within(1.2) } else { dice.between(0.15, 0.8) };
        let reach = (far / 2.0).add_scalar(radius + gap);
        Self {
            segment: [far / 2.0 + (way / way.amax()).component_mul(&reach); 2],
            width: 2.0 * radius,
            softness: 0.0,
            colour: dice.colour(),
            opacity: if is_clear { dice.between(0.1, 0.5) } else { 1.0 },
        }
    }

    pub fn hinge(dice: &mut Dice, far: V2, across: V2, wood: Colour) -> Self {
        let middle = far / 2.0 + across * dice.pick(&[0.0, 0.0, 0.1, 0.5]);
        Self {
            segment: [middle - across.yx() * far.x, middle + across.yx() * far.x],
            width: dice.scale(0.03, 0.22),
            softness: 0.0,
            colour: dice.pick(&[wood * 0.05, wood * 0.3, wood.add_scalar(0.2)]),
            opacity: 1.0,
        }
    }

    /// So many times as wide.
    pub fn scaled(self, factor: f32) -> Self {
        Self { width: self.width * factor, softness: self.softness * factor, ..self }
    }
}
