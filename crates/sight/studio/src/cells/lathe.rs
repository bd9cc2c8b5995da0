//! Pieces that are turned on a lathe.

use std::f32::consts::PI;

use crate::{Dice, V2, from_segment};

/// The table of distances has so many samples to a pitch, and reaches so far beyond the piece.
const SAMPLES: f32 = 40.0;
const MARGIN: f32 = 0.08;

/// The chessmen. A knight is only a foot here, and a king lacks his cross.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

/// What the men of one set have in common. The widths are shares of the foot's.
#[derive(Debug, Clone, Copy)]
pub struct Design {
    foot: f32,
    waist: f32,
    neck: f32,
    collar: f32,
    head: f32,
}

impl Design {
    pub fn new(dice: &mut Dice) -> Self {
        Self {
            foot: dice.between(0.7, 1.4),
            waist: dice.between(0.45, 0.8),
            neck: dice.between(0.25, 0.45),
            collar: dice.between(0.45, 0.78),
            head: dice.between(0.48, 0.68),
        }
    }

    /// Radii and heights, from the middle of the foot to the middle of the top.
    fn outline(&self, role: Role, radius: f32, height: f32) -> Vec<V2> {
        let (top, head) = (height / radius, self.head);
        let foot = (self.foot * 0.75).min(0.4 * top);
        let mut points = vec![[0.0, 0.0], [1.0, 0.0], [1.0, 0.3 * foot], [0.92, 0.5 * foot]];
        points.extend([[0.76, 0.62 * foot], [0.8, 0.78 * foot], [self.waist, foot]]);
        let stem = |head: f32| {
            let end = (top - head).max(foot + 0.3);
            let middle = [self.neck + 0.25 * (self.waist - self.neck), (foot + end) / 2.0];
            [middle, [self.neck, end - 0.22], [self.collar, end - 0.14], [self.neck, end]]
        };
        let egg = |width: f32, length: f32, top: f32| {
            (2..=8u8).map(move |step| {
                let (sine, cosine) = (f32::from(step) * PI / 8.0).sin_cos();
                [width * sine, top - length * (1.0 + cosine)]
            })
        };
        match role {
            Role::Knight => points.push([0.0, foot]),
            Role::Pawn => points.extend(stem(1.8 * head).into_iter().chain(egg(head, head, top))),
            Role::Bishop => {
                points
                    .extend(stem(1.7).into_iter().chain(egg(0.9 * head, 0.75, top - 0.2).take(6)));
                points.extend([[0.12, top - 0.22], [0.17, top - 0.1], [0.0, top]]);
            }
            Role::Rook => {
                let wall = head + 0.18;
                points.extend([[wall - 0.2, top - 0.8], [wall, top - 0.6], [wall, top]]);
                points.extend([[wall - 0.22, top], [wall - 0.26, top - 0.25], [0.0, top - 0.25]]);
            }
            Role::Queen | Role::King => {
                points.extend(stem(1.4));
                points.extend([[self.neck + 0.05, top - 1.0], [head + 0.1, top - 0.45]]);
                points.extend([
                    [0.4, top - 0.42],
                    [0.14, top - 0.24],
                    [0.18, top - 0.1],
                    [0.0, top],
                ]);
            }
        }
        points.into_iter().map(|point| V2::from(point) * radius).collect()
    }
}

/// The signed distance to a turned piece, by radius and height.
#[derive(Debug, Clone)]
pub struct Lathe {
    columns: usize,
    distances: Vec<f32>,
    limit: V2,
}

impl Lathe {
    pub fn new(design: &Design, role: Role, radius: f32, height: f32) -> Self {
        let outline = design.outline(role, radius, height);
        let limit = V2::new(radius, height).add_scalar(MARGIN);
        let [columns, rows] = [limit.x, limit.y].map(|length| (length * SAMPLES) as usize + 2);
        let distance = |index: usize| {
            let point = V2::new((index % columns) as f32, (index / columns) as f32) / SAMPLES;
            let (mut nearest, mut is_inside) = (f32::MAX, false);
            for &[a, b] in outline[1..].array_windows() {
                nearest = nearest.min(from_segment(point, [a, b]).norm_squared());
                is_inside ^= (a.y > point.y) != (b.y > point.y)
                    && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
            }
            if is_inside { -nearest.sqrt() } else { nearest.sqrt() }
        };
        Self { columns, distances: (0..columns * rows).map(distance).collect(), limit }
    }

    #[inline]
    pub fn distance(&self, radius: f32, height: f32) -> f32 {
        let point = V2::new(radius, height);
        let within = point.sup(&V2::zeros()).inf(&self.limit);
        let place = within * SAMPLES;
        let (x, y) = (place.x as usize, place.y as usize);
        let row = |y: usize| {
            let [left, right] = [0, 1].map(|step| self.distances[y * self.columns + x + step]);
            left + (right - left) * (place.x - x as f32)
        };
        let (tabled, beyond) =
            (row(y) + (row(y + 1) - row(y)) * (place.y - y as f32), point - within);
        if beyond == V2::zeros() {
            tabled
        } else {
            (tabled.max(0.0).powi(2) + beyond.norm_squared()).sqrt()
        }
    }
}
