//! Runs a robot's nodes, with the guard, for as long as a person is at its table.

use anyhow::{Context, Result};
use kibitz_bus::{Bus, Enforcement, Policy, Router};
use kibitz_nodes::companion::{self, Companion};
use kibitz_nodes::{arm, guard};
use kibitz_options::{Seating, TableOptions};
use kibitz_terminal::signals::Input;
use kibitz_terminal::{say, typed};
use tracing::warn;

use crate::launch::{Launch, Plan};
use crate::{calibrate, hardware, tables};

/// Does `work` at `table`, with the nodes running that a person's companion needs.
pub async fn with_company(
    seating: &Seating,
    mut table: TableOptions,
    seed: u64,
    work: impl AsyncFnOnce(Companion<'_>) -> Result<()>,
) -> Result<()> {
    let (config, hardware, folder) =
        (tables::read(&table)?, &seating.hardware, kibitz_files::private_temp_dir()?);
    let name = || table.table.display().to_string();
    hardware::check(hardware, &table, Input::Person)?;
    arm::grasper(&config).with_context(name)?;
    guard::watch(&config).with_context(name)?;
    calibrate::if_needed(&mut table, hardware, seed, folder.path()).await?;
    if hardware.robot.is_some() {
        say(
            "The arm first goes slowly to its park, without the guard. Stand clear, and press Enter.",
        )?;
        typed::line()?.context("no one has said that they stand clear")?;
    }
    let plan = Plan {
        program: std::env::current_exe().context("cannot find the kibitz binary")?,
        // No node that knows rules, or counts games, takes part.
        rules: Default::default(),
        tells_observer: false,
        games: 0,
        watch_on: false,
        without: Vec::new(),
        table,
        hardware: hardware.clone(),
        seed,
        pace: seating.pace,
        out: folder.path().to_owned(),
    };
    let router = Router::start(&Policy::built_in(), Enforcement::On).await;
    let router = router.context("cannot start the router")?;
    let mut launch = Launch::new(plan, |warning| warn!("{warning}"));
    let nodes = companion::NODES.into_iter().chain([kibitz_run::GUARD]);
    nodes.for_each(|node| launch.start(router.address(node)));
    let job = async {
        let connect = async |role| Bus::connect(&router.address(role)).await;
        let buses = [
            connect("conductor").await?,
            connect("protagonist").await?,
            connect("operator").await?,
        ];
        let tell = |words: &str| drop(say(words));
        work(Companion::new(buses.each_ref(), &tell).await?).await
    };
    let outcome = tokio::select! {
        result = job => result,
        failure = launch.failure() => Err(failure),
    };
    outcome.and(launch.end().await)
}
