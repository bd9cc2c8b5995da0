//! The node as a bridge to ros2_control. ROS enforces no policy, and nor does this router.

use std::future::pending;
use std::path::PathBuf;

use kibitz_bus::msg::{ErrorCode, JointTrajectory, Time};
use kibitz_bus::{Enforcement, Inbox, topics};
use kibitz_stand_ins::Bench;

use super::controller::FakeController;
use super::rig::*;

const ARM: &str = "/so101/arm_controller/joint_trajectory";
const GRIPPER: &str = "/so101/gripper_controller/joint_trajectory";
const STATES: &str = "/so101/joint_states";
const NAMES: [&str; 6] =
    ["shoulder_pan", "shoulder_lift", "elbow_flex", "wrist_flex", "wrist_roll", "gripper"];

/// One controller for all the URDF's joints, as they are, which stand in `state`.
async fn plain(state: [f64; 6], more: &str) -> (Rig, FakeController, PathBuf, Bench) {
    let (bench, rig) = (Bench::new(PARK, SIZE), Rig::new(Enforcement::Off).await);
    let joints: [_; 6] = std::array::from_fn(|i| (NAMES[i], ARM, state[i]));
    let controller = FakeController::start(rig.join("referee").await, STATES, &joints);
    let settings =
        format!("[ros2_control]\ntrajectory = '{ARM}'\njoint_states = '{STATES}'\n{more}");
    (rig, controller, bench.robot_file_for(&settings), bench)
}

#[tokio::test(flavor = "multi_thread")]
async fn the_stand_in_refuses_what_the_real_controller_does() {
    let (_rig, controller, ..) = plain(PARK, "").await;
    let spoilings: [fn(&mut JointTrajectory); 5] = [
        |command| command.points.clear(),
        |command| drop(command.joint_names.pop()),
        |command| command.header.stamp.sec = 1,
        |command| command.points.reverse(),
        |_| {},
    ];
    let mut cell = controller.cell();
    for spoil in spoilings {
        let mut command = command(&PARK, &turned(1.0));
        command.header.stamp = Time::default();
        spoil(&mut command);
        cell.hear(ARM, &command);
    }
    assert_eq!(cell.refusals, ["empty", "not all joints", "ends in the past", "times do not rise"]);
    assert_eq!(cell.taken.len(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_arm_node_moves_two_controllers_with_other_names_and_zeros_and_unruly_states() {
    let (bench, rig) = (Bench::new(PARK, SIZE), Rig::new(Enforcement::Off).await);
    let joints = [
        ("base_joint", ARM, -0.2),
        ("shoulder_lift", ARM, -0.9),
        ("elbow_joint", ARM, -0.3),
        ("wrist_flex", ARM, 0.6),
        ("wrist_roll", ARM, 0.0),
        ("jaw_joint", GRIPPER, 0.0),
    ];
    let controller = FakeController::start(rig.join("referee").await, STATES, &joints);
    // Only ROS has actions.
    let example = include_str!("../../../../config/robots/ros2_control.toml")
        .replace("\naction", "\n# action")
        .replace("\ngripper_action", "\n# gripper_action")
        .replace("# trajectory", "trajectory")
        .replace("# gripper_trajectory", "gripper_trajectory");
    let file =
        bench.robot_file_for(&format!("{}{BRISK}", example.split("[camera]").next().unwrap()));
    let mut states = Inbox::of(&rig.operator, topics::joint_states()).unwrap();
    let test = async {
        controller.cell().is_unruly = true;
        let goal = [0.5, -0.9, -0.2, 0.6, 0.0, 0.4];
        assert_eq!(rig.go_to(&goal).await.val, ErrorCode::SUCCESS);
        until(|| is_near(&controller.positions(), &[-0.5, -0.9, 0.1, 0.6, 0.0, 0.4])).await;
        loop {
            let state = states.next().await;
            assert!(state.name == NAMES && (state.position[1] + 0.9).abs() < 1e-6, "{state:?}");
            if is_near(&state.position, &goal) {
                break;
            }
        }
    };
    rig.drive(&file, rig.with_arm_node(test)).await.unwrap();
    assert!(is_near(&controller.positions(), &[0.0, -0.9, -0.3, 0.6, 0.0, 0.4]));
    assert_eq!(controller.cell().refusals, [""; 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_first_move_is_slow_and_a_stop_halts_the_controller() {
    let (rig, controller, file, _bench) = plain(PARK, "").await;
    let test = async {
        rig.stop_on_the_way(|| controller.pan_that_loses_a_halt()).await;
        let planned = arm().plan(&PARK, &turned(1.9)).unwrap().duration();
        assert!(controller.cell().taken.iter().any(|taken| (taken / planned - 4.0).abs() < 0.1));
    };
    rig.drive(&file, rig.with_arm_node(test)).await.unwrap();
    assert!(is_near(&controller.positions(), &PARK));
    assert_eq!(controller.cell().refusals, [""; 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stop_halts_a_controller_that_the_arm_node_commands_directly() {
    let (rig, own) = (Rig::new(Enforcement::Off).await, "/arm_controller/joint_trajectory");
    let joints: [_; 6] = std::array::from_fn(|i| (NAMES[i], own, PARK[i]));
    let controller = FakeController::start(rig.join("table").await, "/joint_states", &joints);
    let test = async {
        while rig
            .operator
            .call(topics::compute_fk(), &Default::default())
            .await
            .unwrap()
            .error_code
            .val
            != ErrorCode::SUCCESS
        {}
        rig.stop_on_the_way(|| controller.pan_that_loses_a_halt()).await;
    };
    rig.with_arm_node(test).await;
    assert_eq!(controller.cell().refusals, [""; 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_controller_that_silently_refuses_is_found_out() {
    let (rig, controller, file, _bench) = plain(turned(0.5), BRISK).await;
    controller.cell().is_inactive = true;
    let said = rig.drive(&file, pending()).await.unwrap_err().to_string();
    assert!(
        said.starts_with("shoulder_pan: it stays at 0.50") && said.contains("active"),
        "{said}"
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_joint_that_the_states_lack_is_named_and_nothing_is_sent() {
    let (rig, controller, file, _bench) = plain(PARK, "[joints]\ngripper.name = 'jaw'").await;
    let said = rig.drive(&file, pending()).await.unwrap_err().to_string();
    assert!(said.starts_with("/so101/joint_states: no position comes for jaw;"), "{said}");
    assert!(controller.cell().taken.is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn states_that_stop_end_the_node_without_a_blind_move() {
    let (rig, controller, file, _bench) = plain(PARK, BRISK).await;
    let test = async {
        assert_eq!(rig.go_to(&turned(0.3)).await.val, ErrorCode::SUCCESS);
        controller.cell().is_mute = true;
        pending().await
    };
    let said = rig.drive(&file, rig.with_arm_node(test)).await.unwrap_err().to_string();
    assert!(said.contains("could not park") && said.contains("broadcaster"), "{said}");
    assert!(is_near(&controller.positions(), &turned(0.3)));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_topic_that_is_kibitzs_own_is_refused() {
    let (bench, rig) = (Bench::new(PARK, SIZE), Rig::new(Enforcement::Off).await);
    let settings = format!("[ros2_control]\ntrajectory = '{ARM}'\njoint_states = 'joint_states'");
    let said =
        rig.drive(&bench.robot_file_for(&settings), pending()).await.unwrap_err().to_string();
    assert!(said.starts_with("/joint_states: kibitz has a topic of this name itself"), "{said}");
}
