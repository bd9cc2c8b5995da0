//! The nodes on several hosts: their credentials, their router, and one host's share.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use kibitz_bus::Policy;
use kibitz_bus::credentials::{self, ROUTER, Scope};
use kibitz_bus::topics::{GUARD, NODES};

use super::calibrate::provenance::Asking;
use super::hardware::Table;
use super::job::Job;
use super::node::{Link, Without};
use super::operator::progress::{self, Progress};
use super::operator::summary;
use super::say;
use crate::launch::{Launch, Plan};
use crate::{files, signals};

const OPERATOR: &str = "operator";

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz credentials lab-keys --host hub.local
  kibitz credentials lab-keystore --sros2")]
pub struct Credentials {
    /// A new folder for them
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The name or address by which the nodes reach the router; give it again for more
    #[arg(long, value_name = "NAME", required_unless_present = "sros2", conflicts_with = "sros2")]
    host: Vec<String>,
    /// Make an SROS2 keystore instead, with an enclave for each role
    #[arg(long)]
    sros2: bool,
    /// The keystore's ROS_DOMAIN_ID
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "host")]
    domain: u8,
    /// The namespace of the keystore's nodes
    #[arg(long, value_name = "NAME", conflicts_with = "host")]
    namespace: Option<String>,
}

impl Credentials {
    pub fn run(self) -> Result<()> {
        let (policy, name) = (Policy::built_in(), self.folder.display());
        let (made, roles) = if self.sros2 {
            let scope =
                Scope { domain: self.domain, namespace: self.namespace.unwrap_or_default() };
            (credentials::keystore(&policy, &scope, &self.folder), self.folder.join("enclaves"))
        } else {
            (credentials::for_hosts(&policy, &self.host, &self.folder), self.folder.clone())
        };
        made.with_context(|| name.to_string())?;
        let advice = "Give each host only the folders of the nodes that it runs.";
        say(format!("Each role has a folder in {}. {advice}", roles.display()))
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  kibitz router --credentials keys")]
pub struct Router {
    /// The folder from `kibitz credentials`, of which it needs only the subfolder `router`
    #[arg(long, value_name = "DIR")]
    credentials: PathBuf,
    /// Where it listens
    #[arg(long, value_name = "ENDPOINT", default_value = "quic/0.0.0.0:7447")]
    listen: String,
}

impl Router {
    pub async fn run(self) -> Result<()> {
        let (interruption, folder) = (signals::interruption()?, self.credentials.join(ROUTER));
        let router = kibitz_bus::Router::with_tls(&Policy::built_in(), &self.listen, &folder).await;
        let _router = router.context("cannot start the router")?;
        eprintln!("The router listens on {}. Ctrl-C ends it.", self.listen);
        interruption.await;
        Ok(())
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  kibitz host wannabe vision --router quic/hub.local:7447 --credentials keys --out run")]
pub struct Host {
    /// The nodes to run here. With `operator`, it shows the progress and ends with the run
    #[arg(required = true, value_name = "NODE")]
    #[arg(value_parser = PossibleValuesParser::new(NODES.into_iter().chain([GUARD, OPERATOR])))]
    nodes: Vec<String>,
    #[command(flatten)]
    link: Link,
    /// The game: a built-in game, or a rules file. The wannabe is never told it
    #[arg(long, default_value = "hexapawn")]
    rules: PathBuf,
    #[command(flatten)]
    job: Job,
    #[command(flatten)]
    table: Table,
    #[command(flatten)]
    without: Without,
    /// The folder for the journals, and for the wannabe's and the observer's files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Host {
    pub async fn run(mut self) -> Result<()> {
        self.nodes.sort();
        self.nodes.dedup();
        let runs = |name: &str| self.nodes.iter().any(|node| node == name);
        let game = files::game(&self.rules)?.with_warnings().game;
        self.table.read()?;
        if self.job.hardware.robot.is_some() {
            self.table.check_real_calibration(Asking::Allowed)?;
        }
        self.nodes.iter().try_for_each(|node| self.link.address(node).zenoh_config().map(drop))?;

        let interruption = signals::interruption()?;
        let plan = self.job.plan(self.rules.clone(), self.table.clone(), self.out.clone())?;
        let mut launch = Launch::new(
            Plan { without: [&plan.without[..], &self.without.without].concat(), ..plan },
            progress::warn,
        );
        for node in self.nodes.iter().filter(|node| *node != OPERATOR) {
            launch.start(self.link.address(node));
        }
        let operate = async {
            let bus = self.link.connect(OPERATOR).await?;
            let mut progress = Progress::new(&bus, &self.out)?;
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
            summary::forget_journals(&self.out);
            summary::print(&self.out, &game)?;
        }
        Ok(())
    }
}
