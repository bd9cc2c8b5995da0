//! A grid of rays, one to a pixel, and the nearest solid along each.

use std::ops::Range;

use kibitz_table::Lens;
use nalgebra::{Isometry3, Matrix3, Point2, Point3, Vector3};

use super::Solid;

pub(super) struct Ray {
    pub origin: Vector3<f32>,
    /// Not of unit length: distances along the ray are multiples of it.
    pub direction: Vector3<f32>,
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vector3<f32> {
        self.origin + self.direction * distance
    }
}

/// A lens, with the direction in which each of its pixels looks.
#[derive(Debug)]
pub(crate) struct Optics {
    pub lens: Lens,
    /// Row by row, x and y where z is 1.
    directions: Vec<[f32; 2]>,
}

impl Optics {
    pub fn new(lens: &Lens) -> Self {
        let pixels =
            (0..lens.size[1]).flat_map(|y| (0..lens.size[0]).map(move |x| Point2::new(x, y)));
        let directions = pixels.map(|pixel| lens.ray(&pixel.cast()).xy().cast().into()).collect();
        Self { lens: *lens, directions }
    }
}

/// Rays that fan out through a lens, or that run in parallel.
#[derive(Clone)]
pub(super) struct Rays<'a> {
    size: [u32; 2],
    /// Turns the lens's directions if they fan out, or else takes `(x, y, 1)` to a pixel's origin.
    grid: Matrix3<f32>,
    /// The origin that they share if they fan out, or else the direction.
    shared: Vector3<f32>,
    optics: Option<&'a Optics>,
}

/// For each pixel, the distance to the nearest solid and that solid's index.
pub(super) struct Nearest {
    width: u32,
    pixels: Vec<(f32, u32)>,
}

impl Nearest {
    pub fn distance(&self, x: u32, y: u32) -> f32 {
        self.pixels[(y * self.width + x) as usize].0
    }

    pub fn solid(&self, x: u32, y: u32) -> Option<usize> {
        let (distance, solid) = self.pixels[(y * self.width + x) as usize];
        distance.is_finite().then_some(solid as usize)
    }
}

impl<'a> Rays<'a> {
    pub fn perspective(optics: &'a Optics, pose: &Isometry3<f64>) -> Self {
        let (grid, shared) =
            (pose.rotation.to_rotation_matrix().into_inner(), pose.translation.vector);
        Self {
            size: optics.lens.size,
            grid: grid.cast(),
            shared: shared.cast(),
            optics: Some(optics),
        }
    }

    /// Rays along the z axis of `pose`, from a grid with this `pitch` in its xy plane.
    pub fn parallel(pose: &Isometry3<f32>, pitch: f32, size: [u32; 2]) -> Self {
        let (x, y) = (pose * Vector3::x() * pitch, pose * Vector3::y() * pitch);
        let grid = Matrix3::from_columns(&[x, y, pose.translation.vector]);
        Self { size, grid, shared: pose * Vector3::z(), optics: None }
    }

    /// The same rays, in the coordinates of a frame that has this pose.
    pub fn in_frame(&self, pose: &Isometry3<f32>) -> Self {
        let inverse = pose.inverse();
        let mut grid = inverse.rotation.to_rotation_matrix() * self.grid;
        let mut shared = inverse.rotation * self.shared;
        if self.optics.is_some() {
            shared += inverse.translation.vector;
        } else {
            grid.set_column(2, &(grid.column(2) + inverse.translation.vector));
        }
        Self { grid, shared, ..*self }
    }

    #[inline]
    pub fn at(&self, x: u32, y: u32) -> Ray {
        match self.optics {
            Some(optics) => {
                let [x, y] = optics.directions[(y * self.size[0] + x) as usize];
                Ray { origin: self.shared, direction: self.grid * Vector3::new(x, y, 1.0) }
            }
            None => Ray {
                origin: self.grid * Vector3::new(x as f32, y as f32, 1.0),
                direction: self.shared,
            },
        }
    }

    pub fn nearest(&self, solids: &[Solid]) -> Nearest {
        let [width, height] = self.size;
        let mut pixels = vec![(f32::INFINITY, 0); (width * height) as usize];
        for (index, solid) in (0..).zip(solids) {
            let (local, [columns, rows]) = (self.in_frame(&solid.pose), self.bounds(solid));
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                let pixel = &mut pixels[(y * width + x) as usize];
                if let Some(hit) = solid.hit(&local.at(x, y)).filter(|hit| hit.distance < pixel.0) {
                    *pixel = (hit.distance, index);
                }
            }
        }
        Nearest { width, pixels }
    }

    /// The columns and rows outside which no ray meets `solid`.
    fn bounds(&self, solid: &Solid) -> [Range<u32>; 2] {
        /// A lens bows a straight edge out by less than this share of its length.
        const BOW: f32 = 0.02;
        let pixels = Vec::from_iter(solid.corners().filter_map(|corner| self.pixel_of(&corner)));
        [0, 1].map(|axis| match pixels.len() {
            0 => 0..0,
            8 => {
                let along = pixels.iter().map(|pixel| pixel[axis]);
                let (low, high) =
                    (along.clone().fold(f32::MAX, f32::min), along.fold(f32::MIN, f32::max));
                let bow = 1.0 + BOW * (high - low);
                (low - bow) as u32..((high + bow) as u32).min(self.size[axis])
            }
            _ => 0..self.size[axis],
        })
    }

    /// The pixel whose ray passes through `point`, unless that is behind the camera.
    fn pixel_of(&self, point: &Point3<f32>) -> Option<Point2<f32>> {
        if let Some(optics) = self.optics {
            let seen = self.grid.transpose() * (point.coords - self.shared);
            (seen.z > 0.0).then(|| optics.lens.project(&seen.cast().into()).cast())
        } else {
            let offset = point.coords - self.grid.column(2);
            let along = |i| offset.dot(&self.grid.column(i)) / self.grid.column(i).norm_squared();
            Some(Point2::new(along(0), along(1)))
        }
    }
}
