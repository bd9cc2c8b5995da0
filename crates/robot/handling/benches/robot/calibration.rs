//! Calibrations, against what the simulator drew.

use std::ops::Range;

use kibitz_motion::{Arm, Grasper, Scene};
use kibitz_table::{Eye, Table};
use nalgebra::Isometry3;

use crate::{Result, calibrated_robot, spread, timed};

pub fn run(table: &Table, seeds: Range<u64>) -> Result<()> {
    let [mut times, mut residuals, mut focal, mut before, mut after, mut board]: [Vec<f64>; 6] =
        Default::default();
    let mut refused = 0;
    for seed in seeds {
        let Ok(robot) =
            timed(&mut times, || calibrated_robot(table, seed)).inspect_err(|e| println!("{e}"))
        else {
            refused += 1;
            continue;
        };
        let (found, truth) =
            (robot.table.calibration.as_ref().ok_or("no calibration")?, robot.world.flaws());
        residuals.push(found.residuals[Eye::Main.name()]);
        focal.push(
            (found.lenses[&Eye::Main].focal.x / truth.lenses[&Eye::Main].focal.x - 1.0).abs(),
        );
        let centre = found.board.map(|pose| Isometry3::from(pose).translation.vector.xy());
        board.extend(
            centre.map(|centre| (centre - robot.world.board_pose().translation.vector).norm()),
        );

        let real = Arm::nominal(table)?.calibrated(truth)?;
        for (model, errors) in
            [(Arm::nominal(table)?, &mut before), (Arm::new(&robot.table)?, &mut after)]
        {
            let grasper = Grasper::new(model, table)?;
            for place in table.places() {
                let spot = table.locate(place, &table.nominal_board_pose());
                let pick = grasper.pick_up(grasper.arm.park(), spot, &Scene::bare(table))?;
                let middle = |arm: &Arm| {
                    let [one, other] = arm.fingertips(pick[1].trajectory.end());
                    nalgebra::center(&one, &other)
                };
                errors.push((middle(&real) - middle(&grasper.arm)).norm());
            }
        }
    }
    println!("{} calibrations, {refused} refused; seconds: {}", times.len(), spread(times, 1.0));
    println!("residual, pixels: {}", spread(residuals, 1.0));
    println!("focal length's error, %: {}", spread(focal, 100.0));
    println!("{} boards found; error, mm: {}", board.len(), spread(board, 1e3));
    println!("hand's error at a square without the play, before, mm: {}", spread(before, 1e3));
    println!("hand's error at a square without the play, after, mm: {}", spread(after, 1e3));
    Ok(())
}
