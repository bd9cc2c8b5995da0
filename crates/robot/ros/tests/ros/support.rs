//! The packages as `test/ros/with-jazzy colcon build` has installed them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Duration;

use tempfile::TempDir;

/// Far longer than anything takes: only a hang meets it.
pub const PATIENCE: Duration = Duration::from_secs(600);
/// A job that is short, and shows every rule of hexapawn.
pub const SEED: &str = "1";
pub const GAMES: &str = "5";

pub fn variable(name: &str) -> PathBuf {
    std::env::var_os(name).unwrap_or_else(|| panic!("{name} is not set: see docs/ros.md")).into()
}

pub fn installed(path: &str) -> PathBuf {
    variable("KIBITZ_ROS_PREFIX").join(path)
}

pub fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn signal(name: &str, process: u32) {
    stdout(
        Command::new("sh")
            .args(["-c", "kill -s $0 $1", name, &process.to_string()])
            .output()
            .unwrap(),
    );
}

/// The folder of that job on zenoh.
pub fn demo() -> TempDir {
    let (out, mut demo) = (tempfile::tempdir().unwrap(), Command::new(installed("bin/kibitz")));
    demo.args(["demo", "--seed", SEED, "--games", GAMES, "--out"]).arg(out.path());
    assert!(stdout(demo.output().unwrap()).contains("match the true ones"));
    out
}

pub fn assert_same_games_and_rules(one: &Path, other: &Path) {
    for name in ["games.jsonl", "rules.pl"] {
        let [one, other] = [one, other].map(|out| fs::read_to_string(out.join(name)).unwrap());
        assert_eq!(one, other, "{name}");
    }
}
