//! A Go board: its wood, and what is printed on it or has happened to it.

use kibitz_board::Size;

use crate::choices::Choices;
use crate::slab::{Mark, Slab};
use crate::texture::{Texture, WOODS, noise};
use crate::{Colour, Dice, V2, coverage, stroke};

/// Rosewood, mahogany and ebony, in sRGB.
const DARK_WOODS: [[u8; 3]; 3] = [[150, 65, 45], [115, 70, 45], [75, 60, 50]];

#[derive(Debug, Clone)]
pub struct Goban {
    pub slab: Slab,
    lines: u8,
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
        let size = Size::new(lines.into(), lines.into()).expect("a board has from 1 to 20 lines");
        let thickness = dice.scale(0.05, 2.0) + dice.maybe(0.1, 1.0, 6.0);
        Self {
            slab: Slab { size, row_pitch, thickness, extent, wood, marks },
            lines,
            ink,
            opacity: V2::from_fn(|_, _| opacity * dice.between(0.75, 1.0)),
            wear: dice.maybe(0.3, 0.0, 0.8),
            line_width,
            border_width: line_width * (1.0 + dice.maybe(0.35, 0.2, 1.8)),
            star_radius: dice.maybe(0.9, 0.06, 0.18),
            frame: dice.maybe(0.15, 0.12, margin.min(1.2)),
            lettering: dice.maybe(0.3, 0.35, margin.min(1.1)),
        }
    }

    /// The colour at a point, and how much of that is ink. A pixel is `blur` wide each way.
    #[inline]
    pub fn at(&self, point: V2, blur: V2) -> (Colour, f32) {
        let mut ink = self.ink_at(V2::new(point.x, point.y / self.slab.row_pitch), blur);
        if ink > 0.0 {
            ink *= 1.0 - self.wear * (0.5 + 0.5 * noise(point * 0.6));
        }
        let blur = blur.mean();
        let colour = self.slab.wood.at(point, blur).lerp(&self.ink, ink);
        (self.slab.marked(colour, point, blur), ink)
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
