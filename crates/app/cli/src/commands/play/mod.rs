//! `kibitz play`.

mod at_table;
mod board;
mod heaps;
mod session;

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use kibitz_board::Player;
use kibitz_dice::Seed;
use kibitz_rules::form::Rules;

pub(super) use self::board::{OnBoard, Search, picture};
use self::heaps::WithHeaps;
use self::session::Session;
pub(super) use self::session::{Contest, TOP_LEVEL};
use super::start::{self, Start, Started};
use super::tabletop::{Seating, Tabletop};
use crate::files::NamedGame;

/// How long kibitz thinks about a move in a game that it has just been taught.
const THOUGHT: Duration = Duration::from_secs(1);

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz play connect-four --level 3
  kibitz play rules.txt --side o
  kibitz play nim --from 1000,2000,3000 --misere
  kibitz play gomoku --table gomoku      # against the simulated robot")]
pub struct Play {
    #[command(flatten)]
    start: Start,
    /// Your side [default: the one that moves first]
    #[arg(long, value_name = "x|o", value_parser = start::side)]
    side: Option<Player>,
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
    pub fn run(self) -> Result<()> {
        let seed = Seed(self.seed.unwrap_or_else(rand::random));
        let session =
            |first| Session { person: self.side.unwrap_or(first), first, level: self.level, seed };
        ensure!(
            self.seating.has_arm() || self.seating.table.is_some(),
            "--webcam needs --table here"
        );
        match (self.start.read()?, self.seating.table()?) {
            (Started::Board(named, start), None) => {
                session(start.to_move).run(OnBoard::new(*named, self.method, self.time)?, start)
            }
            (Started::Board(named, start), Some(table)) => {
                let (size, own) = (table.read()?.size(), start.board.size());
                ensure!(size == own, "the table's board is {size}, and the game needs {own}");
                if self.seating.has_arm() {
                    super::operator::fit::choose_table(&named.game, Some(table.table.clone()))?;
                }
                let mut contest = OnBoard::new(*named, self.method, self.time)?;
                self.seating.sit(table, seed.0, async |table| {
                    at_table::play(&session(start.to_move), &mut contest, start, table).await
                })
            }
            (Started::Heaps(game, strategy, start, first), None) => {
                session(first).run(WithHeaps { game, strategy }, (start, first))
            }
            (Started::Heaps(..), Some(_)) => bail!("a heap game is played in the terminal only"),
        }
    }
}

/// Plays by `rules` against its teachers, who move first.
pub(super) async fn as_taught(rules: &Rules, table: &mut Tabletop<'_>, seed: u64) -> Result<()> {
    let (start, named) = (rules.initial, NamedGame::new("the learned rules", rules)?);
    let (person, seed) = (start.to_move, Seed(seed));
    let session = Session { person, first: person, level: TOP_LEVEL, seed };
    at_table::play(&session, &mut OnBoard::new(named, Search::Best, THOUGHT)?, start, table).await
}
