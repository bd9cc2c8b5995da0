//! Starts a router and a process for each node, and ends them all together.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use kibitz_bus::{Enforcement, Policy, Router};
use kibitz_play::Dice;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, ChildStdin, Command};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use crate::commands::node::PASSWORD_VARIABLE;

/// How long nodes get to end by themselves before they are killed.
const GRACE: Duration = Duration::from_secs(10);

/// One run of the main job.
#[derive(Debug, Clone)]
pub struct Plan {
    /// The `kibitz` binary.
    pub program: PathBuf,
    /// A built-in game or a rules file.
    pub rules: PathBuf,
    /// A built-in table or a table's file.
    pub table: PathBuf,
    /// Where every node's own seed comes from.
    pub seed: u64,
    /// How many decisive games the wannabe watches.
    pub games: u32,
    /// Whether it then watches on while a question is open.
    pub watch_on: bool,
    /// The folder for the results.
    pub out: PathBuf,
}

impl Plan {
    /// What `node` is told. Each gets only what it needs: the wannabe no rules, and no one else's seed.
    pub fn arguments(&self, node: &str) -> Vec<OsString> {
        let flag = |name: &str, value: &Path| {
            OsString::from_iter([format!("--{name}=").as_ref(), value.as_os_str()])
        };
        let (rules, table, out) =
            (flag("rules", &self.rules), flag("table", &self.table), flag("out", &self.out));
        let seed = format!("--seed={}", Dice { seed: self.seed }.for_part(node).seed).into();
        match node {
            "protagonist" | "antagonist" => vec![rules, seed],
            "wannabe" => vec![seed, out],
            "conductor" => {
                let watch_on = self.watch_on.then(|| "--watch-on".into());
                [format!("--games={}", self.games).into()].into_iter().chain(watch_on).collect()
            }
            "table" => vec![table, seed],
            "referee" => vec![rules],
            "observer" => vec![out],
            _ => vec![table],
        }
    }
}

/// A running router and nodes. Dropping it kills them.
pub struct Launch {
    /// The router, which knows each role's password.
    pub router: Router,
    /// A node lives for as long as its standard input is open, so none outlives this process.
    lifelines: BTreeMap<&'static str, Option<ChildStdin>>,
    /// Each gives a node's name, and its last words if it failed.
    watchers: JoinSet<(&'static str, Option<String>)>,
}

impl Launch {
    /// Starts the router, with no nodes yet.
    pub async fn new(enforcement: Enforcement) -> Result<Self> {
        let router = Router::start(&Policy::built_in(), enforcement)
            .await
            .context("cannot start the router")?;
        Ok(Self { router, lifelines: BTreeMap::new(), watchers: JoinSet::new() })
    }

    /// Starts one node. Its warnings go to `warn`.
    pub fn start(&mut self, node: &'static str, plan: &Plan, warn: fn(&str)) -> Result<()> {
        let address = self.router.address(node);
        let mut child = Command::new(&plan.program)
            .args(["node", "--lifeline", "--router", &address.endpoint, node])
            .args(plan.arguments(node))
            .env(PASSWORD_VARIABLE, address.password.unwrap_or_default())
            // Out of the terminal's reach, so that Ctrl-C comes here and the nodes end in order.
            .process_group(0)
            .kill_on_drop(true)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start the {node} node"))?;
        self.lifelines.insert(node, child.stdin.take());
        self.watchers.spawn(async move { (node, watch(child, warn).await) });
        Ok(())
    }

    /// Comes when a node ends, which none does by itself in a good run.
    pub async fn death(&mut self) -> anyhow::Error {
        match self.next_end().await {
            Some((node, Some(last_words))) => anyhow!("the {node} node died: {last_words}"),
            Some((node, None)) => anyhow!("the {node} node was told to end"),
            None => anyhow!("no node is running"),
        }
    }

    async fn next_end(&mut self) -> Option<(&'static str, Option<String>)> {
        let end = self.watchers.join_next().await?.ok()?;
        self.lifelines.remove(end.0);
        Some(end)
    }

    /// Ends every node. The observer goes first, so that it still hears the referee's last word.
    pub async fn end(mut self) -> Result<()> {
        let observer = self.end_those(|node| node == "observer").await;
        let others = self.end_those(|_| true).await;
        self.watchers.shutdown().await;
        observer.and(others)
    }

    async fn end_those(&mut self, chosen: fn(&str) -> bool) -> Result<()> {
        self.lifelines
            .iter_mut()
            .filter(|(node, _)| chosen(node))
            .for_each(|(_, line)| *line = None);
        let (deadline, mut result) = (Instant::now() + GRACE, Ok(()));
        while let Some(slow) = self.lifelines.keys().copied().find(|node| chosen(node)) {
            match timeout_at(deadline, self.next_end()).await {
                Ok(Some((node, Some(words)))) => {
                    result = result.and(Err(anyhow!("the {node} node died: {words}")))
                }
                Ok(Some(_)) => {}
                _ => return result.and(Err(anyhow!("the {slow} node had to be killed"))),
            }
        }
        result
    }
}

/// Passes on the warnings of `child`, and gives its last words if it fails.
async fn watch(mut child: Child, warn: fn(&str)) -> Option<String> {
    let mut words = Vec::new();
    let mut lines = BufReader::new(child.stderr.take()?).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        match line.strip_prefix("warning: ") {
            Some(warning) => warn(warning),
            None => words.push(line.trim_start_matches("kibitz: ").to_owned()),
        }
    }
    match child.wait().await {
        Ok(status) if status.success() => None,
        Ok(status) if words.is_empty() => Some(status.to_string()),
        Ok(_) => Some(words.join("\n")),
        Err(error) => Some(error.to_string()),
    }
}
