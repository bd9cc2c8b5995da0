//! The main job, on the simulated table.

mod fit;
mod folder;
mod progress;
mod summary;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use kibitz_bus::{Bus, Enforcement};
use kibitz_nodes::NAMES;

use self::folder::Folder;
use self::progress::Progress;
use super::Interrupted;
use crate::launch::{Launch, Plan};
use crate::{files, signals};

#[derive(Debug, clap::Args)]
pub struct Demo {
    /// The game that the two robots play: a built-in game, or a Prolog file
    #[arg(default_value = "hexapawn")]
    rules: PathBuf,
    /// Decides the games, the colours, the light and where the board lies
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many decisive games to watch [default: 6 of tictactoe, 10 of any other, and then
    /// more while a question is open]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    games: Option<u32>,
    /// What goes wrong on the table
    #[arg(long, default_value = "none", value_parser = ["none"])]
    faults: String,
    /// A built-in table, or a table's file [default: the first built-in one that fits]
    #[arg(long)]
    table: Option<PathBuf>,
    /// The folder for the results [default: a new kibitz-demo, kibitz-demo-2, ...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Demo {
    pub async fn run(self) -> Result<()> {
        let files::NamedGame { game, training_games, .. } =
            files::game(&self.rules)?.with_warnings();
        let table = fit::choose_table(&game, self.table)
            .with_context(|| self.rules.display().to_string())?;
        let interruption = signals::interruption()?;
        let folder = Folder::new(self.out)?;
        let plan = Plan {
            program: std::env::current_exe().context("cannot find the kibitz binary")?,
            rules: self.rules,
            table,
            seed: self.seed,
            games: self.games.unwrap_or(training_games),
            watch_on: self.games.is_none(),
            out: folder.working().to_owned(),
        };
        if let Err(error) = perform(&plan, interruption).await {
            let kept = summary::kept(&plan.out);
            let message = format!("{error:#}. All nodes have ended, and {kept}");
            return Err(if error.is::<Interrupted>() {
                Interrupted(message).into()
            } else {
                anyhow!(message)
            });
        }
        summary::print(&folder.finish()?, &game)
    }
}

/// Runs the nodes until the job is done, one of them dies, or `interruption` comes.
async fn perform(plan: &Plan, interruption: impl Future<Output = ()>) -> Result<()> {
    let mut launch = Launch::new(Enforcement::On).await?;
    let bus = Bus::connect(&launch.router.address("operator")).await?;
    let mut progress = Progress::new(&bus, plan)?;
    NAMES.into_iter().try_for_each(|node| launch.start(node, plan, progress::warn))?;
    let outcome = tokio::select! {
        result = progress.follow() => result,
        death = launch.death() => Err(death),
        () = interruption => Err(Interrupted("interrupted".to_owned()).into()),
    };
    progress::clear();
    drop((progress, bus));
    outcome.and(launch.end().await)
}
