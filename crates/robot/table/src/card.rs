//! The fiducial: a white card with black dots, which the gripper holds by a tab.
//!
//! The card's origin is where the tab joins it. Its x axis points away from the hand, and its z axis
//! out of the printed side.

use std::f64::consts::FRAC_PI_2;

use nalgebra::{Isometry3, Point3, Vector3};

/// Its length without the tab, and its width.
pub const SIZE: [f64; 2] = [0.08, 0.08];
/// The length and the width of the tab.
pub const TAB: f64 = 0.02;
/// The radius of a dot.
pub const DOT_RADIUS: f64 = 0.0045;
const PITCH: f64 = 0.024;

/// The dots' centres: a square of nine that lacks a corner, so that it shows which way it lies.
pub fn dots() -> Vec<Point3<f64>> {
    let from_middle = |n: i32| f64::from(n - 1) * PITCH;
    (1..9)
        .map(|n| Point3::new(SIZE[0] / 2.0 + from_middle(n / 3), from_middle(n % 3), 0.0))
        .collect()
}

/// Its turn in the tool's frame, if it sticks straight out of the fingers with its printed
/// side toward the finger that moves.
pub fn at_fingertip() -> Isometry3<f64> {
    Isometry3::rotation(Vector3::y() * -FRAC_PI_2)
}
