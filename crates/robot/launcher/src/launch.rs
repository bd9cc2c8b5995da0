//! Starts a process for each node, starts it again when it dies, and ends them all together.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use kibitz_bus::{Address, Credential};
use kibitz_nodes::output;
use kibitz_options::{Hardware, TableOptions};
use kibitz_terminal::logging::{DETAIL, WARNING};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::node::PASSWORD_VARIABLE;

/// How long nodes get to end by themselves before they are killed. A real arm parks first.
const GRACE: Duration = Duration::from_secs(10);
const PARKING_GRACE: Duration = Duration::from_secs(60);
/// A node that fails by itself this often, with no life of [`SOUND`] between, will go on failing.
const MOST_FAILURES: u32 = 3;
const SOUND: Duration = Duration::from_secs(60);
const SIGKILL: i32 = 9;

/// One run of the main job.
#[derive(Debug, Clone)]
pub struct Plan {
    /// The `kibitz-robot` binary.
    pub program: PathBuf,
    /// A built-in game or a rules file.
    pub rules: PathBuf,
    /// Whether the observer is told those, and `games`, for the page. A host may not know them.
    pub tells_observer: bool,
    /// The table.
    pub table: TableOptions,
    /// What is behind the table's topics.
    pub hardware: Hardware,
    /// Decides the players' moves and the simulated table.
    pub seed: u64,
    /// How many decisive games the wannabe watches.
    pub games: u32,
    /// Whether it then watches on while a question is open.
    pub watch_on: bool,
    /// Simulated seconds a second, or 0 for as many as can be.
    pub pace: f64,
    /// The nodes that take no part.
    pub without: Vec<String>,
    /// The folder for the results.
    pub out: PathBuf,
}

impl Plan {
    /// What `node` is told. Each gets only what it needs: the wannabe neither the rules nor the seed.
    pub fn arguments(&self, node: &str) -> Vec<OsString> {
        let flag = |name: &str, value: &Path| {
            OsString::from_iter([format!("--{name}=").as_ref(), value.as_os_str()])
        };
        let (rules, table, out) =
            (flag("rules", &self.rules), flag("table", &self.table.table), flag("out", &self.out));
        let seed = format!("--seed={}", self.seed).into();
        let mut arguments = match node {
            "protagonist" | "antagonist" => vec![rules, seed],
            "wannabe" => vec![out],
            "conductor" => (self.without.iter().map(|node| format!("--without={node}")))
                .chain([format!("--games={}", self.games)])
                .chain(self.watch_on.then(|| "--watch-on".into()))
                .map(OsString::from)
                .collect(),
            "table" => vec![table, seed, format!("--pace={}", self.pace).into()],
            "referee" => vec![rules],
            "observer" if self.tells_observer => {
                vec![table, out, rules, format!("--games={}", self.games).into()]
            }
            "observer" => vec![table, out],
            _ => vec![table],
        };
        if matches!(node, "table" | "pendulum_camera" | "vision" | "arm" | "guard" | "observer") {
            arguments.extend(self.table.person.then(|| "--person".into()));
            arguments
                .extend(self.table.calibration.iter().map(|folder| flag("calibration", folder)));
        }
        if node == "table" {
            arguments.push(match &self.hardware.robot {
                Some(robot) => flag("robot", robot),
                None => format!("--faults={}", self.hardware.faults).into(),
            });
        }
        arguments.push(flag("journal", &self.out.join(output::JOURNAL)));
        arguments
    }
}

/// Takes the nodes' warnings.
type Warn = Arc<dyn Fn(&str) + Send + Sync>;

/// Running nodes. Dropping it kills them.
pub struct Launch {
    plan: Plan,
    warn: Warn,
    /// The observer and the others, which end in that order so that it hears the referee out.
    groups: [Group; 2],
}

#[derive(Default)]
struct Group {
    is_ending: watch::Sender<bool>,
    keepers: JoinSet<Result<()>>,
}

impl Launch {
    /// No nodes yet. Their warnings and deaths go to `warn`.
    pub fn new(plan: Plan, warn: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { plan, warn: Arc::new(warn), groups: Default::default() }
    }

    /// Starts the node with this address.
    pub fn start(&mut self, Address { endpoint, node, credential }: Address) {
        let mut command = Command::new(&self.plan.program);
        command.arg0("kibitz").args(["node", &node, "--lifeline", "--router", &endpoint]);
        command.args(self.plan.arguments(&node));
        match &credential {
            Credential::None => &mut command,
            Credential::Password(password) => command.env(PASSWORD_VARIABLE, password),
            Credential::Certificate(own) => command.arg("--credentials").args(own.parent()),
        };
        // Out of the terminal's reach, so that Ctrl-C comes here and the nodes end in order.
        command.process_group(0).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
        let group = &mut self.groups[usize::from(node != "observer")];
        group.keepers.spawn(keep(node, command, self.warn.clone(), group.is_ending.subscribe()));
    }

    /// Comes when a node is gone for good.
    pub async fn failure(&mut self) -> anyhow::Error {
        let [one, other] = &mut self.groups;
        tokio::select! {
            Some(Ok(Err(error))) = one.keepers.join_next() => error,
            Some(Ok(Err(error))) = other.keepers.join_next() => error,
            else => std::future::pending().await,
        }
    }

    /// Ends every node.
    pub async fn end(self) -> Result<()> {
        let mut result = Ok(());
        for Group { is_ending, keepers } in self.groups {
            is_ending.send_replace(true);
            result = keepers.join_all().await.into_iter().fold(result, Result::and);
        }
        result
    }
}

/// Keeps a node running until the end.
async fn keep(
    node: String,
    mut command: Command,
    warn: Warn,
    mut is_ending: watch::Receiver<bool>,
) -> Result<()> {
    let mut failures = 0;
    while !*is_ending.borrow() {
        let mut child = command.spawn().with_context(|| format!("cannot start the {node} node"))?;
        tracing::debug!(node, process = child.id(), "started");
        // A node lives for as long as its standard input is open, so none outlives this process.
        let (lifeline, birth) = (child.stdin.take(), Instant::now());
        let overdue = async {
            drop(is_ending.wait_for(|&is_ending| is_ending).await);
            drop(lifeline);
            sleep(if node == "table" { PARKING_GRACE } else { GRACE }).await;
        };
        let (status, words) = tokio::select! {
            end = last_words(&node, &mut child, &warn) => end?,
            () = overdue => bail!("the {node} node had to be killed"),
        };
        // It was ended from outside if it was killed, or if it left without complaint.
        let has_failed = !status.success() && status.signal() != Some(SIGKILL);
        failures = u32::from(has_failed) + if birth.elapsed() < SOUND { failures } else { 0 };
        let death = anyhow!("the {node} node died: {words}");
        match *is_ending.borrow() {
            true if has_failed => return Err(death),
            true => {}
            // The pieces and the time go with the table.
            false if node == "table" || failures == MOST_FAILURES => return Err(death),
            false => warn(&format!("{death}; starting it again")),
        }
    }
    Ok(())
}

/// Passes on the warnings and logs of `child`, and says how it ended.
async fn last_words(node: &str, child: &mut Child, warn: &Warn) -> Result<(ExitStatus, String)> {
    let mut words = Vec::new();
    let mut lines = BufReader::new(child.stderr.take().context("no standard error")?).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        match line.strip_prefix(WARNING) {
            Some(warning) => warn(warning),
            None if line.starts_with(DETAIL) => {
                drop(writeln!(io::stderr(), "{line} ({node} node)"))
            }
            None => words.push(line.trim_start_matches("kibitz: ").to_owned()),
        }
    }
    let status = child.wait().await?;
    Ok((status, if words.is_empty() { status.to_string() } else { words.join("\n") }))
}
