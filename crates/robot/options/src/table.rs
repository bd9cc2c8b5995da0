//! Which table it is, and what is behind its topics.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, ensure};

/// The built-in table of a command that names none.
pub const USUAL_TABLE: &str = "so101";
/// The built-in table for an arm and a webcam as they come.
pub const PLAIN_TABLE: &str = "so101-webcam";

// A table, as a person names it.
#[derive(Debug, Clone, clap::Args)]
pub struct TableOptions {
    /// A built-in table, or a table's file
    #[arg(long, default_value = USUAL_TABLE)]
    pub table: PathBuf,
    /// The folder from `kibitz calibrate`
    #[arg(long, value_name = "DIR")]
    pub calibration: Option<PathBuf>,
    /// A person is at the table: the arm moves only with the guard's leave
    #[arg(long)]
    pub person: bool,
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

// The simulator, or a real robot.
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
    /// Whether things go wrong on the simulated table.
    pub fn has_faults(&self) -> bool {
        self.faults == Faults::Realistic
    }

    /// The table of a real robot, unless a person names another.
    pub fn usual_table(&self) -> Option<PathBuf> {
        self.robot.as_ref().map(|_| PLAIN_TABLE.into())
    }
}

#[derive(Debug, clap::Args)]
pub struct Pace {
    /// Simulated seconds a second; 0 is as fast as the machine allows
    #[arg(long, value_name = "FACTOR", default_value = "0", value_parser = pace)]
    pub pace: f64,
}

fn pace(text: &str) -> Result<f64> {
    let pace = text.parse()?;
    ensure!(pace == 0.0 || (0.01..=1000.0).contains(&pace), "it must be 0, or from 0.01 to 1000");
    Ok(pace)
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "At a table")]
pub struct Seating {
    /// A built-in table, or a table's file. It is simulated, unless --robot or --webcam is given
    #[arg(long)]
    pub table: Option<PathBuf>,
    /// The folder from `kibitz calibrate` [default: with realistic faults, calibrate first]
    #[arg(long, value_name = "DIR", requires = "table")]
    pub calibration: Option<PathBuf>,
    #[command(flatten)]
    pub hardware: Hardware,
    /// Only watch, through this camera, on any board if no table is given. kibitz says its moves, and you make them
    #[arg(long, value_name = "DEVICE", conflicts_with_all = ["robot", "faults"])]
    pub webcam: Option<PathBuf>,
    /// Simulated seconds a second; 0 is as fast as the machine allows
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = pace)]
    pub pace: f64,
}

impl Seating {
    /// The table that is named, if any.
    pub fn table(&self) -> Result<Option<TableOptions>> {
        let is_plain = self.hardware.robot.is_none() && !self.hardware.has_faults();
        ensure!(self.table.is_some() || is_plain, "--robot and --faults need --table");
        let (calibration, person) = (self.calibration.clone(), self.webcam.is_none());
        Ok(self.table.clone().map(|table| TableOptions { table, calibration, person }))
    }

    /// Whether an arm will move the pieces.
    pub fn has_arm(&self) -> bool {
        self.webcam.is_none()
    }
}
