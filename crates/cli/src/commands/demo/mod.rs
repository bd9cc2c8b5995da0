//! The main job, on the simulated table.

mod folder;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use kibitz_bus::topics::NODES;
use kibitz_bus::{Bus, Enforcement, Policy, Router};

use self::folder::Folder;
use super::Interrupted;
use super::job::Job;
use super::operator::progress::{self, Progress};
use super::operator::{fit, summary};
use crate::launch::{Launch, Plan};
use crate::{files, signals};

/// No turn takes this long, even in real time: some node hangs.
const STALL: Duration = Duration::from_secs(120);

#[derive(Debug, clap::Args)]
pub struct Demo {
    /// The game that the two robots play: a built-in game, or a Prolog file
    #[arg(default_value = "hexapawn")]
    rules: PathBuf,
    #[command(flatten)]
    job: Job,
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
        let game = files::game(&self.rules)?.with_warnings().game;
        let table = fit::choose_table(&game, self.table)
            .with_context(|| self.rules.display().to_string())?;
        let interruption = signals::interruption()?;
        let folder = Folder::new(self.out)?;
        let plan = self.job.plan(self.rules, table, folder.working().to_owned())?;
        let result = perform(&plan, interruption).await;
        // The table has gone, so no node can go on.
        summary::forget_journals(&plan.out);
        if let Err(error) = result {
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

/// Runs the nodes until the job is done, one of them is gone for good, or `interruption` comes.
async fn perform(plan: &Plan, interruption: impl Future<Output = ()>) -> Result<()> {
    let router = Router::start(&Policy::built_in(), Enforcement::On).await;
    let router = router.context("cannot start the router")?;
    let bus = Bus::connect(&router.address("operator")).await?;
    let mut progress = Progress::new(&bus, &plan.out)?;
    let mut launch = Launch::new(plan.clone(), progress::warn);
    NODES.into_iter().for_each(|node| launch.start(router.address(node)));
    let job = async {
        let slowness = if plan.pace > 0.0 { plan.pace.recip().max(1.0) } else { 1.0 };
        progress.follow(Some(STALL.mul_f64(slowness))).await?;
        progress.wait_for_report().await;
        Ok(())
    };
    let outcome = tokio::select! {
        result = job => result,
        failure = launch.failure() => Err(failure),
        () = interruption => Err(Interrupted("interrupted".to_owned()).into()),
    };
    progress::clear();
    drop((progress, bus));
    outcome.and(launch.end().await)
}
