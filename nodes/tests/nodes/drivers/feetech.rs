//! The node with Feetech servos, under the policy.

use std::future::pending;
use std::time::Duration;

use kibitz_bus::msg::{ErrorCode, JointTrajectory};
use kibitz_bus::{Enforcement, Inbox, topics};
use kibitz_nodes::convert::seconds;
use kibitz_stand_ins::Bench;
use kibitz_stand_ins::servo_bus::{Noise, SHUT};
use kibitz_stand_ins::webcam::Mood;

use super::rig::*;

#[tokio::test(flavor = "multi_thread")]
async fn the_arm_node_tells_a_piece_from_a_miss_on_a_noisy_line_and_the_arm_parks_at_the_end() {
    let (bench, rig) = (Bench::new(PARK, SIZE), Rig::new(Enforcement::On).await);
    bench.servos.wire().noise = [vec![None; 30], vec![Some(Noise::FlippedBit)]].concat();
    let piece = arm().gripper_for(table().pieces.width).unwrap();
    let test = async {
        let missed = rig.grasp(topics::pick()).await;
        assert_eq!(missed.message, "the fingers closed on nothing");

        let put_a_piece_there = async {
            until(|| bench.servos.state()[5] > piece + 0.02).await;
            bench.servos.wire().servos[5].stops[0] = piece;
        };
        let (picked, ()) = tokio::join!(rig.grasp(topics::pick()), put_a_piece_there);
        assert_eq!(picked.val, ErrorCode::SUCCESS, "{picked:?}");
        assert!(bench.servos.wire().servos[5].push > 0.0);
    };
    rig.drive(&bench.robot_file(BRISK), rig.with_arm_node(test)).await.unwrap();
    assert!(is_near(&bench.servos.state()[..5], &PARK) && bench.servos.state()[5] > SHUT);
    assert!(bench.servos.wire().servos[1].has_torque());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_slow_first_move_succeeds_and_a_stop_halts_the_next() {
    let (bench, rig) = (Bench::new(PARK, SIZE), Rig::new(Enforcement::On).await);
    let test = async {
        assert_eq!(rig.go_to(&turned(-0.2)).await.val, ErrorCode::SUCCESS);
        assert!((bench.servos.state()[0] + 0.2).abs() < 0.035);
        rig.stop_on_the_way(|| bench.servos.state()[0]).await;
    };
    rig.drive(&bench.robot_file(""), rig.with_arm_node(test)).await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn states_begin_at_the_park_and_repeated_or_malformed_commands_do_no_harm() {
    let (bench, rig) = (Bench::new(turned(-0.5), SIZE), Rig::new(Enforcement::On).await);
    let mut states = Inbox::of(&rig.operator, topics::joint_states()).unwrap();
    let arm_node = rig.join("arm").await;
    let (commands, good) =
        (arm_node.publisher(topics::arm_command()).unwrap(), command(&PARK, &turned(0.8)));
    let test = async {
        let first = states.next().await;
        assert!(first.name == arm().names() && is_near(&first.position, &PARK), "{first:?}");
        assert!((seconds(first.header.stamp) - kibitz_bus::now() as f64 * 1e-9).abs() < 60.0);

        let spoilings: [fn(&mut JointTrajectory); 4] = [
            |command| command.points.clear(),
            |command| command.points[1].positions[1] = f64::NAN,
            |command| command.points[1].positions[1] = 3.0,
            |command| command.joint_names[1] = "knee".into(),
        ];
        for spoil in spoilings {
            let mut bad = command(&PARK, &turned(-1.0));
            spoil(&mut bad);
            commands.send(&bad).unwrap();
        }
        tokio::time::sleep(Duration::from_millis(300)).await;
        assert!(is_near(&bench.servos.state(), &PARK));

        bench.servos.wire().history.clear();
        while !is_near(&bench.servos.state(), &turned(0.8)) {
            commands.send(&good).unwrap();
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        assert!(bench.servos.wire().history.is_sorted_by(|(_, a), (_, b)| a[0] < b[0] + 0.005));
    };
    rig.drive(&bench.robot_file(BRISK), test).await.unwrap();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_hot_servo_ends_the_node_with_the_arm_parked() {
    let (bench, rig) = (Bench::new(PARK, SIZE), Rig::new(Enforcement::On).await);
    let test = async {
        assert_eq!(rig.go_to(&turned(0.4)).await.val, ErrorCode::SUCCESS);
        bench.servos.wire().servos[1].heat = 67.0;
        pending().await
    };
    let error = rig.drive(&bench.robot_file(BRISK), rig.with_arm_node(test)).await.unwrap_err();
    assert!(error.to_string().starts_with("servo 2 (shoulder_lift): it is at 67 °C"), "{error}");
    assert!(is_near(&bench.servos.state(), &PARK));
}

#[tokio::test(flavor = "multi_thread")]
async fn without_a_camera_or_a_servo_the_arm_is_not_switched_on() {
    let (bench, rig) = (Bench::new(turned(0.5), SIZE), Rig::new(Enforcement::On).await);
    bench.webcam.set(Mood::Busy);
    let error = rig.drive(&bench.robot_file(""), pending()).await.unwrap_err();
    assert!(error.to_string().contains("video0: another program is using it"), "{error}");

    bench.webcam.set(Mood::Live);
    bench.servos.wire().servos[5].is_plugged_in = false;
    let error = rig.drive(&bench.robot_file(""), pending()).await.unwrap_err();
    assert!(error.to_string().starts_with("servo 6 (gripper): it does not answer"), "{error}");
    assert_eq!(bench.servos.wire().writes, 0);
}
