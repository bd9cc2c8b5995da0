//! The settings of the main job.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::hardware::{Hardware, Table};
use super::node::Pace;
use crate::launch::Plan;

#[derive(Debug, clap::Args)]
pub struct Job {
    /// Decides the games, the colours, the light and where the board lies
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How many decisive games to watch [default: 6 of tictactoe, 10 of any other, and then
    /// more while a question is open]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    games: Option<u32>,
    #[command(flatten)]
    pace: Pace,
    #[command(flatten)]
    pub hardware: Hardware,
}

impl Job {
    pub fn plan(&self, rules: PathBuf, table: Table, out: PathBuf) -> Result<Plan> {
        let built_in = rules.to_str().and_then(kibitz_games::find);
        let usual = built_in.map_or(kibitz_games::TRAINING_GAMES, |game| game.training_games);
        Ok(Plan {
            program: std::env::current_exe().context("cannot find the kibitz binary")?,
            rules,
            table,
            hardware: self.hardware.clone(),
            seed: self.seed,
            games: self.games.unwrap_or(usual),
            watch_on: self.games.is_none(),
            pace: self.pace.pace,
            // Only a simulator has a truth to referee by.
            without: Vec::from_iter(self.hardware.robot.iter().map(|_| "referee".to_owned())),
            out,
        })
    }
}
