//! Nodes in a namespace of their own, started as the launch file starts them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Stdio;

use kibitz_bus::Bus;
use kibitz_ros::Link;
use tempfile::TempDir;
use tokio::process::{Child, Command};
use tokio::time::timeout;

use crate::support::{GAMES, PATIENCE, SEED, installed, signal, stdout};

pub struct Nodes {
    pub namespace: String,
    folder: TempDir,
    running: BTreeMap<&'static str, Child>,
}

impl Nodes {
    pub fn new(name: &str) -> Self {
        let namespace = format!("/{name}_{}", std::process::id());
        Self { namespace, folder: tempfile::tempdir().unwrap(), running: BTreeMap::new() }
    }

    pub fn out(&self) -> PathBuf {
        self.folder.path().join("my run")
    }

    /// The test's own node.
    pub fn join(&self) -> Bus {
        Bus::new("test", Link::new("test", &self.namespace).unwrap())
    }

    /// Every node gets every parameter, as from one file. All of them use a remapped topic.
    pub fn start(&mut self, node: &'static str, parameters: &[&str]) {
        let (out, mut command) = (self.out(), Command::new(installed("lib/kibitz").join(node)));
        command.args(["--ros-args", "-r", &format!("__ns:={}", self.namespace)]);
        command.args(["-r", "pendulum/joint_states:=swing"]);
        let (out, journal) =
            (format!("out:={}", out.display()), format!("journal:={}/journal", out.display()));
        let (seed, games) = (format!("seed:={SEED}"), format!("games:={GAMES}"));
        let fixed = ["rules:=hexapawn", "use_sim_time:=true", "reliable_frames:=true"];
        for parameter in [&fixed[..], &[&out, &journal, &seed, &games], parameters].concat() {
            command.args(["-p", parameter]);
        }
        self.running
            .insert(node, command.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap());
    }

    pub async fn kill(&mut self, node: &str) {
        self.running.remove(node).unwrap().kill().await.unwrap();
    }

    /// Waits for a node to succeed, and gives what it printed.
    pub async fn wait(&mut self, node: &str) -> String {
        let output = self.running.remove(node).unwrap().wait_with_output();
        stdout(timeout(PATIENCE, output).await.unwrap().unwrap())
    }

    /// Every node must take SIGINT as a clean end.
    pub async fn interrupt(&mut self) {
        self.running.values().for_each(|node| signal("INT", node.id().unwrap()));
        while let Some(&node) = self.running.keys().next() {
            self.wait(node).await;
        }
    }
}
