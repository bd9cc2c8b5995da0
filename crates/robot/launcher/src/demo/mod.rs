//! The main job, on the simulated table or on a real one.

mod folder;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use kibitz_bus::topics::{GUARD, NODES};
use kibitz_bus::{Bus, Enforcement, Policy, Router};

use self::folder::Folder;
use super::calibrate::provenance::Asking;
use super::hardware::Table;
use super::job::Job;
use super::operator::progress::{self, Progress};
use super::operator::{fit, summary};
use super::{Interrupted, calibrate};
use crate::launch::{Launch, Plan};
use crate::{files, signals};

/// No turn takes this long, even in real time: some node hangs.
const STALL: Duration = Duration::from_secs(120);

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz demo
  kibitz demo tictactoe --faults realistic --seed 3 --out tictactoe-run")]
pub struct Demo {
    /// The game that the two robots play: a built-in game, or a rules file
    #[arg(default_value = "hexapawn")]
    rules: PathBuf,
    #[command(flatten)]
    job: Job,
    /// A built-in table, or a table's file [default: the first built-in one that fits]
    #[arg(long)]
    table: Option<PathBuf>,
    /// The folder from `kibitz calibrate` [default: with realistic faults, calibrate first]
    #[arg(long, value_name = "DIR")]
    calibration: Option<PathBuf>,
    /// The folder for the results [default: a new kibitz-demo, kibitz-demo-2, ...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// End when standard input closes
    #[arg(long)]
    lifeline: bool,
}

impl Demo {
    pub async fn run(self) -> Result<()> {
        let game = files::game(&self.rules)?.with_warnings().game;
        let hardware = &self.job.hardware;
        let name = fit::choose_table(&game, self.table.or_else(|| hardware.usual_table()))
            .with_context(|| self.rules.display().to_string())?;
        let mut table = Table { table: name, calibration: self.calibration, person: false };
        hardware.check(&table, Asking::unless_lifeline(self.lifeline))?;
        let folder = Folder::new(self.out)?;
        calibrate::if_needed(&mut table, hardware, self.job.seed, folder.working()).await?;
        let interruption = signals::end(self.lifeline)?;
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
    let nodes = NODES.into_iter().filter(|node| plan.without.iter().all(|other| other != node));
    nodes
        .chain(plan.table.read()?.guard().map(|_| GUARD))
        .for_each(|node| launch.start(router.address(node)));
    let job = async {
        let slowness = if plan.pace > 0.0 { plan.pace.recip().max(1.0) } else { 1.0 };
        // A real robot may wait long for a person.
        progress.follow(plan.hardware.robot.is_none().then(|| STALL.mul_f64(slowness))).await?;
        progress.wait_for_report().await;
        Ok(())
    };
    let outcome = tokio::select! {
        result = job => result,
        failure = launch.failure() => Err(failure),
        () = interruption => Err(Interrupted("interrupted".to_owned()).into()),
    };
    progress::clear();
    drop(progress);
    drop(bus);
    outcome.and(launch.end().await)
}
