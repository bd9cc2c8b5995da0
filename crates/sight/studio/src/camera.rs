//! Where the camera stands, and what it takes in.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use nalgebra::{Matrix3, Rotation3};

use crate::{Dice, V2, V3};

/// A way to look at a board. Angles are in radians.
#[derive(Debug, Clone, Copy)]
pub struct View {
    /// From straight down.
    pub tilt: f32,
    /// Round the board.
    pub azimuth: f32,
    /// About the camera's own axis.
    pub roll: f32,
    /// From the board's centre, in widths of the board.
    pub distance: f32,
    /// The picture's size, and the board's in it.
    pub framing: Framing,
}

/// How a board fills a picture.
#[derive(Debug, Clone, Copy)]
pub enum Framing {
    /// A picture of this size, with the grid centred and spanning this share of it.
    Picture([u32; 2], f32),
    /// So many pixels to a pitch, and so many pitches to the left, top, right and bottom of the grid.
    Crop(f32, [f32; 4]),
}

impl View {
    /// As a player sees the board.
    pub const SEATED: Self = Self {
        tilt: 0.5,
        azimuth: 0.1,
        roll: 0.0,
        distance: 2.0,
        framing: Framing::Picture([640, 480], 0.8),
    };

    /// From anywhere up to 68° off the vertical, and most often nearly square to the board.
    pub fn any(dice: &mut Dice) -> Self {
        let steepest: f32 = dice.pick(&[12.0, 35.0, 55.0, 68.0]);
        let side = dice.pick(&[0.0, 1.0, 2.0, 3.0]) * FRAC_PI_2;
        let (is_askew, is_rolled) = (dice.chance(0.35), dice.chance(0.15));
        Self {
            tilt: steepest.to_radians() * dice.between(0.0, 1.0).sqrt(),
            azimuth: if is_askew { dice.within(PI) } else { side + dice.bell(0.06) },
            roll: if is_rolled { dice.within(PI) } else { dice.bell(0.04) },
            distance: dice.scale(1.1, 3.5),
            ..Self::SEATED
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Camera {
    pub eye: V3,
    pub size: [u32; 2],
    /// From a direction to a pixel.
    projection: Matrix3<f32>,
    unprojection: Matrix3<f32>,
    focal_length: f32,
}

impl Camera {
    /// `far` is the grid's last point.
    pub fn new(view: &View, far: V2) -> Self {
        let turn = |axis, angle| Rotation3::from_axis_angle(&axis, angle);
        let pose = turn(V3::z_axis(), view.azimuth)
            * turn(V3::x_axis(), -view.tilt)
            * turn(V3::z_axis(), view.roll);
        let distance = view.distance * (far.max() + 2.0);
        let eye = (far / 2.0).push(0.0) + pose * V3::z() * distance;
        // Mirrored, so that from straight above the rows run down the picture and the columns right.
        let to_optical = Matrix3::from_diagonal(&V3::new(1.0, 1.0, -1.0)) * pose.inverse();
        let corners = [V2::zeros(), V2::x() * far.x, V2::y() * far.y, far].map(|corner| {
            let ray = to_optical * (corner.push(0.0) - eye);
            ray.xy() / ray.z
        });
        let low = corners.iter().fold(corners[0], |low, corner| low.inf(corner));
        let span = corners.iter().fold(corners[0], |high, corner| high.sup(corner)) - low;
        let (focal_length, size, start) = match view.framing {
            Framing::Picture([width, height], share) => {
                let size = V2::new(width as f32, height as f32);
                let focal_length = share * size.component_div(&span).min();
                (focal_length, size, (size - span * focal_length) / 2.0)
            }
            Framing::Crop(pitch, [left, top, right, bottom]) => {
                let size = span * pitch * distance + V2::new(left + right, top + bottom) * pitch;
                (pitch * distance, size.sup(&V2::repeat(32.0)), V2::new(left, top) * pitch)
            }
        };
        let projection = Matrix3::new_scaling(focal_length)
            .append_translation(&(start - low * focal_length))
            * to_optical;
        let unprojection = projection.try_inverse().unwrap_or_default();
        Self { eye, size: [size.x as u32, size.y as u32], projection, unprojection, focal_length }
    }

    /// The unit vector through a pixel.
    #[inline]
    pub fn ray(&self, x: u32, y: u32) -> V3 {
        (self.unprojection * V3::new(x as f32, y as f32, 1.0)).normalize()
    }

    /// Those of all the pixels, row by row.
    pub fn rays(&self) -> impl Iterator<Item = V3> {
        let [width, height] = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| self.ray(x, y)))
    }

    /// Where a ray meets the level `z`, and how wide a pixel is there, across the ray.
    #[inline]
    pub fn hit(&self, ray: V3, z: f32) -> (V2, f32) {
        let distance = (z - self.eye.z) / ray.z.min(-0.02);
        ((self.eye + ray * distance).xy(), distance / self.focal_length)
    }

    /// The pixel that shows a point, and the pixels to a pitch there; nothing if it is behind.
    pub fn shows(&self, point: V3) -> Option<(V2, f32)> {
        let image = self.projection * (point - self.eye);
        (image.z > 1.0).then(|| (image.xy() / image.z, self.focal_length / image.z))
    }

    /// The pixels within which a box lies, as columns and rows.
    pub fn bounds(&self, low: V3, high: V3) -> Option<[Range<u32>; 2]> {
        let (mut least, mut most) = (V2::repeat(f32::MAX), V2::repeat(f32::MIN));
        for corner in 0..8 {
            let point = V3::from_fn(|axis, _| [low, high][corner >> axis & 1][axis]);
            let (pixel, _) = self.shows(point)?;
            (least, most) = (least.inf(&pixel), most.sup(&pixel));
        }
        Some([0, 1].map(|way| least[way] as u32..((most[way] + 2.0) as u32).min(self.size[way])))
    }

    /// From a column and a row to a pixel, where rows are `row_pitch` apart.
    pub fn homography(&self, row_pitch: f32) -> Matrix3<f32> {
        self.projection * Matrix3::from_columns(&[V3::x(), V3::y() * row_pitch, -self.eye])
    }
}
