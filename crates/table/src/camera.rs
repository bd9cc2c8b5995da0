//! The camera's geometry. Its optical frame has z forward, x right and y down.

use nalgebra::{Isometry3, Point2, Point3, Vector2, Vector3};

use crate::{Camera, Pendulum, Viewer};

/// A camera without distortion. A pixel's centre has whole coordinates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pinhole {
    /// The focal lengths, in pixels.
    pub focal: Vector2<f64>,
    /// Where the optical axis meets the picture.
    pub centre: Point2<f64>,
}

impl Pinhole {
    /// The pixel that shows a point of the optical frame.
    pub fn project(&self, point: &Point3<f64>) -> Point2<f64> {
        self.centre + self.focal.component_mul(&point.coords.xy()) / point.z
    }

    /// The direction, with z = 1, in which a pixel looks.
    pub fn ray(&self, pixel: &Point2<f64>) -> Vector3<f64> {
        (pixel - self.centre).component_div(&self.focal).push(1.0)
    }
}

impl Camera {
    /// Its intrinsics.
    pub fn pinhole(&self) -> Pinhole {
        let middle = |pixels: u32| f64::from(pixels - 1) / 2.0;
        let centre = Point2::new(middle(self.width), middle(self.height));
        Pinhole { focal: Vector2::repeat(self.focal_length), centre }
    }
}

impl Pendulum {
    /// The angle from which `viewer` looks.
    pub fn viewpoint(&self, viewer: Viewer) -> f64 {
        match viewer {
            Viewer::Protagonist => self.viewpoints.protagonist,
            Viewer::Antagonist => self.viewpoints.antagonist,
            Viewer::Wannabe => self.viewpoints.wannabe,
            Viewer::Arm => self.viewpoints.arm,
        }
    }

    /// From the optical frame to the table's, when the pendulum is at `angle`.
    pub fn camera_pose(&self, angle: f64) -> Isometry3<f64> {
        let pivot = Point3::new(self.pivot[0], self.pivot[1], 0.0);
        let offset =
            Vector3::new(self.radius * angle.cos(), self.radius * angle.sin(), self.height);
        Isometry3::face_towards(&(pivot + offset), &pivot, &-Vector3::z())
    }
}
