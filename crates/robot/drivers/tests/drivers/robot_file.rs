//! Reading robot.toml.

use std::fs;
use std::path::Path;

use kibitz_drivers::{Drive, FileError, Robot};

use crate::support::{arm, table};

const SO101: &str = include_str!("../../../../../config/robots/so101.toml");
const ROS2_CONTROL: &str = include_str!("../../../../../config/robots/ros2_control.toml");

fn read(folder: &Path, text: &str) -> Result<Robot, FileError> {
    fs::write(folder.join("robot.toml"), text).unwrap();
    Robot::read(&folder.join("robot.toml"))
}

#[test]
fn the_servo_example_reads_as_windows_saves_it_and_with_every_setting_turned_on() {
    let folder = tempfile::tempdir().unwrap();
    let robot = read(folder.path(), &format!("\u{feff}{}", SO101.replace('\n', "\r\n"))).unwrap();
    let Drive::Feetech(plain) = robot.drive else { panic!("it has servos") };
    assert!(plain.calibration.starts_with(std::env::home_dir().unwrap().join(".cache")));
    assert!(plain.port == Path::new("/dev/ttyACM0") && robot.palm_camera.is_none());

    let is_setting = |line: &&str| line.contains(" = ") || line.starts_with('[');
    let lines =
        SO101.lines().map(|line| line.strip_prefix("# ").filter(is_setting).unwrap_or(line));
    let full = read(folder.path(), &Vec::from_iter(lines).join("\n")).unwrap();
    let Drive::Feetech(servos) = &full.drive else { panic!("it has servos") };
    assert_eq!((servos.baud, servos.gripper_torque), (plain.baud, plain.gripper_torque));
    assert_eq!(format!("{:?}", full.first_moves), format!("{:?}", robot.first_moves));
    assert_eq!(full.camera.latency, robot.camera.latency);
    assert_eq!(full.mappings(&arm()).unwrap()[4].to_urdf(0.0), 0.05);
    assert!(servos.rest.is_some() && full.palm_camera.is_some());
}

#[test]
fn the_controller_example_maps_its_joints_both_ways() {
    let robot = read(tempfile::tempdir().unwrap().path(), ROS2_CONTROL).unwrap();
    assert!(
        matches!(&robot.drive, Drive::Ros2Control(c) if c.joint_states == "/so101/joint_states")
    );
    let joints = robot.mappings(&arm()).unwrap();
    assert_eq!((&*joints[0].name, joints[0].to_urdf(0.5)), ("base_joint", -0.5));
    assert_eq!((&*joints[1].name, joints[2].to_robot(0.0)), ("shoulder_lift", 0.3));
}

#[test]
fn paths_start_from_the_files_folder() {
    let folder = tempfile::tempdir().unwrap();
    let text = "[feetech]\nport = 'tty'\ncalibration = 'a/b.json'\n[camera]\ndevice = '-i'\n";
    let robot = read(folder.path(), text).unwrap();
    let Drive::Feetech(servos) = robot.drive else { panic!("it has servos") };
    assert_eq!(servos.calibration, folder.path().join("a/b.json"));
    assert_eq!(robot.camera.device, folder.path().join("-i"));
    assert_eq!(robot.camera.ffmpeg, Path::new("ffmpeg"));
}

#[test]
fn a_mistake_is_named_with_its_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let mistakes = [
        (SO101, "# baud = 1000000", "bawd = 9600", "unknown field `bawd`"),
        (SO101, "# gripper_torque = 0.2", "gripper_torque = 20", "from 0.05 to 0.5"),
        (SO101, "# speed = 0.25", "speed = nan", "speed must be a share"),
        (SO101, "# latency = 0.1", "latency = 100", "latency must be in seconds"),
        (SO101, "# frame_rate = 30", "frame_rate = 0", "nonzero"),
        (SO101, "device = \"/dev/video0\"", "device = 0", "camera.device must be text in quotes"),
        (ROS2_CONTROL, "# gripper_effort = 10.0", "gripper_effort = -1", "from 0 to 100"),
        (
            ROS2_CONTROL,
            "gripper_controller/gripper_cmd",
            "gripper cmd",
            "not the name of a ROS action",
        ),
        (ROS2_CONTROL, "offset = -0.3", "offset = 90", "offset must be in radians"),
        (ROS2_CONTROL, "\"/so101/joint_states\"", "'/*/joints'", "not the name of a ROS topic"),
    ];
    for (text, right, wrong, cause) in mistakes {
        let line = 1 + text.lines().position(|line| line.contains(right)).unwrap();
        let said = read(folder.path(), &text.replace(right, wrong)).unwrap_err().to_string();
        assert!(
            said.contains(&format!("robot.toml: line {line}: ")) && said.contains(cause),
            "{said}"
        );
    }
    let both = format!("{SO101}\n[ros2_control]\ntrajectory = 'a'\njoint_states = 'b'");
    for text in [&both, "[camera]\ndevice = 'video0'"] {
        assert!(matches!(read(folder.path(), text), Err(FileError::NotOneArm(_))));
    }
    for (right, wrong) in [
        ("\naction", "\n# action"),
        ("# trajectory", "trajectory"),
        ("# gripper_traj", "gripper_traj"),
    ] {
        let refusal = read(folder.path(), &ROS2_CONTROL.replace(right, wrong));
        assert!(matches!(refusal, Err(FileError::NotOneController(_))), "{wrong}");
    }
    let said = Robot::read(&folder.path().join("none.toml")).unwrap_err().to_string();
    assert!(said.contains("none.toml: No such file"), "{said}");
}

#[test]
fn a_guard_must_allow_for_how_long_a_hobby_arm_swings_on() {
    let text = format!("{SO101}\n[guard_camera]\ndevice = 'wide'\nlatency = 0.04");
    let (robot, mut table) = (read(tempfile::tempdir().unwrap().path(), &text).unwrap(), table());
    table.person = true;
    assert!(robot.guard_camera(&table).unwrap_err().mend.contains("guard.braking to 0.5"));
    table.guard.as_mut().unwrap().braking = 0.5;
    assert!(robot.guard_camera(&table).unwrap().is_some());
}
