//! `kibitz play`.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use kibitz_dice::Seed;
use kibitz_options::Seating;
use kibitz_play::invisible;
use kibitz_playing::{BoardContest, HeapContest, Search, TOP_LEVEL, read_side};

use crate::robot::FindRobot;
use crate::session::Session;
use crate::start::{self, Start, Started};
use crate::tabletop::Activity;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz play connect-four --level 3
  kibitz play chess --side black
  kibitz play rules.txt --side o
  kibitz play nim --from 1000,2000,3000 --misere
  kibitz play gomoku --table gomoku      # against the simulated robot")]
pub struct Play {
    #[command(flatten)]
    start: Start,
    /// Your side: x, o or its name [default: the one that moves first]
    #[arg(long, value_name = "SIDE")]
    side: Option<String>,
    /// From 1, which plays at random, to 5, which plays as well as it can
    #[arg(long, value_name = "N", default_value_t = TOP_LEVEL, value_parser = clap::value_parser!(u8).range(1..=5))]
    level: u8,
    /// How level 5 and the hints search a board game
    #[arg(long, value_enum, default_value = "best")]
    method: Search,
    /// How long it may think about a move
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds, default_value = "1")]
    time: Duration,
    /// Decides between equal moves, and the simulated table [default: another game each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    seating: Seating,
}

impl Play {
    pub fn run(self, robot: FindRobot) -> Result<()> {
        let seed = Seed(self.seed.unwrap_or_else(rand::random));
        ensure!(
            self.seating.has_arm() || self.seating.table.is_some(),
            "--webcam needs --table here"
        );
        let table = match self.seating.table()? {
            Some(table) => Some((robot()?, table)),
            None => None,
        };
        let started = self.start.read()?;
        let side = match (&started, &self.side) {
            (Started::Board(named, _), Some(text)) => {
                Some(read_side(named.game.setting(), text).context("--side")?)
            }
            (_, text) => start::plain_side("--side", text.as_ref())?,
        };
        let session =
            |first| Session { person: side.unwrap_or(first), first, level: self.level, seed };
        match (started, table) {
            (Started::Board(named, start), None) => session(start.to_move)
                .run(BoardContest::new(*named, self.method, self.time)?, start),
            (Started::Board(named, start), Some((robot, table))) => {
                if let Some(cause) = invisible(&named.game).filter(|_| !self.seating.has_arm()) {
                    bail!(cause);
                }
                let (size, own) = (robot.board_size(&table)?, start.board.size());
                ensure!(size == own, "the table's board is {size}, and the game needs {own}");
                if self.seating.has_arm() {
                    robot.check_fit(&named.game, &table)?;
                }
                let contest = BoardContest::new(*named, self.method, self.time)?.at_table();
                let activity = Activity::Play(session(start.to_move), contest.into(), start);
                robot.sit(&self.seating, table, seed.0, activity)
            }
            (Started::Heaps(game, strategy, start, first), None) => {
                session(first).run(HeapContest { game, strategy }, (start, first))
            }
            (Started::Heaps(..), Some(_)) => bail!("a heap game is played in the terminal only"),
        }
    }
}
