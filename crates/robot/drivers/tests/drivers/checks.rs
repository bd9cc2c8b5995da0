//! What the doctor finds.

use std::fs;

use kibitz_drivers::check::{self, Finding};
use kibitz_drivers::{Drive, Robot};
use kibitz_stand_ins::Bench;
use kibitz_stand_ins::servo::{MODE, MODEL, PHASE, STATUS, Servo, VOLTAGE};

use crate::support::*;

/// The one finding that is not good, in full.
fn complaint(robot: &Robot) -> String {
    let bad = Vec::from_iter(check::arm(robot, &arm()).into_iter().filter(|f| !f.is_ok()));
    let [Finding { subject, found, mend: Some(mend) }] = &bad[..] else { panic!("{bad:#?}") };
    format!("{subject}: {found}; {mend}")
}

#[test]
fn a_sound_arm_passes_and_nothing_is_written_to_it() {
    let bench = Bench::new(PARK, SIZE);
    let findings = check::arm(&robot(&bench, ""), &arm());
    assert!(findings.len() == 8 && findings.iter().all(Finding::is_ok), "{findings:#?}");
    assert_eq!(findings[3].subject, "servo 2 (shoulder_lift)");
    assert!(findings[3].found.starts_with("STS3215, 7.4 V, 31 °C, at -0.90"), "{findings:#?}");
    assert_eq!(bench.servos.wire().writes, 0);
}

#[test]
fn each_fault_of_a_servo_is_named_with_its_mend_and_keeps_the_arm_off() {
    type Tampering = fn(&mut Servo);
    let faults: [(Tampering, &str, &str); 9] = [
        (|servo| servo.is_plugged_in = false, "does not answer", "cable"),
        (|servo| servo.set_word(MODEL, 1284), "model number is 1284", "STS3215"),
        (|servo| servo.memory[MODE] = 1, "mode 1", "lerobot-calibrate"),
        (|servo| servo.calibrate(0.1), "the calibration file has the offset -1897", "press Enter"),
        (|servo| servo.memory[VOLTAGE] = 121, "12.1 V, and takes 4.0 to 8.0 V", "power supply"),
        (|servo| servo.heat = 68.0, "68 °C", "cool"),
        (|servo| servo.memory[STATUS] = 32, "an overload", "moves freely"),
        (|servo| servo.memory[PHASE] |= 16, "counts on past the encoder's seam", "LeRobot"),
        (|servo| servo.angle = 2.5, "outside its range", "lerobot-calibrate"),
    ];
    for (tamper, problem, mend) in faults {
        let bench = Bench::new(PARK, SIZE);
        tamper(&mut bench.servos.wire().servos[1]);
        let said = complaint(&robot(&bench, ""));
        assert!(said.starts_with("servo 2 (shoulder_lift): "), "{said}");
        assert!(said.contains(problem) && said.contains(mend), "{said}");
        assert_eq!(pilot(&bench, "").err().unwrap().to_string(), said);
        assert_eq!(bench.servos.wire().writes, 0);
    }
}

#[test]
fn a_port_that_is_missing_busy_or_no_port_and_an_arm_without_power_are_told_apart() {
    let bench = Bench::new(PARK, SIZE);
    for (port, problem) in [("ttyACM0", "no such port"), ("my_arm.json", "not open as a serial")] {
        let mut robot = robot(&bench, "");
        let Drive::Feetech(config) = &mut robot.drive else { panic!("it has servos") };
        config.port = bench.folder.path().join(port);
        assert!(complaint(&robot).contains(problem), "{}", complaint(&robot));
    }
    let driver = pilot(&bench, "").unwrap();
    assert!(complaint(&robot(&bench, "")).contains("another program is using it"));
    drop(driver);

    let bench = Bench::new(PARK, SIZE);
    bench.servos.wire().servos.iter_mut().for_each(|servo| servo.is_plugged_in = false);
    assert!(complaint(&robot(&bench, "")).contains("plug in the arm's power supply"));
}

#[test]
fn a_calibration_file_is_read_with_a_bom_and_refused_with_its_cause() {
    let bench = Bench::new(PARK, SIZE);
    let good = bench.servos.lerobot_file();
    fs::write(bench.calibration(), format!("\u{feff}{}", good.replace('\n', "\r\n"))).unwrap();
    assert!(check::arm(&robot(&bench, ""), &arm()).iter().all(Finding::is_ok));

    let spoiled = [
        (good[..good.len() / 2].to_owned(), "at line"),
        (r#"{"homing_offset": [1, 2], "motor_names": []}"#.to_owned(), "lerobot-calibrate"),
        (good.replace("elbow_flex", "elbow"), "it has no joint \"elbow_flex\""),
        (good.replace("\"id\": 2", "\"id\": 1"), "shoulder_lift has another joint's id"),
        (good.replace("\"id\": 2", "\"id\": 254"), "no servo can have"),
        (good.replace("4095", "-2147483648"), "no servo can have"),
        (good.replace("4095", "2500"), "wrist_roll was not moved through all of its travel"),
    ];
    for (text, problem) in spoiled {
        fs::write(bench.calibration(), text).unwrap();
        let said = complaint(&robot(&bench, ""));
        assert!(said.contains("my_arm.json: ") && said.contains(problem), "{said}");
    }
    fs::remove_file(bench.calibration()).unwrap();
    assert!(complaint(&robot(&bench, "")).contains("No such file"));
}

#[test]
fn settings_that_do_not_fit_the_urdf_are_refused() {
    let bench = Bench::new(PARK, SIZE);
    let settings = [
        ("[joints]\nknee.offset = 0.1", "the URDF has no joint \"knee\""),
        ("[joints]\ngripper.name = 'wrist_roll'", "two joints have the name"),
        ("[joints]\ngripper.offset = -1", "it reads -1.00, outside the URDF's range"),
        ("rest = [0, 0]", "must be 5 positions"),
        ("rest = [0, -99, 90, 70, 0]", "in radians"),
    ];
    for (setting, problem) in settings {
        let said = complaint(&robot(&bench, setting));
        assert!(said.contains(problem), "{said}");
    }
}
