//! A picture redrawn as if from straight above, in white light.

use std::f64::consts::TAU;

use kibitz_reader::pixels::{Rgb, colour_at};
use kibitz_table::Table;
use nalgebra::{Point2, Point3, Vector2, Vector3};

use crate::sight::Sight;

/// Samples across a piece: about one for every second pixel of a webcam.
const SAMPLES_ACROSS: f64 = 13.0;
/// A piece that has fallen is looked for this many of its widths beyond the places and the marks.
const MARGIN: f64 = 2.2;
/// The most samples along a side. A larger table gets a coarser plan.
const MAX_SIDE: f64 = 1000.0;

/// Colours on a square grid in a level plane. Whatever stands above the plane leans away from the camera.
pub(crate) struct Plan {
    origin: Point2<f64>,
    pub step: f64,
    /// Samples along x, which runs fastest, and along y.
    pub size: [usize; 2],
    height: f64,
    eye: Point3<f64>,
    /// `None` is outside the picture.
    pub colours: Vec<Option<Rgb>>,
}

impl Plan {
    /// Everywhere that a piece may be, in the plane of the board's top.
    pub fn of_table(table: &Table, sight: &Sight) -> Self {
        let ([low, high], margin) = (table.extent(), Vector2::repeat(MARGIN * table.pieces.width));
        let step = (table.pieces.width / SAMPLES_ACROSS).max((high - low).max() / MAX_SIDE);
        Self::new(table, sight, [low - margin, high + margin], step)
    }

    /// Twice as finely, up to `reach` from `centre`.
    pub fn close_up(table: &Table, sight: &Sight, centre: Point2<f64>, reach: f64) -> Self {
        let corners = [-reach, reach].map(|way| centre + Vector2::repeat(way));
        Self::new(table, sight, corners, table.pieces.width / SAMPLES_ACROSS / 2.0)
    }

    fn new(table: &Table, sight: &Sight, [origin, end]: [Point2<f64>; 2], step: f64) -> Self {
        let size = [0, 1].map(|axis| ((end[axis] - origin[axis]) / step) as usize + 1);
        let height = table.squares.floor + table.squares.depth;
        let to_camera = sight.pose.inverse();
        let corner = to_camera * Point3::new(origin.x, origin.y, height);
        let [across, down] = [Vector3::x(), Vector3::y()].map(|axis| to_camera * axis * step);
        let gain = sight.white.map(f32::recip);
        let mut colours = Vec::with_capacity(size[0] * size[1]);
        for row in (0..size[1]).map(|y| corner + down * y as f64) {
            colours.extend((0..size[0]).map(|x| row + across * x as f64).map(|point| {
                let colour = colour_at(sight.picture, sight.lens.project(&point));
                colour.filter(|_| point.z > 0.0).map(|colour| colour.component_mul(&gain))
            }));
        }
        Self { origin, step, size, height, eye: sight.pose.translation.vector.into(), colours }
    }

    /// Where the sample with this index is.
    pub fn point(&self, index: usize) -> Point2<f64> {
        self.origin + Vector2::new(index % self.size[0], index / self.size[0]).cast() * self.step
    }

    /// Where `point` is among the samples, in steps.
    pub fn position(&self, point: Point2<f64>) -> Vector2<f64> {
        (point - self.origin) / self.step
    }

    /// Where in the plan `point` shows.
    pub fn apparent(&self, point: Point3<f64>) -> Point2<f64> {
        self.eye.lerp(&point, (self.height - self.eye.z) / (point.z - self.eye.z)).xy()
    }

    /// The point at `height` that shows at `apparent`.
    pub fn real(&self, apparent: Point2<f64>, height: f64) -> Point2<f64> {
        self.eye.xy().lerp(&apparent, (height - self.eye.z) / (self.height - self.eye.z))
    }

    /// The indices of the samples within `radius` of `centre`.
    pub fn disc(&self, centre: Point2<f64>, radius: f64) -> impl Iterator<Item = usize> + use<> {
        let (middle, radius, size) = (self.position(centre), radius / self.step, self.size);
        let span = move |axis: usize, reach: f64| {
            (middle[axis] - reach).ceil() as usize
                ..((middle[axis] + reach + 1.0) as usize).min(size[axis])
        };
        span(1, radius).flat_map(move |y| {
            let reach = (radius * radius - (y as f64 - middle.y).powi(2)).max(0.0).sqrt();
            span(0, reach).map(move |x| y * size[0] + x)
        })
    }

    /// The colours on a circle.
    pub fn ring(&self, centre: Point2<f64>, radius: f64) -> impl Iterator<Item = Rgb> {
        const POINTS: u32 = 32;
        (0..POINTS).filter_map(move |n| {
            let (sine, cosine) = (TAU * f64::from(n) / f64::from(POINTS)).sin_cos();
            let at = self.position(centre + Vector2::new(cosine, sine) * radius).add_scalar(0.5);
            let is_inside =
                at.min() >= 0.0 && at.x < self.size[0] as f64 && at.y < self.size[1] as f64;
            is_inside.then(|| self.colours[at.y as usize * self.size[0] + at.x as usize])?
        })
    }
}
