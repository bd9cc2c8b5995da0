//! Lines, crosses and noughts as a hand draws them.

use std::f32::consts::TAU;

use kibitz_board::{Size, Square};

use crate::choices::Choices;
use crate::texture::noise;
use crate::{Dice, V2, along, from_segment, stroke};

/// A hand-drawn grid.
#[derive(Debug, Clone)]
pub struct Ruling {
    /// Those between the columns, and those between the rows, with the outer ones.
    lines: [Vec<Line>; 2],
    has_border: bool,
    width: f32,
}

#[derive(Debug, Clone, Copy)]
struct Line {
    /// How far it is from its place: a quadratic in the way along it, from -1 to 1.
    shift: [f32; 3],
    middle: f32,
    ends: [f32; 2],
    weight: f32,
}

impl Line {
    fn shift_at(&self, along: f32) -> f32 {
        let share = (along - self.middle) / (self.middle + 0.5);
        self.shift[0] + share * (self.shift[1] + share * self.shift[2])
    }
}

impl Ruling {
    pub fn new(dice: &mut Dice, size: Size) -> Self {
        let has_border = dice.chance(if size.area() > 16 { 0.8 } else { 0.25 });
        let care = dice.scale(0.02, 0.11);
        let counts = [size.cols(), size.rows()];
        let lines = [0, 1].map(|way| {
            let (last, bow) = (f32::from(counts[1 - way] - 1), dice.bell(1.5 * care));
            let length = if has_border { 0.55 } else { dice.between(0.15, 1.0) };
            let line = |_| Line {
                shift: [dice.bell(0.6 * care), dice.bell(care), bow + dice.bell(0.6 * care)],
                middle: last / 2.0,
                ends: [-length + dice.bell(2.0 * care), last + length + dice.bell(2.0 * care)],
                weight: dice.between(0.7, 1.3),
            };
            (0..=counts[way]).map(line).collect()
        });
        Self { lines, has_border, width: dice.scale(0.02, 0.09) }
    }

    pub fn width(&self) -> f32 {
        self.width
    }

    /// How far a cell's middle is from its place. A line that is not drawn has no say.
    pub fn astray(&self, square: Square) -> V2 {
        let place = [square.col, square.row];
        V2::from_fn(|way, _| {
            let (lines, outer) = (&self.lines[way], usize::from(!self.has_border));
            let shift = |index: usize| {
                let line = lines[index.min(lines.len() - 1 - outer).max(outer)];
                line.shift_at(place[1 - way].into())
            };
            (shift(place[way].into()) + shift(usize::from(place[way]) + 1)) / 2.0
        })
    }

    /// The share of a pixel that is inked.
    #[inline]
    pub fn at(&self, place: V2, blur: V2) -> f32 {
        let ink = |way: usize| {
            let (lines, along) = (&self.lines[way], place[1 - way]);
            let index = ((place[way] + 1.0) as usize).min(lines.len() - 1);
            let line = &lines[index];
            let is_drawn = self.has_border || (1..lines.len() - 1).contains(&index);
            if !is_drawn || !(line.ends[0]..line.ends[1]).contains(&along) {
                return 0.0;
            }
            let shake = noise(V2::new(along * 2.5, 7.0 * index as f32));
            let miss = place[way] + 0.5 - index as f32 - line.shift_at(along) - 0.012 * shake;
            stroke(miss.abs(), self.width * line.weight * (1.0 + 0.25 * shake), blur[way])
        };
        ink(0).max(ink(1))
    }
}

/// A cross or a nought, round the origin.
#[derive(Debug, Clone)]
pub struct Doodle {
    segments: Vec<[V2; 2]>,
    width: f32,
}

impl Doodle {
    pub fn cross(dice: &mut Dice, radius: f32, width: f32, care: f32) -> Self {
        let turn = dice.bell(2.0 * care);
        let bar = |dice: &mut Dice, angle: f32| {
            let (sine, cosine) = (angle + turn + dice.bell(1.5 * care)).sin_cos();
            let middle = dice.point(-care, care) * radius * 1.5;
            let mut end = |sign: f32| {
                let reach = V2::new(cosine, sine) * sign * 1.2 * (1.0 + dice.bell(1.5 * care));
                [middle, middle + (reach + dice.point(-care, care)) * radius]
            };
            [end(1.0), end(-1.0)]
        };
        Self { segments: [bar(dice, TAU / 8.0), bar(dice, -TAU / 8.0)].concat(), width }
    }

    pub fn nought(dice: &mut Dice, radius: f32, width: f32, care: f32) -> Self {
        const STEPS: usize = 16;
        let (axis, start) = (dice.direction(), dice.within(TAU));
        let (sweep, spiral) = (TAU * (1.03 + dice.bell(care)), dice.bell(1.2 * care));
        let radii = V2::new(1.0, 1.0 - dice.between(0.0, 3.0 * care)) * radius;
        let point = |step: usize| {
            let share = step as f32 / STEPS as f32;
            let (sine, cosine) = (start + sweep * share).sin_cos();
            along(axis, V2::new(cosine, sine).component_mul(&radii))
                * (1.0 + spiral * (share - 0.5))
        };
        Self { segments: (0..STEPS).map(|step| [point(step), point(step + 1)]).collect(), width }
    }

    /// The share of a pixel that is inked.
    pub fn at(&self, point: V2, blur: f32) -> f32 {
        let misses =
            self.segments.iter().map(|&segment| from_segment(point, segment).norm_squared());
        stroke(misses.fold(f32::MAX, f32::min).sqrt(), self.width, blur)
    }
}
