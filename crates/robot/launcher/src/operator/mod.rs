//! What stands for the person during a run: it checks the job, and shows the progress and the result.

mod commentary;
mod pleas;
pub mod progress;
pub mod summary;

use anyhow::{Context, Result};
use kibitz_bus::Bus;
use kibitz_options::Operator;

use self::progress::Progress;

pub async fn run(options: &Operator, bus: &Bus) -> Result<()> {
    let game = kibitz_games::open(&options.rules)?.with_warnings().game;
    let name = || options.rules.display().to_string();
    crate::check_fit(&game, &options.table.table).with_context(name)?;
    let mut progress = Progress::new(bus, &options.out)?;
    progress.follow(None).await?;
    progress.wait_for_report().await;
    summary::forget_journals(&options.out);
    summary::print(&options.out, &game)
}
