//! The `kibitz-robot` program: `kibitz`, with the robot's libraries.

mod bag;
mod seating;
mod taught;

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use kibitz::commands::Arguments;
use kibitz::robot::Robot;
use kibitz::tabletop::Activity;
use kibitz_board::Size;
use kibitz_footage::Selection;
use kibitz_launcher::tables;
use kibitz_options::{Demo, RobotCommand, Seating, TableOptions};
use kibitz_recording::{Stills, TaughtBoard};
use kibitz_records::log::Log;
use kibitz_rules::BoardGame;

fn main() -> ExitCode {
    kibitz_terminal::main(|| Arguments::parse().command.run(|| Ok(&Linked)))
}

struct Linked;

impl Robot for Linked {
    fn demo(&self, demo: Demo) -> Result<()> {
        kibitz_terminal::runtime()?.block_on(kibitz_launcher::demo::run(demo))
    }

    fn run(&self, command: RobotCommand) -> Result<()> {
        kibitz_launcher::run(command)
    }

    fn games_in_bag(&self, bag: &Path, table: Option<&TableOptions>) -> Result<Log> {
        bag::games(bag, table.map(tables::read).transpose()?.as_ref())
    }

    fn stills_in_bag(
        &self,
        bag: &Path,
        topic: Option<&str>,
        selection: &Selection,
    ) -> Result<Stills> {
        bag::stills(bag, topic, selection)
    }

    fn taught_board(&self, table: &TableOptions) -> Result<Box<dyn TaughtBoard>> {
        Ok(Box::new(taught::TaughtTable::new(tables::read(table)?)?))
    }

    fn board_size(&self, table: &TableOptions) -> Result<Size> {
        Ok(tables::read(table)?.size())
    }

    fn check_fit(&self, game: &BoardGame, table: &TableOptions) -> Result<()> {
        kibitz_launcher::check_fit(game, &table.table)
    }

    fn sit(
        &self,
        seating: &Seating,
        table: TableOptions,
        seed: u64,
        activity: Activity,
    ) -> Result<()> {
        seating::sit(seating, table, seed, activity)
    }
}
