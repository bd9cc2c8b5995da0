//! Hosts on a network that can be made to fail: network namespaces, in a user namespace of the
//! test's own. Nothing outside them is touched.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::support::stdout;

/// The hub's address, as every host reaches it.
pub const HUB: &str = "10.77.0.1";

/// A network namespace. It lasts until it is dropped.
pub struct Host(Child);

impl Host {
    /// `unshare` must make a network namespace for the program that it is given.
    fn new(unshare: &mut Command) -> Self {
        unshare.args(["sh", "-c", "ip link set lo up && echo && exec cat"]);
        let mut holder = unshare.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let ready = BufReader::new(holder.stdout.as_mut().unwrap()).lines().next();
        assert!(ready.is_some(), "this test needs user and network namespaces");
        Self(holder)
    }

    /// The host that the others are wired to.
    pub fn hub() -> Self {
        let hub = Self::new(Command::new("unshare").args(["--map-root-user", "--net"]));
        hub.shell(&format!("ip address add {HUB}/32 dev lo"));
        hub
    }

    /// A new host on this hub. Its wire carries single packets of Ethernet's size.
    pub fn wire(&self, number: usize) -> Self {
        let host = Self::new(self.command("unshare").arg("--net"));
        let (id, net) = (host.0.id(), format!("10.77.{}", number + 1));
        self.shell(&format!(
            "ip link add wire{number} gso_max_segs 1 type veth peer eth0 gso_max_segs 1 netns {id}
             ip address add {net}.1/24 dev wire{number}
             ip link set wire{number} up"
        ));
        host.shell(&format!(
            "ip address add {net}.2/24 dev eth0
             ip link set eth0 up
             ip route add {HUB} via {net}.1"
        ));
        host
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new("nsenter");
        command.args(["--user", "--net", "--preserve-credentials", "--target"]);
        command.args([&self.0.id().to_string(), program]);
        command
    }

    fn shell(&self, script: &str) -> String {
        let script = format!("PATH=$PATH:/usr/sbin\n{script}");
        stdout(self.command("sh").args(["-ec", &script]).output().unwrap())
    }

    /// Drops the packets that nftables's `condition` picks out, at `hook`.
    fn filter(&self, table: &str, hook: &str, condition: &str) {
        self.shell(&format!(
            "nft 'add table ip {table}
                  add chain ip {table} {hook}s {{ type filter hook {hook} priority 0; }}
                  add rule ip {table} {hook}s {condition} counter drop'"
        ));
    }

    /// Loses this share of the packets that arrive.
    pub fn lose(&self, percent: u32) {
        self.filter("loss", "input", &format!("numgen random mod 100 < {percent}"));
    }

    /// How many it has lost.
    pub fn lost(&self) -> u64 {
        let rules = self.shell("nft list table ip loss");
        rules.split_once("packets ").unwrap().1.split(' ').next().unwrap().parse().unwrap()
    }

    /// Lets no packet in or out `while_cut` runs.
    pub fn cut_off(&self, while_cut: impl FnOnce()) {
        ["input", "output"].into_iter().for_each(|hook| self.filter("cut", hook, ""));
        while_cut();
        self.shell("nft delete table ip cut");
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // This closes its input.
        drop(self.0.wait());
    }
}
