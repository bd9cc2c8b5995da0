//! What goes wrong with servos.

use kibitz_stand_ins::Bench;
use kibitz_stand_ins::servo::{POSITION, TORQUE_LIMIT};
use kibitz_stand_ins::servo_bus::Noise;

use crate::support::*;

#[test]
fn lost_and_corrupt_packets_end_nothing_and_are_never_taken_for_a_position() {
    use Noise::*;
    let bench = Bench::new(PARK, SIZE);
    let mishaps = [LostInstruction, LostAnswer, FlippedBit, CutShort, Chatter];
    // No write follows a failed read, so each of these meets a read. The last one meets a write.
    let noise = mishaps.into_iter().flat_map(|mishap| [Some(mishap), None, None]);
    bench.servos.wire().noise = noise.chain([None, Some(LostInstruction), None, None]).collect();
    let (mut pilot, goal) = (pilot(&bench, BRISK).unwrap(), with(0, 1.5));
    pilot.command(&plan(&PARK, &goal)).unwrap();
    until(&mut pilot, |state| {
        assert!(distance(&state[1..], &PARK[1..]) < CLOSE, "{state:?}");
        distance(state, &goal) < CLOSE
    })
    .unwrap();
    assert!(distance(&bench.servos.state(), &goal) < CLOSE);
}

#[test]
fn a_garbled_reading_with_a_sound_checksum_is_not_believed() {
    let bench = Bench::new(PARK, SIZE);
    let mut pilot = pilot(&bench, BRISK).unwrap();
    let start = std::time::Instant::now();
    wait(&mut pilot, 1);
    bench.servos.wire().noise = vec![Some(Noise::Garbled)];
    drop(pilot.tick());
    // On a computer that has stalled, the arm might really have gone that far.
    let has_stalled = start.elapsed().as_secs_f64() > 0.3;
    assert!(has_stalled || distance(pilot.state(), &PARK) < CLOSE, "{:?}", pilot.state());
}

#[test]
fn a_motion_waits_out_a_break_in_the_line_and_does_not_leap() {
    let bench = Bench::new(PARK, SIZE);
    let mut pilot = pilot(&bench, BRISK).unwrap();
    pilot.command(&plan(&PARK, &with(0, 1.9))).unwrap();
    until(&mut pilot, |state| state[0] > 0.2).unwrap();
    bench.servos.wire().noise = vec![Some(Noise::LostAnswer)];
    let start = std::time::Instant::now();
    while start.elapsed().as_secs_f64() < 0.3 {
        assert_eq!(pilot.tick(), Ok(None));
    }
    let paused = bench.servos.state()[0];
    bench.servos.wire().noise = vec![None];
    wait(&mut pilot, 1);
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert!(bench.servos.state()[0] < paused + 0.15 && paused < 0.7, "{paused}");
}

#[test]
fn a_joint_crosses_the_encoders_own_seam_the_short_way() {
    let (from, to) = (with(0, -0.1), with(0, 0.4));
    let bench = Bench::new(from, SIZE);
    let at_the_seam = (4096.0 - bench.servos.wire().servos[0].encoder_at_zero) / 652.0;
    assert!((from[0]..to[0]).contains(&at_the_seam));
    go(&mut pilot(&bench, BRISK).unwrap(), &from, &to);
    let wire = bench.servos.wire();
    assert!(wire.history.is_sorted_by(|(_, a), (_, b)| a[0] <= b[0] + CLOSE));
    assert!(wire.servos[0].word(POSITION) < 2400 && distance(&wire.state(), &to) < CLOSE);
}

#[test]
fn a_calibration_with_the_seam_inside_a_joints_travel_is_refused_before_anything_is_written() {
    let bench = Bench::new(PARK, SIZE);
    let fault = pilot(&bench, "[joints]\nwrist_roll.offset = 0.8").err().unwrap();
    assert!(fault.problem.contains("wrist_roll would cross the encoder's seam"), "{fault}");

    bench.servos.wire().servos[2].calibrate(1.65);
    bench.calibrate();
    let fault = pilot(&bench, "").err().unwrap();
    assert!(fault.problem.contains("elbow_flex has the encoder's seam"), "{fault}");
    assert_eq!(bench.servos.wire().writes, 0);
}

#[test]
fn an_offset_a_drive_mode_and_a_name_put_the_calibrated_joints_on_the_urdfs() {
    let bench = Bench::new(PARK, SIZE);
    {
        let servos = &mut bench.servos.wire().servos;
        servos[4].calibrate(0.2);
        (servos[0].direction, servos[5].direction, servos[3].name) = (-1.0, -1.0, "pitch");
        servos[0].calibrate(0.0);
        servos[5].calibrate(0.8);
    }
    bench.calibrate();
    let joints = format!("{BRISK}\n[joints]\nwrist_flex.name = 'pitch'\n");
    assert!((pilot(&bench, &joints).unwrap().state()[4] + 0.2).abs() < CLOSE);

    let goal = [0.3, -0.9, -0.6, 0.3, 0.3, 0.3];
    go(&mut pilot(&bench, &(joints + "wrist_roll.offset = 0.2")).unwrap(), &PARK, &goal);
    assert!(distance(&bench.servos.state(), &goal) < 2.0 * CLOSE, "{:?}", bench.servos.state());
}

#[test]
fn a_spike_of_heat_is_passed_over_but_a_hot_servo_stops_work_and_still_parks() {
    let bench = Bench::new(with(0, 0.3), SIZE);
    let mut pilot = pilot(&bench, BRISK).unwrap();
    for heat in [150.0, 40.0] {
        bench.servos.wire().servos[5].heat = heat;
        wait(&mut pilot, 3);
    }
    bench.servos.wire().servos[5].heat = 66.0;
    let fault = until(&mut pilot, |_| false).unwrap_err();
    assert!(fault.to_string().starts_with("servo 6 (gripper): it is at 66 °C"), "{fault}");
    pilot.park().unwrap();
    assert!(distance(&bench.servos.state(), &PARK) < 0.02);
    assert!(!bench.servos.wire().servos[5].has_torque());
}

#[test]
fn a_servo_that_restarts_is_caught_where_it_is_with_its_limit_set_again() {
    let bench = Bench::new(with(5, 0.5), SIZE);
    let mut pilot = pilot(&bench, BRISK).unwrap();
    bench.servos.wire().servos[5].restart();
    let fault = until(&mut pilot, |_| false).unwrap_err();
    assert!(fault.to_string().starts_with("servo 6 (gripper): it let go"), "{fault}");
    std::thread::sleep(std::time::Duration::from_millis(100));
    let gripper = &bench.servos.wire().servos[5];
    assert!(gripper.has_torque() && (gripper.angle - 0.5).abs() < CLOSE);
    assert_eq!(gripper.word(TORQUE_LIMIT), 200);
}

#[test]
fn a_servo_that_falls_silent_is_named_and_the_others_go_on_holding() {
    let bench = Bench::new(with(0, 0.5), SIZE);
    let mut pilot = pilot(&bench, "rest = [0, -1.7, 1.6, 1.2, 0]").unwrap();
    bench.servos.wire().servos[2].is_plugged_in = false;
    let fault = until(&mut pilot, |_| false).unwrap_err();
    assert!(fault.to_string().starts_with("servo 3 (elbow_flex): it does not answer"), "{fault}");
    assert_eq!(pilot.park(), Err(fault));
    assert!(bench.servos.wire().servos[..5].iter().all(|servo| servo.has_torque()));
    assert!(distance(&bench.servos.state(), &with(0, 0.5)) < CLOSE);
}

#[test]
fn a_joint_that_meets_an_obstacle_stops_pushing() {
    let bench = Bench::new(PARK, SIZE);
    bench.servos.wire().servos[0].stops[1] = 0.1;
    let mut pilot = pilot(&bench, BRISK).unwrap();
    pilot.command(&plan(&PARK, &with(0, 0.6))).unwrap();
    let fault = until(&mut pilot, |_| false).unwrap_err();
    assert!(fault.to_string().starts_with("shoulder_pan: it stays at 0.10"), "{fault}");
    wait(&mut pilot, 3);
    assert_eq!(bench.servos.wire().servos[0].push, 0.0);
}
