//! The flags that say which table it is, and what is behind its topics.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use kibitz_dice::Seed;
use kibitz_drivers::Robot;
use kibitz_sim::World;

use super::calibrate::provenance::{self, Asking};
use crate::files;

/// The built-in table for an arm and a webcam as they come.
pub(super) const PLAIN_TABLE: &str = "so101-webcam";

/// A table, as a person names it.
#[derive(Debug, Clone, clap::Args)]
pub struct Table {
    /// A built-in table, or a table's file
    #[arg(long, default_value = "so101")]
    pub table: PathBuf,
    /// The folder from `kibitz calibrate`
    #[arg(long, value_name = "DIR")]
    pub calibration: Option<PathBuf>,
    /// A person is at the table: the arm moves only with the guard's leave
    #[arg(long)]
    pub person: bool,
}

impl Table {
    /// Its config, with its calibration.
    pub fn read(&self) -> Result<kibitz_table::Table> {
        let table = files::table(&self.table)?;
        let calibration =
            self.calibration.as_ref().map(|folder| files::calibration(&table, folder));
        let person = self.person || table.person;
        ensure!(
            !person || table.guard.is_some(),
            "{}: the table has no [guard], so a person cannot share it with the arm",
            self.table.display()
        );
        Ok(kibitz_table::Table { calibration: calibration.transpose()?, person, ..table })
    }

    /// Fails if it has a calibration that is not of a real robot.
    pub(super) fn check_real_calibration(&self, asking: Asking) -> Result<()> {
        self.calibration.iter().try_for_each(|folder| provenance::check_real(folder, asking))
    }
}

/// What goes wrong on a simulated table.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Faults {
    /// Nothing
    #[default]
    None,
    /// All that the table's config gives a size
    Realistic,
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::None { "none" } else { "realistic" })
    }
}

/// The simulator, or a real robot.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Hardware {
    /// What goes wrong on the simulated table
    #[arg(long, value_enum, default_value_t)]
    pub faults: Faults,
    /// A robot's file: drive that robot, and simulate nothing
    #[arg(long, value_name = "FILE")]
    pub robot: Option<PathBuf>,
}

impl Hardware {
    pub(super) fn is_unkind(&self) -> bool {
        self.faults == Faults::Realistic
    }

    /// The table of a real robot, unless a person names another.
    pub(super) fn usual_table(&self) -> Option<PathBuf> {
        self.robot.as_ref().map(|_| PLAIN_TABLE.into())
    }

    pub(super) fn robot(&self) -> Result<Option<Robot>> {
        ensure!(
            self.robot.is_none() || !self.is_unkind(),
            "--faults is for the simulator, not for --robot"
        );
        Ok(self.robot.as_deref().map(Robot::read).transpose()?)
    }

    /// The simulated table of a run with this seed.
    pub(super) fn world(&self, table: &kibitz_table::Table, seed: u64) -> Result<World> {
        let faults = match self.faults {
            Faults::None => Default::default(),
            Faults::Realistic => {
                table.faults.context("the table has no [faults] to give their sizes")?
            }
        };
        Ok(World::new(table.clone(), faults, Seed(seed).for_part("table").0)?)
    }

    /// Fails, before anything has started, if a game could not be played on this table.
    pub(super) fn check(&self, named: &Table, asking: Asking) -> Result<()> {
        let table = &named.read()?;
        ensure!(
            !table.marks.places.is_empty(),
            "the table has no marks, so the arm cannot find its board"
        );
        let Some(robot) = self.robot()? else { return self.world(table, 0).map(drop) };
        robot.cameras(table)?;
        robot.guard_camera(table)?;
        robot.pump(table)?;
        ensure!(
            table.calibration.is_some(),
            "a real robot needs --calibration DIR: make one with `kibitz calibrate`"
        );
        named.check_real_calibration(asking)
    }
}
