//! What stands for the person during a run: it checks the job, and shows the progress and the result.

mod commentary;
pub mod fit;
mod pleas;
pub mod progress;
pub mod summary;

use std::path::PathBuf;

use anyhow::{Context, Result};
use kibitz_bus::Bus;

use self::progress::Progress;
use super::hardware::Table;
use crate::files;

#[derive(Debug, clap::Args)]
pub struct Operator {
    /// The true rules: to check that they fit the table, and to compare the learned ones with
    #[arg(long)]
    rules: PathBuf,
    #[command(flatten)]
    table: Table,
    /// The folder in which the wannabe and the observer write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Operator {
    pub async fn run(&self, bus: &Bus) -> Result<()> {
        let game = files::game(&self.rules)?.with_warnings().game;
        let name = || self.rules.display().to_string();
        fit::choose_table(&game, Some(self.table.table.clone())).with_context(name)?;
        let mut progress = Progress::new(bus, &self.out)?;
        progress.follow(None).await?;
        progress.wait_for_report().await;
        summary::forget_journals(&self.out);
        summary::print(&self.out, &game)
    }
}
