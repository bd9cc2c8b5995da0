//! What is behind a table's topics: the simulator, or a real robot.

use anyhow::{Context, Result, ensure};
use kibitz_dice::Seed;
use kibitz_drivers::Robot;
use kibitz_options::{Faults, Hardware, TableOptions};
use kibitz_sim::World;
use kibitz_terminal::signals::Input;

use crate::{provenance, tables};

/// The real robot, if one is named.
pub fn robot(hardware: &Hardware) -> Result<Option<Robot>> {
    ensure!(
        hardware.robot.is_none() || !hardware.has_faults(),
        "--faults is for the simulator, not for --robot"
    );
    Ok(hardware.robot.as_deref().map(Robot::read).transpose()?)
}

/// The simulated table of a run with this seed.
pub fn world(hardware: &Hardware, table: &kibitz_table::Table, seed: u64) -> Result<World> {
    let faults = match hardware.faults {
        Faults::None => Default::default(),
        Faults::Realistic => {
            table.faults.context("the table has no [faults] to give their sizes")?
        }
    };
    Ok(World::new(table.clone(), faults, Seed(seed).for_part("table").0)?)
}

/// Fails, before anything has started, if a game could not be played on this table.
pub fn check(hardware: &Hardware, named: &TableOptions, input: Input) -> Result<()> {
    let table = &tables::read(named)?;
    ensure!(
        !table.marks.places.is_empty(),
        "the table has no marks, so the arm cannot find its board"
    );
    let Some(robot) = robot(hardware)? else { return world(hardware, table, 0).map(drop) };
    robot.cameras(table)?;
    robot.guard_camera(table)?;
    robot.pump(table)?;
    ensure!(
        table.calibration.is_some(),
        "a real robot needs --calibration DIR: make one with `kibitz calibrate`"
    );
    provenance::check_table(named, input)
}
