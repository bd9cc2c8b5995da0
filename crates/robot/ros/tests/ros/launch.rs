//! The main job under the real `ros2 launch`, whose `ros2` command is in `KIBITZ_ROS2`.

use std::process::Stdio;

use kibitz_run::NODES;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;
use tokio::time::timeout;

use crate::support::{
    GAMES, PATIENCE, SEED, assert_same_games_and_rules, demo, installed, signal, variable,
};

#[tokio::test]
#[ignore = "it needs the real `ros2 launch`"]
async fn it_runs_the_main_job_restarts_every_node_but_the_table_and_ends_cleanly() {
    let (on_zenoh, scratch) = (demo(), tempfile::tempdir().unwrap());
    let prefixes = std::env::join_paths(
        std::env::split_paths(&variable("AMENT_PREFIX_PATH")).chain([installed("")]),
    );
    let mut launch = Command::new(variable("KIBITZ_ROS2"));
    launch.args([
        "launch",
        "kibitz",
        "demo.launch.xml",
        "namespace:=lab",
        "watch_on:=false",
        "out:=my run",
    ]);
    launch.args([format!("seed:={SEED}"), format!("games:={GAMES}")]).current_dir(&scratch);
    launch.env("AMENT_PREFIX_PATH", prefixes.unwrap()).env("PYTHONUNBUFFERED", "1");
    let mut launch = launch.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();

    let (mut lines, mut said) =
        (BufReader::new(launch.stdout.take().unwrap()).lines(), String::new());
    let mut victims = NODES.into_iter().filter(|&node| node != "table");
    while let Some(line) = timeout(PATIENCE, lines.next_line()).await.unwrap().unwrap() {
        println!("{line}");
        said += &format!("{line}\n");
        if (line.contains("turn  1") || line.contains("turn  3"))
            && !line.contains("wins")
            && let Some(node) = victims.next()
        {
            let start = said.lines().find(|line| line.contains(&format!("[{node}-"))).unwrap();
            signal(
                "KILL",
                start.rsplit('[').next().unwrap().trim_end_matches(']').parse().unwrap(),
            );
        }
    }
    assert!(launch.wait().await.unwrap().success());
    let counts =
        ["process has died", "process has finished cleanly"].map(|end| said.matches(end).count());
    assert_eq!(counts, [NODES.len() - 1, NODES.len() + 1]);
    assert_same_games_and_rules(on_zenoh.path(), &scratch.path().join("my run"));
}
