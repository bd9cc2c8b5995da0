//! The time for inverse kinematics, for a whole pick among pieces, and for a frame.

use std::f64::consts::PI;
use std::hint::black_box;
use std::ops::Range;

use kibitz_motion::{Arm, Goal, Grasper, Roll, Scene};
use kibitz_table::{Eye, Table};
use nalgebra::{Isometry3, Vector3};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Result, new_robot, random_board, spread, timed};

pub fn run(table: &Table, seeds: Range<u64>) -> Result<()> {
    let grasper = Grasper::new(Arm::new(table)?, table)?;
    let arm = &grasper.arm;
    let [mut over_table, mut anywhere, mut picks, mut frames]: [Vec<f64>; 4] = Default::default();
    for seed in seeds {
        let (mut world, mut rng) = (new_robot(table, seed)?.world, ChaCha8Rng::seed_from_u64(seed));
        world.arrange(&random_board(table, &mut rng));
        black_box(timed(&mut frames, || world.photograph(Eye::Main)));
        let pieces = Vec::from_iter(world.pieces());
        let scene = Scene::new(table, &world.board_pose(), &pieces);
        for piece in &pieces {
            black_box(timed(&mut picks, || grasper.pick_up(arm.park(), piece.spot, &scene))?);
            let down = Isometry3::new(
                piece.spot.coords + Vector3::z() * rng.random_range(0.005..0.04),
                Vector3::y() * PI,
            );
            black_box(timed(&mut over_table, || {
                arm.solve(&Goal { roll: Roll::Free, ..down.into() }, arm.park())
            })?);

            let state = Vec::from_iter(
                arm.joints().iter().map(|joint| rng.random_range(joint.lower..joint.upper)),
            );
            if arm.plan(arm.park(), &state).is_ok() {
                let goal = arm.tool_pose(&state).into();
                let seed = arm.with_gripper(arm.park(), state[arm.gripper()]);
                black_box(timed(&mut anywhere, || arm.solve(&goal, &seed))?);
            }
        }
    }
    println!(
        "IK from the parked state to a piece, {} times, µs: {}",
        over_table.len(),
        spread(over_table, 1e6)
    );
    println!(
        "IK to any pose that the arm can take, {} times, µs: {}",
        anywhere.len(),
        spread(anywhere, 1e6)
    );
    println!("a pick with its collision checks, {} times, ms: {}", picks.len(), spread(picks, 1e3));
    println!("rendering a frame, {} times, ms: {}", frames.len(), spread(frames, 1e3));
    Ok(())
}
