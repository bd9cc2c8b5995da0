//! The Gomoku table's hardware: an arm behind ros2_control, a pump, and a camera for the guard.

use std::future::pending;
use std::path::PathBuf;
use std::time::Duration;

use kibitz_bus::msg::Heartbeat;
use kibitz_bus::{Enforcement, Inbox, topics};
use kibitz_motion::Arm;
use kibitz_nodes::convert::motion::trajectory_message;
use kibitz_stand_ins::Bench;
use kibitz_stand_ins::arduino::Arduino;
use kibitz_stand_ins::webcam::FakeWebcam;
use kibitz_table::Table;
use tokio::time::sleep;

use super::controller::FakeController;
use super::rig::*;

const ARM: &str = "/robot/arm_controller/joint_trajectory";
const NAMES: [&str; 6] = ["joint_1", "joint_2", "joint_3", "joint_4", "joint_5", "joint_6"];
const PUMP: u8 = 7;

/// The hardware, and the robot's file for it.
struct Cell {
    table: Table,
    arm: Arm,
    rig: Rig,
    controller: FakeController,
    arduino: Arduino,
    file: PathBuf,
    _cameras: (FakeWebcam, Bench),
}

impl Cell {
    async fn new() -> Self {
        let mut table = Table { person: true, ..Table::built_in("gomoku").unwrap() };
        [table.camera.width, table.camera.height] = SIZE;
        let arm = Arm::new(&table).unwrap();
        let (bench, rig) = (Bench::new(PARK, SIZE), Rig::new(Enforcement::Off).await);
        let joints: [_; 6] = std::array::from_fn(|i| (NAMES[i], ARM, arm.park()[i]));
        let controller =
            FakeController::start(rig.join("referee").await, "/robot/joint_states", &joints);
        let arduino = Arduino::new([2, 5], Duration::ZERO);
        let wide = FakeWebcam::new(bench.folder.path(), "video2", [320, 240]);
        let example = include_str!("../../../../config/robots/ra605.toml");
        let settings = example.split("[camera]").next().unwrap();
        let settings = settings.replace("/dev/ttyACM0", arduino.port.to_str().unwrap());
        let guard = format!("[guard_camera]\nlatency = 0.05\n{}", wide.settings());
        let file = bench.robot_file_for(&format!("{settings}{guard}{BRISK}"));
        Self { table, arm, rig, controller, arduino, file, _cameras: (wide, bench) }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_guard_gets_frames_and_every_exit_stops_the_pump_without_a_move() {
    for fails in [false, true] {
        let Cell { table, arm, rig, controller, arduino, file, .. } = &Cell::new().await;
        let mut holding = arm.with_gripper(arm.park(), 1.0);
        holding[0] += 0.1;
        let mut frames = Inbox::of(&rig.operator, topics::guard_frame()).unwrap();
        let commands = rig.operator.publisher(topics::arm_command()).unwrap();
        let test = async {
            let (one, next) = (frames.next().await, frames.next().await);
            assert!((one.width, one.height) == (320, 240) && one.header.stamp != next.header.stamp);
            let motion = arm.plan(arm.park(), &holding).unwrap();
            commands.send(&trajectory_message(arm.names(), &motion, 1.0)).unwrap();
            until(|| arduino.pins().outputs[&PUMP] && is_near(&controller.positions(), &holding))
                .await;
            if fails {
                controller.cell().is_mute = true;
                pending().await
            }
        };
        assert_eq!(rig.drive_at(table, file, test).await.is_err(), fails);
        arduino.await_high(&[], || {});
        assert!(is_near(&controller.positions(), &holding));
        assert_eq!(controller.cell().refusals, [""; 0]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn when_the_arm_node_dies_the_arm_halts_and_the_pump_stops() {
    let Cell { table, arm, rig, controller, arduino, file, .. } = &Cell::new().await;
    let mut far = arm.with_gripper(arm.park(), 1.0);
    far[0] += 1.0;
    let mut command = trajectory_message(arm.names(), &arm.plan(arm.park(), &far).unwrap(), 1.0);
    command.points.drain(1..command.points.len() - 1);
    command.points[1].time_from_start.sec = 20;
    let commands = rig.operator.publisher(topics::arm_command()).unwrap();
    let heartbeats = rig.operator.publisher(topics::heartbeat("arm")).unwrap();
    let pan = || controller.positions()[0] - arm.park()[0];
    let test = async {
        commands.send(&command).unwrap();
        while pan() < 0.05 || !arduino.pins().outputs[&PUMP] {
            heartbeats.send(&Heartbeat::default()).unwrap();
            sleep(Duration::from_millis(50)).await;
        }
        until(|| !arduino.pins().outputs[&PUMP]).await;
        sleep(Duration::from_millis(700)).await;
        let halted = pan();
        sleep(Duration::from_secs(1)).await;
        assert!(halted < 0.9 && (pan() - halted).abs() < 0.01, "{halted}, {}", pan());
    };
    rig.drive_at(table, file, test).await.unwrap();
}
