//! Both methods of handling lay out the same random boards.

use std::ops::Range;

use futures::executor::block_on;
use kibitz_board::Board;
use kibitz_handling::{Counts, Mover};
use kibitz_motion::{Arm, Grasper};
use kibitz_table::{Calibration, Handling, Table};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::{Result, calibrated_robots, random_board};

/// Picks and puts for each seed, and whether the arm knows its offsets. The open loop is so bad
/// that fewer show it.
const WAYS: [(&str, Handling, u32, bool); 3] = [
    ("servoing", Handling::Servoing, 200, true),
    ("dead reckoning", Handling::DeadReckoning, 200, true),
    ("dead reckoning, arm not calibrated", Handling::DeadReckoning, 10, false),
];

pub fn run(table: &Table, seeds: Range<u64>) -> Result<()> {
    // Besides the counts: the moves, and those that failed or left the wrong board.
    let mut totals = [(Counts::default(), 0, 0); WAYS.len()];
    for (seed, calibrated) in calibrated_robots(table, seeds) {
        for ((name, method, quota, knows_arm), (counts, moves, wrong)) in
            WAYS.into_iter().zip(&mut totals)
        {
            let (mut robot, mut rng) = (calibrated.clone(), ChaCha8Rng::seed_from_u64(seed));
            robot.table.arm.method = method;
            if let Some(known) = robot.table.calibration.as_mut().filter(|_| !knows_arm) {
                *known = Calibration {
                    lenses: known.lenses.clone(),
                    camera: known.camera,
                    ..Calibration::default()
                };
            }
            let table = robot.table.clone();
            let grasper = Grasper::new(Arm::new(&table)?, &table)?;
            let (mut mover, mut target) =
                (Mover::new(&table, &grasper), Board::empty(table.size()));
            let goal = counts.manipulations + quota;
            while counts.manipulations < goal {
                let made = block_on(mover.lay_out(&mut robot, &target, counts));
                *moves += 1;
                if made.is_err() || robot.world.board() != target {
                    println!("seed {seed}, {name}: {} for {target}: {made:?}", robot.world.board());
                    *wrong += 1;
                    break;
                }
                target = random_board(&table, &mut rng);
            }
            robot
                .requests
                .iter()
                .filter(|_| knows_arm)
                .for_each(|words| println!("seed {seed}, {name}: {words}"));
        }
    }
    for ((name, ..), (counts, moves, wrong)) in WAYS.into_iter().zip(totals) {
        let Counts { manipulations, picks, misses, retries, interventions } = counts;
        println!(
            "{name}: {manipulations} picks and puts, {interventions} interventions, {misses} of {picks} picks missed, \
             {retries} retries, {wrong} of {moves} moves wrong"
        );
    }
    Ok(())
}
