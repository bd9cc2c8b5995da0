//! The nodes on several hosts: their credentials, their router, and one host's share.

use anyhow::{Context, Result};
use kibitz_bus::Policy;
use kibitz_bus::credentials::{self, ROUTER, Scope};
use kibitz_options::{Credentials, Host, OPERATOR, Router};
use kibitz_terminal::say;
use kibitz_terminal::signals::{self, Input};

use crate::launch::{Launch, Plan};
use crate::operator::progress::{self, Progress};
use crate::operator::summary;
use crate::{job, node, provenance, tables};

pub fn credentials(options: Credentials) -> Result<()> {
    let (policy, name) = (Policy::built_in(), options.folder.display());
    let (made, roles) = if options.sros2 {
        let scope =
            Scope { domain: options.domain, namespace: options.namespace.unwrap_or_default() };
        (credentials::keystore(&policy, &scope, &options.folder), options.folder.join("enclaves"))
    } else {
        (credentials::for_hosts(&policy, &options.host, &options.folder), options.folder.clone())
    };
    made.with_context(|| name.to_string())?;
    let advice = "Give each host only the folders of the nodes that it runs.";
    say(format!("Each role has a folder in {}. {advice}", roles.display()))
}

pub async fn router(options: Router) -> Result<()> {
    let (interruption, folder) = (signals::interruption()?, options.credentials.join(ROUTER));
    let router = kibitz_bus::Router::with_tls(&Policy::built_in(), &options.listen, &folder).await;
    let _router = router.context("cannot start the router")?;
    eprintln!("The router listens on {}. Ctrl-C ends it.", options.listen);
    interruption.await;
    Ok(())
}

pub async fn host(mut options: Host) -> Result<()> {
    options.nodes.sort();
    options.nodes.dedup();
    let runs = |name: &str| options.nodes.iter().any(|node| node == name);
    let rules = options.rules.clone().unwrap_or(kibitz_options::USUAL_GAME.into());
    let game = kibitz_games::open(&rules)?.with_warnings().game;
    tables::read(&options.table)?;
    if options.job.hardware.robot.is_some() {
        provenance::check_table(&options.table, Input::Person)?;
    }
    options
        .nodes
        .iter()
        .try_for_each(|node| node::address(&options.link, node).zenoh_config().map(drop))?;

    let interruption = signals::interruption()?;
    let plan = job::plan(&options.job, rules, options.table.clone(), options.out.clone())?;
    let mut launch = Launch::new(
        Plan {
            tells_observer: options.rules.is_some(),
            without: [&plan.without[..], &options.without.without].concat(),
            ..plan
        },
        progress::warn,
    );
    for node in options.nodes.iter().filter(|node| *node != OPERATOR) {
        launch.start(node::address(&options.link, node));
    }
    let operate = async {
        let bus = node::connect(&options.link, OPERATOR).await?;
        let mut progress = Progress::new(&bus, &options.out)?;
        progress.follow(None).await?;
        if runs("observer") {
            progress.wait_for_report().await;
        }
        Ok(true)
    };
    let is_finished = tokio::select! {
        finished = operate, if runs(OPERATOR) => finished,
        failure = launch.failure() => Err(failure),
        () = interruption => Ok(false),
    };
    progress::clear();
    let ended = launch.end().await;
    if is_finished.and_then(|is_finished| ended.map(|()| is_finished))? {
        summary::forget_journals(&options.out);
        summary::print(&options.out, &game)?;
    }
    Ok(())
}
