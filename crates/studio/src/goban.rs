//! The board: its wood, and what is printed on it or has happened to it.

use crate::texture::{Texture, WOODS, noise};
use crate::{Colour, Dice, V2, coverage, from_segment};

/// Rosewood, mahogany and ebony, in sRGB.
const DARK_WOODS: [[u8; 3]; 3] = [[150, 65, 45], [115, 70, 45], [75, 60, 50]];

#[derive(Debug, Clone)]
pub struct Goban {
    pub lines: u8,
    pub row_pitch: f32,
    pub thickness: f32,
    /// The least and the greatest corner of the wood.
    pub extent: [V2; 2],
    pub wood: Texture,
    ink: Colour,
    /// Of the lines that run each way.
    opacity: V2,
    wear: f32,
    line_width: f32,
    border_width: f32,
    star_radius: f32,
    /// How far outside the grid a second border runs, if not 0.
    frame: f32,
    /// How far outside the grid the coordinates are printed, if not 0.
    lettering: f32,
    marks: Vec<Mark>,
}

/// A hinge, a scratch, a stain, a spot of light, or something that lies over the edge.
#[derive(Debug, Clone)]
struct Mark {
    segment: [V2; 2],
    width: f32,
    softness: f32,
    colour: Colour,
    opacity: f32,
}

impl Goban {
    pub fn new(dice: &mut Dice, lines: u8) -> Self {
        let row_pitch = 1.0 + dice.maybe(0.6, 0.0, 0.09);
        let far = V2::new(1.0, row_pitch) * f32::from(lines - 1);
        let widest = dice.pick(&[0.8, 0.8, 1.3, 1.3, 3.5]);
        let margin = dice.between(0.4, widest);
        let mut margins = || V2::from_fn(|_, _| margin * dice.between(0.9, 1.1));
        let extent = [-margins(), far + margins()];
        let colour = match dice.between(0.0, 1.0) {
            ..0.72 => dice.blend(&WOODS) * dice.between(0.6, 1.0),
            ..0.8 => dice.blend(&DARK_WOODS),
            ..0.92 => dice.tint(0.05) * dice.between(0.45, 0.85),
            _ => dice.colour().add_scalar(0.1),
        };
        let axis = dice.pick(&[V2::x(), V2::y()]);
        let mut wood = Texture::wood(dice, colour, axis);
        if dice.chance(0.15) {
            wood = Texture::plain(colour);
        }
        let ink = match colour.mean() < 0.16 && dice.chance(0.5) {
            true => dice.blend(&WOODS) * dice.between(0.6, 1.2),
            false => dice.tint(0.4) * 0.015,
        };
        let (line_width, opacity) = (dice.scale(0.025, 0.11), 1.0 - dice.maybe(0.5, 0.0, 0.75));
        let mut marks = dice.several(8, |dice| Mark::blemish(dice, far, colour));
        marks.extend(dice.several(2, |dice| Mark::intruder(dice, far)));
        for across in [V2::x(), V2::y()] {
            marks.extend(dice.chance(0.13).then(|| Mark::hinge(dice, far, across, colour)));
        }
        Self {
            lines,
            row_pitch,
            thickness: dice.scale(0.05, 2.0) + dice.maybe(0.1, 1.0, 6.0),
            extent,
            wood,
            ink,
            opacity: V2::from_fn(|_, _| opacity * dice.between(0.75, 1.0)),
            wear: dice.maybe(0.3, 0.0, 0.8),
            line_width,
            border_width: line_width * (1.0 + dice.maybe(0.35, 0.2, 1.8)),
            star_radius: dice.maybe(0.9, 0.06, 0.18),
            frame: dice.maybe(0.15, 0.12, margin.min(1.2)),
            lettering: dice.maybe(0.3, 0.35, margin.min(1.1)),
            marks,
        }
    }

    /// The grid's last point.
    pub fn far(&self) -> V2 {
        V2::new(1.0, self.row_pitch) * f32::from(self.lines - 1)
    }

    /// How far a point is inside the wood's edge.
    #[inline]
    pub fn inside(&self, point: V2) -> f32 {
        (point - self.extent[0]).inf(&(self.extent[1] - point)).min()
    }

    /// The colour at a point, and how much of that is ink. A pixel is `blur` wide each way.
    #[inline]
    pub fn at(&self, point: V2, blur: V2) -> (Colour, f32) {
        let mut ink = self.ink_at(V2::new(point.x, point.y / self.row_pitch), blur);
        if ink > 0.0 {
            ink *= 1.0 - self.wear * (0.5 + 0.5 * noise(point * 0.6));
        }
        let blur = blur.mean();
        let mut colour = self.wood.at(point, blur).lerp(&self.ink, ink);
        for mark in &self.marks {
            let squared = from_segment(point, mark.segment).norm_squared();
            if squared < (mark.width / 2.0 + mark.softness + blur).powi(2) {
                let share = stroke(squared.sqrt(), mark.width, blur.max(mark.softness));
                colour = colour.lerp(&mark.colour, mark.opacity * share);
            }
        }
        (colour, ink)
    }

    #[inline]
    fn ink_at(&self, point: V2, blur: V2) -> f32 {
        let last = f32::from(self.lines - 1);
        let nearest = point.map(|value| ((value + 0.5).clamp(0.0, last) as u8) as f32);
        let (offset, outside) = (point - nearest, (-point).sup(&point.add_scalar(-last)));
        let line = |way: usize| {
            let is_border = nearest[way] == 0.0 || nearest[way] == last;
            let width = if is_border { self.border_width } else { self.line_width };
            stroke(offset[way].abs(), width, blur[way])
                * coverage(width / 2.0 - outside[1 - way], blur[1 - way])
                * self.opacity[way]
        };
        let mut ink = line(0).max(line(1));
        let edge = if self.lines < 13 { 2.0 } else { 3.0 };
        if nearest.iter().all(|&line| line == edge || line == last - edge || line == last / 2.0) {
            let star = coverage(self.star_radius - offset.norm(), blur.mean());
            ink = ink.max(star * self.opacity.max().sqrt() * f32::from(self.star_radius > 0.0));
        }
        let (way, beyond) = outside.argmax();
        if self.frame > 0.0 {
            ink = ink.max(stroke((beyond - self.frame).abs(), self.border_width, blur[way]));
        }
        let in_letter = (beyond - self.lettering).abs() < 0.2 && offset[1 - way].abs() < 0.18;
        if self.lettering > 0.0 && in_letter {
            ink = ink.max(stroke(noise(point * 6.0).abs() / 8.0, 0.06, blur.mean()));
        }
        ink
    }
}

/// The share of a pixel that a line covers, when its middle is `distance` away.
#[inline]
fn stroke(distance: f32, width: f32, blur: f32) -> f32 {
    coverage(width / 2.0 - distance, blur) - coverage(-width / 2.0 - distance, blur)
}

impl Mark {
    fn blemish(dice: &mut Dice, far: V2, wood: Colour) -> Self {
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
    fn intruder(dice: &mut Dice, far: V2) -> Self {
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

    fn hinge(dice: &mut Dice, far: V2, across: V2, wood: Colour) -> Self {
        let middle = far / 2.0 + across * dice.pick(&[0.0, 0.0, 0.1, 0.5]);
        Self {
            segment: [middle - across.yx() * far.x, middle + across.yx() * far.x],
            width: dice.scale(0.03, 0.22),
            softness: 0.0,
            colour: dice.pick(&[wood * 0.05, wood * 0.3, wood.add_scalar(0.2)]),
            opacity: 1.0,
        }
    }
}
