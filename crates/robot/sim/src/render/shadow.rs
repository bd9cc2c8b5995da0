//! Shadows: a point is lit if nothing is nearer to the lamp along its ray.

use nalgebra::{Isometry3, Matrix3, Point3, Translation3, Vector3};

use super::rays::{Nearest, Rays};
use super::{Scene, Solid};

/// A point is tested this many cells off its surface, which would otherwise shade itself.
const LIFT: f32 = 1.5;

pub(super) struct ShadowMap {
    nearest: Nearest,
    size: [u32; 2],
    pitch: f32,
    /// From the table's frame to cells across, cells down, and metres from the map.
    to_map: (Matrix3<f32>, Vector3<f32>),
}

impl ShadowMap {
    /// A map with `cells` along its longer side.
    pub fn new(scene: &Scene, cells: u32) -> Self {
        let facing =
            Isometry3::face_towards(&scene.light.toward.into(), &Point3::origin(), &Vector3::x());
        let corners = scene.solids.iter().flat_map(Solid::corners);
        let (low, high) = corners
            .map(|corner| facing.inverse_transform_point(&corner).coords)
            .fold((Vector3::repeat(f32::MAX), Vector3::repeat(f32::MIN)), |(low, high), corner| {
                (low.inf(&corner), high.sup(&corner))
            });
        let pitch = (high - low).xy().max() / cells as f32;
        let pose = facing * Translation3::from(low.add_scalar(-2.0 * pitch));
        let size = [0, 1].map(|axis| ((high[axis] - low[axis]) / pitch) as u32 + 5);

        let (inverse, scale) =
            (pose.inverse(), Matrix3::from_diagonal(&Vector3::new(1.0 / pitch, 1.0 / pitch, 1.0)));
        let to_map =
            (scale * inverse.rotation.to_rotation_matrix(), scale * inverse.translation.vector);
        Self {
            nearest: Rays::parallel(&pose, pitch, size).nearest(&scene.solids),
            size,
            pitch,
            to_map,
        }
    }

    /// The share of the lamp's light that reaches `point`, blended over four cells.
    pub fn light_at(&self, point: &Vector3<f32>, normal: &Vector3<f32>) -> f32 {
        let at = self.to_map.0 * (point + normal * (LIFT * self.pitch)) + self.to_map.1;
        let (x, y) = (at.x as u32, at.y as u32);
        if at.x < 0.0 || at.y < 0.0 || x >= self.size[0] - 1 || y >= self.size[1] - 1 {
            return 1.0;
        }
        let lit = |x, y| if self.nearest.distance(x, y) >= at.z { 1.0 } else { 0.0 };
        let (a, b, c, d) = (lit(x, y), lit(x + 1, y), lit(x, y + 1), lit(x + 1, y + 1));
        let blend = |a: f32, b: f32, share: f32| a + (b - a) * share;
        blend(blend(a, b, at.x - x as f32), blend(c, d, at.x - x as f32), at.y - y as f32)
    }
}
