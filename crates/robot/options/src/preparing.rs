//! Making a robot ready.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use kibitz_board::Size;

use crate::{Hardware, PLAIN_TABLE};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kibitz table checkers -o checkers.toml")]
pub struct MakeTable {
    /// A built-in game, or a rules file
    pub rules: PathBuf,
    /// The table's file
    #[arg(short, long, value_name = "FILE", default_value = "table.toml")]
    pub output: PathBuf,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz calibrate --sheets              # the mat and the card, to print
  kibitz calibrate --robot robot.toml    # with the board empty and the caches full
  kibitz calibrate --faults realistic    # a simulated robot")]
pub struct Calibrate {
    #[command(flatten)]
    pub hardware: Hardware,
    /// A built-in table, or a table's file [default: so101; with --robot, so101-webcam]
    #[arg(long)]
    pub table: Option<PathBuf>,
    /// Decides the simulated robot, as for the demo
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Only write the mat, the card and any pieces' tops, as SVG files to print
    #[arg(long)]
    pub sheets: bool,
    /// The folder for the files
    #[arg(short, long, value_name = "DIR", default_value = "calibration")]
    pub out: PathBuf,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  kibitz doctor --robot robot.toml --calibration calibration")]
pub struct Doctor {
    /// The robot's file
    #[arg(long, value_name = "FILE", default_value = "robot.toml")]
    pub robot: PathBuf,
    /// A built-in table, or a table's file
    #[arg(long, default_value = PLAIN_TABLE)]
    pub table: PathBuf,
    /// The folder from `kibitz calibrate`
    #[arg(long, value_name = "DIR", default_value = "calibration")]
    pub calibration: PathBuf,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz setup --size 4x4 --robot robot.toml --calibration calibration
  kibitz setup --size 4x4 empty.jpg x.jpg o.jpg a-game.jpg
  kibitz setup --size 8x8 empty.jpg start.jpg")]
pub struct Setup {
    /// The board's rows and columns; a row lies across the arm's front
    #[arg(long, value_name = "RxC")]
    pub size: Size,
    /// From a camera that does not move: the empty board; x in its four corner squares; o in
    /// them; and any more, which are read as a test. Two are the empty board and a game's start
    #[arg(value_name = "PICTURE", required_unless_present = "robot")]
    pub pictures: Vec<PathBuf>,
    /// The second picture is of a game's start with both sides, in place of the two with corners
    #[arg(long)]
    pub start: bool,
    /// A robot's file: take the pictures with its camera
    #[arg(long, value_name = "FILE", conflicts_with = "pictures")]
    pub robot: Option<PathBuf>,
    /// The table whose arm, marks, caches and camera to keep
    #[arg(long, default_value = PLAIN_TABLE)]
    pub table: PathBuf,
    /// The folder from `kibitz calibrate`; needed if the pictures show the marks
    #[arg(long, value_name = "DIR")]
    pub calibration: Option<PathBuf>,
    /// How thick the board is [default: as on the table]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    pub thickness: Option<f64>,
    /// How high a piece is [default: as on the table]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    pub piece_height: Option<f64>,
    /// The folder for the new table
    #[arg(short, long, value_name = "DIR", default_value = "my-table")]
    pub out: PathBuf,
}

fn millimetres(text: &str) -> Result<f64> {
    let millimetres: f64 = text.parse()?;
    ensure!(
        millimetres == 0.0 || (0.1..=200.0).contains(&millimetres),
        "it must be in millimetres, at most 200"
    );
    Ok(millimetres / 1e3)
}
