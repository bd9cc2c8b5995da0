//! Whether the camera sees far enough round the arm.

use std::f64::consts::TAU;

use kibitz_motion::{Error, Grasper, Scene};
use kibitz_table::{Guard, Table};
use nalgebra::{Point3, Vector3};

use crate::mask::{ROUGHNESS, corners};

/// A hand is tried from so many sides.
const BEARINGS: u32 = 8;
/// A hand is this many metres wide, and must be so many pixels wide on the table.
const HAND: f64 = 0.08;
const LEAST_PIXELS: f64 = 6.0;

/// Why a table's guard could miss a hand.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each case has its message")]
pub enum Uncovered {
    #[error("the table has no [guard], so a person cannot share it with the arm")]
    NoGuard,
    #[error(transparent)]
    Motion(#[from] Error),
    #[error(
        "the guard's camera does not see ({:.2}, {:.2}, {:.2}), from where a hand could reach the arm before it stops: raise the camera, or use a wider one",
        .0.x, .0.y, .0.z
    )]
    Blind(Point3<f64>),
    #[error(
        "a hand would be only {0:.1} pixels wide for the guard's camera, and must be {LEAST_PIXELS}"
    )]
    Coarse(f64),
}

/// Fails unless the camera sees all that the arm sweeps between its park and any place, and as far
/// round that as a hand can come before the arm stands still.
pub(crate) fn check(table: &Table, guard: &Guard, grasper: &Grasper) -> Result<(), Uncovered> {
    let (lens, pose, scene) = (guard.lens(), guard.pose(), Scene::bare(table));
    let pixels = HAND * lens.focal.x / pose.translation.z;
    if pixels < LEAST_PIXELS {
        return Err(Uncovered::Coarse(pixels));
    }
    let ways = Vec::from_iter((0..BEARINGS).map(|n| {
        let (sine, cosine) = (TAU * f64::from(n) / f64::from(BEARINGS)).sin_cos();
        Vector3::new(cosine, sine, 0.0)
    }));
    let spots =
        Vec::from_iter(table.places().map(|p| table.locate(p, &table.nominal_board_pose())));
    let outermost = ways.iter().filter_map(|way| {
        spots.iter().max_by(|a, b| way.dot(&a.coords).total_cmp(&way.dot(&b.coords)))
    });
    for &spot in outermost {
        let pick = grasper.pick_up(grasper.arm.park(), spot, &scene)?;
        let waypoints = pick.iter().flat_map(|stage| stage.trajectory.waypoints());
        let parts = waypoints.flat_map(|waypoint| grasper.arm.moving_parts(&waypoint.state));
        let mut starts = (parts.flat_map(|(_, part)| corners(part)))
            .flat_map(|corner| ways.iter().map(move |way| corner + way * guard.margin()));
        let is_hidden = |start: &Point3<f64>| {
            lens.shows(&pose.inverse_transform_point(start), ROUGHNESS * lens.focal.x).is_none()
        };
        if let Some(start) = starts.find(is_hidden) {
            return Err(Uncovered::Blind(start));
        }
    }
    Ok(())
}
