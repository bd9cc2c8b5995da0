//! A grid of rays, one to a pixel, and the nearest solid along each.

use std::ops::Range;

use kibitz_table::Camera;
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

/// Rays that fan out from a point, or that run in parallel.
#[derive(Clone)]
pub(super) struct Rays {
    size: [u32; 2],
    /// Takes `(x, y, 1)` to a pixel's direction if they fan out, or else to its origin.
    grid: Matrix3<f32>,
    /// The origin that they share if they fan out, or else the direction.
    shared: Vector3<f32>,
    fan_out: bool,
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

impl Rays {
    pub fn perspective(camera: &Camera, pose: &Isometry3<f64>) -> Self {
        let ray = |x, y| pose * camera.pinhole().ray(&Point2::new(x, y));
        let corner = ray(0.0, 0.0);
        let grid = Matrix3::from_columns(&[ray(1.0, 0.0) - corner, ray(0.0, 1.0) - corner, corner]);
        let shared = pose.translation.vector.cast();
        Self { size: [camera.width, camera.height], grid: grid.cast(), shared, fan_out: true }
    }

    /// Rays along the z axis of `pose`, from a grid with this `pitch` in its xy plane.
    pub fn parallel(pose: &Isometry3<f32>, pitch: f32, size: [u32; 2]) -> Self {
        let (x, y) = (pose * Vector3::x() * pitch, pose * Vector3::y() * pitch);
        let grid = Matrix3::from_columns(&[x, y, pose.translation.vector]);
        Self { size, grid, shared: pose * Vector3::z(), fan_out: false }
    }

    /// The same rays, in the coordinates of a frame that has this pose.
    pub fn in_frame(&self, pose: &Isometry3<f32>) -> Self {
        let inverse = pose.inverse();
        let mut grid = inverse.rotation.to_rotation_matrix() * self.grid;
        let mut shared = inverse.rotation * self.shared;
        if self.fan_out {
            shared += inverse.translation.vector;
        } else {
            grid.set_column(2, &(grid.column(2) + inverse.translation.vector));
        }
        Self { grid, shared, ..*self }
    }

    pub fn at(&self, x: u32, y: u32) -> Ray {
        let own = self.grid * Vector3::new(x as f32, y as f32, 1.0);
        match self.fan_out {
            true => Ray { origin: self.shared, direction: own },
            false => Ray { origin: own, direction: self.shared },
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
        let pixels: Option<Vec<_>> = solid.corners().map(|corner| self.pixel_of(&corner)).collect();
        [0, 1].map(|axis| {
            let Some(pixels) = &pixels else { return 0..self.size[axis] };
            let along = pixels.iter().map(|pixel| pixel[axis]);
            let (low, high) =
                (along.clone().fold(f32::MAX, f32::min), along.fold(f32::MIN, f32::max));
            low as u32..((high + 1.0) as u32).min(self.size[axis])
        })
    }

    /// The pixel whose ray passes through `point`, unless that is behind the camera.
    fn pixel_of(&self, point: &Point3<f32>) -> Option<Point2<f32>> {
        if self.fan_out {
            let scaled = self.grid.try_inverse()? * (point.coords - self.shared);
            (scaled.z > 0.0).then(|| (scaled.xy() / scaled.z).into())
        } else {
            let offset = point.coords - self.grid.column(2);
            let along = |i| offset.dot(&self.grid.column(i)) / self.grid.column(i).norm_squared();
            Some(Point2::new(along(0), along(1)))
        }
    }
}
