//! ROS 2 as a lab has it: ros2_control's actions, a MoveIt client, and the package's manifest.

use std::fs;
use std::process::Command;

use crate::ONE_AT_A_TIME;
use crate::nodes::Nodes;
use crate::support::{installed, stdout, variable};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../..");

fn python() -> Command {
    let mut python = Command::new(variable("KIBITZ_ROS_PYTHON"));
    python.current_dir(ROOT).arg("-B");
    python
}

/// What the stand-in controllers were asked while the rig's arm was moved and stopped twice.
fn stops(driver: &str) -> String {
    let _alone = ONE_AT_A_TIME.blocking_write();
    let mut stops = python();
    stops.args(["-m", "rig.stops", "--stops=2", "--gain=stiff", "--driver", driver]);
    stdout(stops.arg(installed("lib/kibitz")).arg(variable("KIBITZ_PYTHON")).output().unwrap())
}

#[test]
fn an_arm_is_driven_by_actions_and_a_stop_cancels_its_goal() {
    let said = stops("action");
    for part in [
        "\nFollowJointTrajectory",
        "GripperCommand 1.20",
        "cancel FollowJointTrajectory",
        "2 stops",
    ] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn an_arm_is_driven_and_stopped_by_a_remapped_topic() {
    let said = stops("topic");
    assert!(said.contains("2 stops") && !said.contains("FollowJointTrajectory"), "{said}");
}

#[tokio::test(flavor = "multi_thread")]
async fn an_rclpy_client_gets_kinematics_and_plans_under_moveits_own_types() {
    let (_alone, mut nodes) = (ONE_AT_A_TIME.write().await, Nodes::new("moveit"));
    ["table", "arm"].into_iter().for_each(|node| nodes.start(node, &[]));
    let output = python().args(["test/ros/moveit_client.py", &nodes.namespace]).output();
    assert_eq!(stdout(output.unwrap()), "all is as MoveIt has it\n");
    nodes.interrupt().await;
}

#[test]
fn a_launch_says_why_it_is_not_secured() {
    for (arguments, why) in [
        // The tests' Fast DDS is built without security.
        ("--namespace=lab", "does not enforce"),
        ("--secure=False", "secure:=false"),
        ("--antagonist=false", "your own antagonist"),
        ("--simulate=false", "your own drivers"),
    ] {
        let output =
            Command::new(installed("lib/kibitz/keystore")).arg(arguments).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(said.starts_with("NOT SECURED") && said.contains(why), "{said}");
        assert_eq!(stdout(output), "");
    }
}

#[test]
fn the_package_depends_on_every_interface_that_is_built_but_moveits() {
    let read = |path: &str| fs::read_to_string(format!("{ROOT}/{path}")).unwrap();
    let (settings, manifest) = (read(".cargo/config.toml"), read("launch/package.xml"));
    let optional = ["moveit_msgs", "object_recognition_msgs", "octomap_msgs"];
    let built = settings.split('"').nth(1).unwrap().split(';');
    for package in built.filter(|package| !optional.contains(package)) {
        assert!(manifest.contains(&format!("<depend>{package}</depend>")), "{package}");
    }
}
