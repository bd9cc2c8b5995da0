//! The main job, on the simulated table or on a real one.

mod folder;

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use kibitz_bus::{Bus, Enforcement, Policy, Router};
use kibitz_nodes::output;
use kibitz_options::{Demo, TableOptions};
use kibitz_run::{GUARD, NODES};
use kibitz_terminal::Interrupted;
use kibitz_terminal::signals::{self, Input};

use self::folder::Folder;
use crate::launch::{Launch, Plan};
use crate::operator::progress::{self, Progress};
use crate::operator::summary;
use crate::{Choice, calibrate, fit, hardware, job, tables};

/// No turn takes this long, even in real time: some node hangs.
const STALL: Duration = Duration::from_secs(120);

/// Runs `kibitz demo`.
pub async fn run(options: Demo) -> Result<()> {
    let input = if options.lifeline { Input::Lifeline } else { Input::Person };
    let game = kibitz_games::open(&options.rules)?.with_warnings().game;
    let hardware = &options.job.hardware;
    let choice = fit::choose_table(&game, options.table.or_else(|| hardware.usual_table()))
        .with_context(|| options.rules.display().to_string())?;
    let named =
        |table| TableOptions { table, calibration: options.calibration.clone(), person: false };
    // A run that is refused leaves no folder behind. A table that was made here cannot be at fault.
    if let Choice::Named(name) = &choice {
        hardware::check(hardware, &named(name.clone()), input)?;
    }
    let folder = Folder::new(options.out)?;
    let mut table = named(choice.stored_at(&folder.working().join(output::TABLE))?);
    calibrate::if_needed(&mut table, hardware, options.job.seed, folder.working()).await?;
    let interruption = signals::end(input)?;
    let plan = job::plan(&options.job, options.rules, table, folder.working().to_owned())?;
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

/// Runs the nodes until the job is done, one of them is gone for good, or `interruption` comes.
async fn perform(plan: &Plan, interruption: impl Future<Output = ()>) -> Result<()> {
    let router = Router::start(&Policy::built_in(), Enforcement::On).await;
    let router = router.context("cannot start the router")?;
    let bus = Bus::connect(&router.address("operator")).await?;
    let mut progress = Progress::new(&bus, &plan.out)?;
    let mut launch = Launch::new(plan.clone(), progress::warn);
    let nodes = NODES.into_iter().filter(|node| plan.without.iter().all(|other| other != node));
    nodes
        .chain(tables::read(&plan.table)?.guard().map(|_| GUARD))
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
