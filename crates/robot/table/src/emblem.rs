//! The white emblems by which the kinds of one colour differ.
//!
//! A piece may stand turned any way, and is some 25 pixels wide in a picture. At that size B is too
//! like R, and N is a turned Z, so these are bold shapes and not letters.

use nalgebra::Vector2;

/// Strokes with round ends, in radii of a piece from the middle of its top.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Emblem {
    /// The two ends of each stroke.
    pub strokes: &'static [[[f32; 2]; 2]],
    /// Half a stroke's width.
    pub weight: f32,
}

const fn dot(x: f32, y: f32) -> [[f32; 2]; 2] {
    [[x, y]; 2]
}

impl Emblem {
    /// No emblem reaches further than this many radii from the middle.
    pub const REACH: f64 = 0.68;

    /// In the order in which a colour's kinds get them: nothing, a cross, a dot, a bar, a square's
    /// outline, three dots, two dots, an angle, and two bars.
    pub const ALL: [Self; 9] = [
        Self { strokes: &[], weight: 0.0 },
        Self { strokes: &[[[-0.5, 0.0], [0.5, 0.0]], [[0.0, -0.5], [0.0, 0.5]]], weight: 0.15 },
        Self { strokes: &[dot(0.0, 0.0)], weight: 0.3 },
        Self { strokes: &[[[-0.5, 0.0], [0.5, 0.0]]], weight: 0.17 },
        Self {
            strokes: &[
                [[-0.37, -0.37], [0.37, -0.37]],
                [[0.37, -0.37], [0.37, 0.37]],
                [[0.37, 0.37], [-0.37, 0.37]],
                [[-0.37, 0.37], [-0.37, -0.37]],
            ],
            weight: 0.12,
        },
        Self { strokes: &[dot(0.44, 0.0), dot(-0.22, 0.38), dot(-0.22, -0.38)], weight: 0.22 },
        Self { strokes: &[dot(-0.43, 0.0), dot(0.43, 0.0)], weight: 0.24 },
        Self {
            strokes: &[[[-0.2, -0.46], [0.26, 0.0]], [[0.26, 0.0], [-0.2, 0.46]]],
            weight: 0.15,
        },
        Self {
            strokes: &[[[-0.36, -0.33], [0.36, -0.33]], [[-0.36, 0.33], [0.36, 0.33]]],
            weight: 0.16,
        },
    ];

    /// Whether `point` is white.
    pub fn covers(&self, point: Vector2<f32>) -> bool {
        self.strokes.iter().any(|ends| {
            let [from, to] = ends.map(Vector2::from);
            let (along, way) = (to - from, point - from);
            let share = way.dot(&along) / along.norm_squared().max(f32::EPSILON);
            (way - along * share.clamp(0.0, 1.0)).norm_squared() <= self.weight * self.weight
        })
    }
}
