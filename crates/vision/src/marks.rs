//! The camera's pose, from the marks beside the arm.

use kibitz_table::Table;
use nalgebra::{Isometry3, Point2, Point3, Vector3};
use opencv::calib3d::{self, SOLVEPNP_ITERATIVE};
use opencv::core::{Mat, Point2d, Point3d, Vector};
use opencv::prelude::*;

use crate::blobs::{self, Disc, Shade};
use crate::sight::Sight;
use crate::{Error, Shot};

/// The fewest marks that fix a pose and leave something over to check it.
const MIN_MARKS: usize = 4;
/// A mark that is this many pixels from where the fitted pose puts it is partly hidden, or is
/// something else.
const MAX_RESIDUAL: f64 = 1.0;

type Match = (Point3<f64>, Point2<f64>);

/// Looks for each mark where the pendulum's nominal angle puts it, and fits the pose to them.
pub(crate) fn locate<'a>(table: &Table, shot: &Shot<'a>) -> Result<Sight<'a>, Error> {
    let Shot { picture, pinhole, nominal_angle } = *shot;
    let nominal = Sight { picture, pinhole, pose: table.pendulum.camera_pose(nominal_angle) };
    let dot = Disc { shade: Shade::Black, radius: table.marks.dot_radius, height: 0.0 };
    let mut matches: Vec<Match> = Vec::new();
    for &[x, y] in &table.marks.places {
        let mark = Point3::new(x, y, 0.0);
        let Some(window) = nominal.window(mark, [1.5 * table.marks.disc_radius; 2]) else {
            continue;
        };
        let distance = |pixel: &Point2<f64>| (pixel - nominal.pixel_of(&mark)).norm();
        let dots = blobs::find(&nominal, window, &dot)?.into_iter();
        matches.extend(
            dots.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|pixel| (mark, pixel)),
        );
    }
    while matches.len() >= MIN_MARKS {
        let sight = Sight { pose: fit(&nominal, &matches)?, ..nominal };
        let residual = |(mark, pixel): &Match| (sight.pixel_of(mark) - pixel).norm();
        matches.sort_by(|a, b| residual(a).total_cmp(&residual(b)));
        if matches.pop().is_some_and(|worst| residual(&worst) <= MAX_RESIDUAL) {
            return Ok(sight);
        }
    }
    Err(Error::NoMarks)
}

fn fit(nominal: &Sight, matches: &[Match]) -> opencv::Result<Isometry3<f64>> {
    let marks: Vector<Point3d> = matches.iter().map(|(m, _)| Point3d::new(m.x, m.y, m.z)).collect();
    let pixels: Vector<Point2d> = matches.iter().map(|(_, p)| Point2d::new(p.x, p.y)).collect();
    let (focal, centre) = (nominal.pinhole.focal, nominal.pinhole.centre);
    let intrinsics =
        Mat::from_slice_2d(&[[focal.x, 0.0, centre.x], [0.0, focal.y, centre.y], [0.0, 0.0, 1.0]])?;
    let column = |v: Vector3<f64>| Mat::from_slice_2d(&[[v.x], [v.y], [v.z]]);
    let guess = nominal.pose.inverse();
    let (mut turn, mut shift) =
        (column(guess.rotation.scaled_axis())?, column(guess.translation.vector)?);
    calib3d::solve_pnp(
        &marks,
        &pixels,
        &intrinsics,
        &Mat::default(),
        &mut turn,
        &mut shift,
        true,
        SOLVEPNP_ITERATIVE,
    )?;
    let vector = |column: &Mat| column.data_typed().map(Vector3::from_column_slice);
    Ok(Isometry3::new(vector(&shift)?, vector(&turn)?).inverse())
}
