//! The installed nodes on ROS 2.

use std::fs;
use std::process::Command;
use std::time::Duration;

use kibitz_board::Game;
use kibitz_bus::{Inbox, bag, topics};
use kibitz_play::is_legal;
use kibitz_records::log;
use kibitz_rules::BoardGame;
use kibitz_run::NODES;
use tokio::time::{sleep, timeout};

use crate::nodes::Nodes;
use crate::support::{PATIENCE, assert_same_games_and_rules, demo, installed, stdout, variable};
use crate::{ONE_AT_A_TIME, rviz};

#[tokio::test(flavor = "multi_thread")]
async fn the_main_job_gives_the_games_and_rules_that_it_gives_on_zenoh_through_kills() {
    let _alone = ONE_AT_A_TIME.write().await;
    let (on_zenoh, mut nodes) = (demo(), Nodes::new("job"));
    let bus = nodes.join();
    let mut turns = Inbox::of(&bus, topics::turn()).unwrap();
    NODES.into_iter().chain(["operator"]).for_each(|node| nodes.start(node, &[]));
    timeout(PATIENCE, rviz::sees_everything(&bus)).await.unwrap();
    timeout(PATIENCE, rviz::sees_the_camera_pan(&bus)).await.unwrap();
    for (game, node) in (2..).zip(["arm", "wannabe", "conductor"]) {
        while timeout(PATIENCE, turns.next()).await.unwrap().id.game < game {}
        nodes.kill(node).await;
        nodes.start(node, &[]);
    }
    let said = nodes.wait("operator").await;
    nodes.interrupt().await;
    assert!(said.contains("Games played: 3. Illegal moves: 0."), "{said}");
    assert_same_games_and_rules(on_zenoh.path(), &nodes.out());

    let mut replay = Command::new(installed("bin/kibitz"));
    let english = stdout(replay.arg("replay").arg(nodes.out().join("bag")).output().unwrap());
    assert!(english.starts_with(&fs::read_to_string(nodes.out().join("rules.txt")).unwrap()));
}

#[tokio::test(flavor = "multi_thread")]
async fn an_rclpy_program_hears_the_sensors_drives_the_arm_and_plays_the_antagonists_side() {
    let (_alone, mut nodes) = (ONE_AT_A_TIME.write().await, Nodes::new("outside"));
    let ours = NODES.into_iter().chain(["operator"]).filter(|&node| node != "antagonist");
    ours.for_each(|node| nodes.start(node, &["games:=3"]));
    let mut client = tokio::process::Command::new(variable("KIBITZ_ROS_PYTHON"));
    client.arg(installed("lib/kibitz/antagonist.py")).kill_on_drop(true);
    client.args(["--ros-args", "-r", &format!("__ns:={}", nodes.namespace)]);
    let said = stdout(timeout(PATIENCE, client.output()).await.unwrap().unwrap());
    for part in ["640x480", "'shoulder_pan'", "x = 0.200, z = 0.070"] {
        assert!(said.contains(part), "{said}");
    }
    nodes.wait("operator").await;
    nodes.interrupt().await;

    let truth = BoardGame::new(&kibitz_games::find("hexapawn").unwrap().rules()).unwrap();
    let games = log::read(&fs::read_to_string(nodes.out().join("games.jsonl")).unwrap()).unwrap();
    assert_eq!(games.len(), 3);
    for game in games {
        let (states, mut before) = (game.states(&truth), None);
        assert!(states.iter().all(|now| is_legal(&truth, before.replace(now), now)));
        assert_eq!(game.outcome, truth.outcome(before.unwrap()));
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn vision_and_a_listening_wannabe_learn_from_a_bag_that_is_played_to_them() {
    let _alone = ONE_AT_A_TIME.write().await;
    let (on_zenoh, mut nodes) = (demo(), Nodes::new("replay"));
    let launch = fs::read_to_string(installed("share/kibitz/launch/replay.launch.xml")).unwrap();
    let named = launch.split_once("--topics").unwrap().1.split_once('"').unwrap().0;
    let is_named = |c: &kibitz_bus::Channel| named.split_whitespace().any(|name| name == c.name);
    let played = Vec::from_iter(topics::all().into_iter().filter(is_named));
    let bus = nodes.join();
    let sinks = Vec::from_iter(played.iter().map(|channel| bus.raw_publisher(channel).unwrap()));
    ["vision", "wannabe"].into_iter().for_each(|node| nodes.start(node, &["replay:=true"]));
    timeout(PATIENCE, bus.wait_for(&["vision", "wannabe"])).await.unwrap().unwrap();

    let mut messages = Vec::new();
    let keep = |m: bag::Stored| {
        messages.push((m.topic, m.time, m.bytes.to_vec()));
        Ok(())
    };
    bag::read(&on_zenoh.path().join("bag"), &played, keep).unwrap();
    let mut last = messages[0].1;
    for (topic, time, bytes) in messages {
        sleep(Duration::from_nanos(time - std::mem::replace(&mut last, time))).await;
        sinks[topic](bytes).unwrap();
    }
    nodes.interrupt().await;
    assert_same_games_and_rules(on_zenoh.path(), &nodes.out());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_node_refuses_to_start_beside_another_of_its_name() {
    let (_alone, mut nodes) = (ONE_AT_A_TIME.write().await, Nodes::new("twins"));
    nodes.start("vision", &[]);
    timeout(PATIENCE, nodes.join().wait_for(&["vision"])).await.unwrap().unwrap();
    let mut twin = tokio::process::Command::new(installed("lib/kibitz/vision"));
    twin.args(["--ros-args", "-r", &format!("__ns:={}", nodes.namespace)]).kill_on_drop(true);
    // It listens only briefly, and on a busy machine DDS may take longer to find the first.
    let refusal = async {
        loop {
            if let Ok(output) = timeout(Duration::from_secs(20), twin.output()).await {
                break output.unwrap().stderr;
            }
        }
    };
    let said = timeout(PATIENCE, refusal).await.unwrap();
    assert!(String::from_utf8_lossy(&said).contains("another vision node is running"));
    nodes.interrupt().await;
}

#[test]
fn a_bad_parameter_or_ros_argument_is_named() {
    for (node, arguments, cause) in [
        ("conductor", ["-p", "games:=many"], "invalid value 'many' for '--games"),
        ("protagonist", ["-p", "seed:=1"], "not provided: --rules"),
        ("arm", ["-p", "table:=none.toml"], "none.toml: No such file"),
        ("vision", ["-r", "a:=:="], "remap rule"),
    ] {
        let mut command = Command::new(installed("lib/kibitz").join(node));
        let output = command.arg("--ros-args").args(arguments).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && said.contains(cause) && !said.contains("panic"),
            "{said}"
        );
    }
}

#[test]
fn urdfdom_reads_every_urdf() {
    let ours =
        fs::read_dir(installed("share/kibitz/urdf")).unwrap().map(|file| file.unwrap().path());
    for urdf in ours.chain(["../../../test/tables/gantry.urdf".into()]) {
        assert!(rviz::links(&fs::read_to_string(urdf).unwrap()).len() > 3);
    }
}
