//! What the commands need of the robot's libraries, and how `kibitz` does without them.

use std::os::unix::process::CommandExt;
use std::path::Path;

use anyhow::{Context, Result};
use kibitz_board::Size;
use kibitz_footage::Selection;
use kibitz_options::{Demo, RobotCommand, Seating, TableOptions};
use kibitz_recording::{Stills, TaughtBoard};
use kibitz_records::log::Log;
use kibitz_rules::BoardGame;

use crate::tabletop::Activity;

/// All that takes OpenCV or zenoh.
pub trait Robot {
    /// Runs the main job.
    fn demo(&self, demo: Demo) -> Result<()>;
    /// Runs another of the robot's own commands.
    fn run(&self, command: RobotCommand) -> Result<()>;
    /// The games and the answers in a bag. Given a `table`, its pictures are read afresh.
    fn games_in_bag(&self, bag: &Path, table: Option<&TableOptions>) -> Result<Log>;
    /// The pictures on `topic` in a bag, or on its only camera's.
    fn stills_in_bag(
        &self,
        bag: &Path,
        topic: Option<&str>,
        selection: &Selection,
    ) -> Result<Stills>;
    /// The board of a table that `kibitz setup` made.
    fn taught_board(&self, table: &TableOptions) -> Result<Box<dyn TaughtBoard>>;
    /// The size of a table's board.
    fn board_size(&self, table: &TableOptions) -> Result<Size>;
    /// Fails unless the table's arm can play `game`.
    fn check_fit(&self, game: &BoardGame, table: &TableOptions) -> Result<()>;
    /// Does `activity` at `table`, until that ends or the person interrupts it.
    fn sit(
        &self,
        seating: &Seating,
        table: TableOptions,
        seed: u64,
        activity: Activity,
    ) -> Result<()>;
}

/// Gives the robot, or starts the command again in a program that has it. So a command calls it before
/// it prints, writes or starts anything.
pub type FindRobot = fn() -> Result<&'static dyn Robot>;

/// Makes this process `kibitz-robot`, with the same arguments. It returns only if that fails.
pub fn hand_over() -> Result<&'static dyn Robot> {
    let mut command = kibitz_run::program::command()?;
    let program = Path::new(command.get_program()).display().to_string();
    tracing::debug!(program, "handing over");
    Err(command.args(std::env::args_os().skip(1)).exec()).context(format!("cannot start {program}"))
}
