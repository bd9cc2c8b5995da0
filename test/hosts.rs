//! The main job on three hosts around a router with mutual TLS, as `docs/ros.md` sets it up.

use std::fs::{self, File};
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::network::{HUB, Host};
use crate::reference::SHORT;
use crate::support::{KIBITZ, PATIENCE, Scratch, is_long_form, signal};

/// Each robot's name and nodes.
const ROBOTS: [(&str, &[&str]); 3] = [
    ("first", &["protagonist", "conductor", "observer", "operator"]),
    ("second", &["antagonist", "table", "referee", "pendulum_camera", "arm"]),
    ("third", &["wannabe", "vision"]),
];

/// A process that is interrupted when it is dropped.
struct Running(Child);

impl Running {
    /// Runs kibitz on `host`, in a folder that has only the credentials of `roles`.
    fn new(scratch: &Scratch, host: &Host, name: &str, roles: &[&str], args: &[&str]) -> Self {
        let folder = scratch.path(name);
        fs::create_dir_all(folder.join("keys")).unwrap();
        for role in roles.iter().map(|role| format!("keys/{role}")) {
            fs::rename(scratch.path(&role), folder.join(&role)).unwrap();
        }
        let mut command = host.command(KIBITZ);
        command.args(args).arg("--credentials=keys").current_dir(&folder).stdout(Stdio::null());
        Self(command.stderr(File::create(folder.join("said")).unwrap()).spawn().unwrap())
    }

    fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    /// Whether it ends well.
    fn end(&mut self) -> bool {
        if !self.has_ended() {
            signal("INT", self.0.id());
        }
        self.0.wait().unwrap().success()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end();
    }
}

/// Runs the job with this share of lost packets. Each partition cuts off the next host for some
/// seconds, in the middle of a game.
fn run_on_three_hosts(loss: u32, partitions: &[u64]) {
    let (reference, scratch, hub) = (&*SHORT, Scratch::new(), Host::hub());
    let hosts = [0, 1, 2].map(|number| hub.wire(number));
    hosts.iter().chain([&hub]).for_each(|host| host.lose(loss));
    scratch.succeeds(&["credentials", "keys", "--host", HUB]);

    let router = format!("--router=quic/{HUB}:7447");
    let mut running = Vec::from_iter(hosts.iter().zip(ROBOTS).map(|(host, (name, nodes))| {
        let mut args = [&["host", "--out=out", &router], nodes].concat();
        args.extend(reference.job.iter().map(String::as_str));
        Running::new(&scratch, host, name, nodes, &args)
    }));
    running.push(Running::new(&scratch, &hub, "hub", &["router"], &["router"]));

    let said = || ROBOTS.map(|(name, _)| scratch.read(&format!("{name}/said")));
    let mut wait = |is_time: &dyn Fn(&str) -> bool| {
        let start = Instant::now();
        while !is_time(&said()[0]) && !running.iter_mut().any(Running::has_ended) {
            assert!(start.elapsed() < PATIENCE, "{}", said().join("\n"));
            sleep(Duration::from_millis(50));
        }
    };
    for ((game, host), &seconds) in (2..).zip(hosts.iter().rev()).zip(partitions) {
        wait(&|progress| progress.contains(&format!("game  {game}, turn  1")));
        host.cut_off(|| sleep(Duration::from_secs(seconds)));
    }
    wait(&|_| false);
    assert!(running.iter_mut().all(Running::end), "{}", said().join("\n"));

    let [progress, ..] = said();
    reference.assert_same(&scratch.path("third/out"), &scratch.path("first/out"), &progress);
    let missed = progress.contains("the run waits for the vision and wannabe nodes");
    assert!(missed || partitions.is_empty(), "{progress}");
    assert!(hosts.iter().chain([&hub]).all(|host| (host.lost() > 100) == (loss > 0)));
    assert!(!said().concat().contains("died"), "{}", said().join("\n"));
}

#[test]
fn three_hosts_give_the_games_and_rules_of_one_through_lost_packets_and_a_partition() {
    run_on_three_hosts(5, &[10]);
    if is_long_form() {
        run_on_three_hosts(0, &[]);
        run_on_three_hosts(0, &[10; 3]);
        // zenoh gives a connection up after 10 seconds.
        run_on_three_hosts(5, &[25; 3]);
    }
}

#[test]
fn credentials_are_private_and_never_replace_a_folder() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    scratch.succeeds(&["credentials", "keys", "--host", "lab.local"]);
    let key = scratch.read("keys/wannabe/key.pem");
    for folder in ["keys", "keys/wannabe"] {
        assert_eq!(scratch.path(folder).metadata().unwrap().permissions().mode() & 0o077, 0);
    }
    let cases: [(&[&str], &str); 4] = [
        (&["credentials", "keys", "--sros2"], "keys: File exists"),
        (&["credentials", "new", "--sros2", "--namespace", "a<b"], "not a ROS namespace"),
        (&["node", "vision", "--credentials", "keys"], "an endpoint is quic/HOST:PORT"),
        (
            &["router", "--credentials", "none", "--listen", "quic/127.0.0.1:0"],
            "none/router/ca.pem",
        ),
    ];
    for (args, cause) in cases {
        let message = scratch.fails(args, "");
        assert!(message.contains(cause), "{message}");
    }
    assert!(key == scratch.read("keys/wannabe/key.pem") && !scratch.path("new").exists());
}
