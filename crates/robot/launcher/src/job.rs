//! From the settings of the main job to its plan.

use std::path::PathBuf;

use anyhow::{Context, Result};
use kibitz_options::{Job, TableOptions};

use crate::launch::Plan;

pub fn plan(job: &Job, rules: PathBuf, table: TableOptions, out: PathBuf) -> Result<Plan> {
    let built_in = rules.to_str().and_then(kibitz_games::find);
    let usual = built_in.map_or(kibitz_games::TRAINING_GAMES, |game| game.training_games);
    Ok(Plan {
        program: std::env::current_exe().context("cannot find the kibitz binary")?,
        rules,
        tells_observer: true,
        table,
        hardware: job.hardware.clone(),
        seed: job.seed,
        games: job.games.unwrap_or(usual),
        watch_on: job.games.is_none(),
        pace: job.pace.pace,
        // Only a simulator has a truth to referee by.
        without: Vec::from_iter(job.hardware.robot.iter().map(|_| "referee".to_owned())),
        out,
    })
}
