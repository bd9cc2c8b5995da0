//! Whether two solids overlap.

use std::f64::consts::FRAC_PI_2;

use nalgebra::{Isometry3, Vector3};
use parry3d_f64::math::{Pose, Rotation, Vector};
use parry3d_f64::query::details::intersection_test_support_map_support_map as overlap;
use parry3d_f64::shape::{Cuboid, Cylinder, SupportMap};

use crate::Shape;

/// A convex solid, somewhere.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Body {
    shape: Shape,
    pub pose: Isometry3<f64>,
    /// Half the sides of the upright box around it.
    reach: Vector3<f64>,
}

impl Body {
    pub fn new(shape: Shape, pose: Isometry3<f64>) -> Self {
        let half = shape.half_size();
        Self { shape, pose, reach: pose.rotation.to_rotation_matrix().matrix().abs() * half }
    }

    pub fn hits(&self, other: &Self) -> bool {
        let apart = (self.pose.translation.vector - other.pose.translation.vector).abs();
        apart <= self.reach + other.reach && {
            let ((one, at), (two, there)) = (self.for_parry(), other.for_parry());
            overlap(&at.inv_mul(&there), &*one, &*two)
        }
    }

    fn for_parry(&self) -> (Box<dyn SupportMap>, Pose) {
        let (shape, pose): (Box<dyn SupportMap>, _) = match self.shape {
            Shape::Box(size) => (Box::new(Cuboid::new(Vector::from(size) / 2.0)), self.pose),
            // parry's cylinders lie along y.
            Shape::Cylinder(radius, length) => (
                Box::new(Cylinder::new(length / 2.0, radius)),
                self.pose * Isometry3::rotation(Vector3::x() * FRAC_PI_2),
            ),
        };
        let position: [f64; 3] = pose.translation.vector.into();
        (
            shape,
            Pose::from_parts(position.into(), Rotation::from_array(pose.rotation.coords.into())),
        )
    }
}
