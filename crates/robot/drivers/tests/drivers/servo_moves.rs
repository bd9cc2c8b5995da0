//! How an arm of sound servos wakes, moves, grips, halts and parks.

use std::cell::RefCell;

use kibitz_drivers::{Fault, FirstMoves, Motors, Pilot};
use kibitz_motion::{Trajectory, Waypoint};
use kibitz_stand_ins::Bench;
use kibitz_stand_ins::servo::{SPEED, TORQUE_LIMIT};
use kibitz_stand_ins::servo_bus::ServoBus;

use crate::support::*;

/// As an SO-101 lies when it is switched off: past a limit, with its hand on the table.
const FOLDED: [f64; 6] = [0.0, -1.8, 1.65, 1.2, 0.0, 0.0];
/// The hand points down among the pieces.
const LOW: [f64; 6] = [0.4, 0.08, 0.32, 1.17, 0.0, 0.0];

fn hand(state: &[f64]) -> [f64; 3] {
    arm().tool_pose(state).translation.vector.into()
}

#[test]
fn the_stand_in_answers_feetechs_own_examples() {
    let bus = ServoBus::so101(PARK);
    let mut wire = bus.wire();
    assert_eq!(wire.answer(&[0xFF, 0xFF, 1, 2, 1, 0xFB]), [0xFF, 0xFF, 1, 2, 0, 0xFC]);
    wire.servos[0].angle = (1304.0 - 2047.0) / kibitz_stand_ins::servo::STEPS_PER_RADIAN;
    let position = wire.answer(&[0xFF, 0xFF, 1, 4, 2, 0x38, 2, 0xBE]);
    assert_eq!(position, [0xFF, 0xFF, 1, 4, 0, 0x18, 5, 0xDD]);
    wire.answer(&[0xFF, 0xFF, 1, 9, 3, 0x2A, 0, 8, 0, 0, 0xE8, 3, 0xD5]);
    assert_eq!(wire.servos[0].word(SPEED), 1000);
}

#[test]
fn switching_on_moves_nothing_and_the_state_is_in_the_urdfs_radians() {
    let state = [0.7, -0.4, 0.3, -1.1, 2.0, 0.9];
    let bench = Bench::new(state, SIZE);
    let mut pilot = pilot(&bench, "").unwrap();
    wait(&mut pilot, 10);
    assert!(distance(pilot.state(), &state) < CLOSE, "{:?}", pilot.state());
    let wire = bench.servos.wire();
    assert!(wire.servos.iter().all(|servo| servo.has_torque()));
    assert!(wire.history.iter().all(|(_, then)| distance(then, &state) < CLOSE));
}

#[test]
fn a_folded_arm_rises_to_its_park_and_lies_down_again_before_it_lets_go() {
    let bench = Bench::new(FOLDED, SIZE);
    let mut pilot = pilot(&bench, &format!("rest = {:?}\n{BRISK}", &FOLDED[..5])).unwrap();
    assert_eq!(pilot.wake(|| true), Ok(true));
    assert!(distance(&bench.servos.state(), &PARK) < 0.02);
    let lowest = bench.servos.wire().history.iter().map(|(_, at)| hand(at)[2]).fold(1.0, f64::min);
    assert!(lowest > hand(&FOLDED)[2] - 0.002, "{lowest}");

    pilot.park().unwrap();
    assert!(distance(&bench.servos.state(), &FOLDED) < 0.02);
    assert!(bench.servos.wire().servos.iter().all(|servo| !servo.has_torque()));
}

#[test]
fn parking_rises_straight_up_first_and_leaves_the_arm_held_but_the_gripper_off() {
    let (bench, [x, y, z]) = (Bench::new(LOW, SIZE), hand(&LOW));
    assert!((0.0..0.025).contains(&z), "{z}");
    pilot(&bench, "[first_moves]\nspeed = 0.5").unwrap().park().unwrap();
    let wire = bench.servos.wire();
    let among_the_pieces = wire.history.iter().map(|(_, at)| hand(at)).filter(|at| at[2] < 0.04);
    let dragged = among_the_pieces.map(|at| (at[0] - x).hypot(at[1] - y)).fold(0.0, f64::max);
    assert!(dragged < 0.003, "{dragged}");
    assert!(distance(&wire.state(), &PARK) < 0.02);
    let torques = Vec::from_iter(wire.servos.iter().map(|servo| servo.has_torque()));
    assert_eq!(torques, [true, true, true, true, true, false]);
}

#[test]
fn a_curled_arm_uncurls_above_the_table_or_stays_where_it_is() {
    // With its wrist at the limit, the hand cannot rise in a straight line.
    let curled = [0.0, -1.53, 1.49, 1.65, 0.0, 0.0];
    let bench = Bench::new(curled, SIZE);
    assert_eq!(pilot(&bench, BRISK).unwrap().wake(|| true), Ok(true));
    let lowest = bench.servos.wire().history.iter().map(|(_, at)| hand(at)[2]).fold(1.0, f64::min);
    assert!(lowest > hand(&curled)[2] - 0.002, "{lowest}");

    let hopeless = [0.0, 1.55, 0.89, 0.79, 0.0, 0.0];
    let bench = Bench::new(hopeless, SIZE);
    let fault = pilot(&bench, BRISK).unwrap().wake(|| true).unwrap_err();
    assert!(fault.problem.contains("no way to its park"), "{fault}");
    assert!(distance(&bench.servos.state(), &hopeless) < CLOSE);
}

#[test]
fn waking_halts_and_holds_when_it_is_no_longer_wanted() {
    let bench = Bench::new(with(0, 1.5), SIZE);
    let mut pilot = pilot(&bench, "").unwrap();
    assert_eq!(pilot.wake(|| bench.servos.state()[0] > 1.4), Ok(false));
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert!((1.2..1.45).contains(&bench.servos.state()[0]));
    assert!(bench.servos.wire().servos[0].has_torque());
}

/// Motors that stay at the park, and note how long each trajectory is.
struct Timekeeper<'a>(&'a RefCell<Vec<f64>>);

impl Motors for Timekeeper<'_> {
    fn sense(&mut self) -> Result<Option<Vec<f64>>, Fault> {
        Ok(Some(PARK.to_vec()))
    }

    fn follow(&mut self, trajectory: &Trajectory) -> Result<(), Fault> {
        self.0.borrow_mut().push((trajectory.duration() * 10.0).round() / 10.0);
        Ok(())
    }

    fn progress(&self) -> f64 {
        0.0
    }

    fn mend_for_a_stall(&self) -> &'static str {
        "they never move"
    }
}

#[test]
fn only_the_first_moves_are_slowed_by_ten_seconds_at_most_and_none_beats_the_speed_limit() {
    let (durations, first) = (RefCell::default(), FirstMoves { count: 2, speed: 0.25 });
    let mut pilot = Pilot::new(Timekeeper(&durations), arm(), &table(), first).unwrap();
    let to = |joint, position, time| {
        Trajectory::new(vec![Waypoint { time, state: with(joint, position).to_vec() }]).unwrap()
    };
    let (grip, halt) = (to(5, 0.5, 1.0), Trajectory::hold(&PARK));
    for asked in [to(0, 1.0, 1.0), grip, halt, to(0, 1.0, 30.0), to(0, 1.0, 1.0), to(0, 1.0, 0.01)]
    {
        pilot.command(&asked).unwrap();
    }
    let refusal = pilot.command(&to(2, 3.0, 9.0)).unwrap_err();
    assert!(refusal.problem.contains("elbow_flex at 3.000"), "{refusal}");
    assert_eq!(*durations.borrow(), [4.0, 1.0, 0.0, 40.0, 1.0, 0.5]);
}

#[test]
fn the_servos_really_go_slowly_at_first() {
    let bench = Bench::new(PARK, SIZE);
    let (mut pilot, goal) = (pilot(&bench, "").unwrap(), with(0, 0.5));
    assert!(go(&mut pilot, &PARK, &goal) > 3.5 * plan(&PARK, &goal).duration());
    assert!(distance(&bench.servos.state(), &goal) < CLOSE);
}

#[test]
fn a_halt_stops_the_arm_where_it_is_even_if_it_names_an_older_place() {
    let bench = Bench::new(PARK, SIZE);
    let mut pilot = pilot(&bench, BRISK).unwrap();
    pilot.command(&plan(&PARK, &with(0, 1.9))).unwrap();
    until(&mut pilot, |state| state[0] > 0.4).unwrap();
    let seen = pilot.state()[0];
    pilot.command(&Trajectory::hold(&with(0, 0.1))).unwrap();
    wait(&mut pilot, 30);
    let end = bench.servos.state()[0];
    assert!((seen - CLOSE..seen + 0.25).contains(&end), "{seen}, {end}");
}

#[test]
fn a_gripper_presses_on_a_piece_lightly_and_through_a_halt_and_stays_cool() {
    let (open, piece) = (with(5, 0.4), arm().gripper_for(0.026).unwrap());
    let bench = Bench::new(open, SIZE);
    bench.servos.wire().servos[5].stops[0] = piece;
    let mut pilot = pilot(&bench, "").unwrap();
    pilot.command(&plan(&open, &with(5, -0.1))).unwrap();
    until(&mut pilot, |state| (arm().gap(state) - 0.026).abs() < 0.0005).unwrap();
    wait(&mut pilot, 10);

    let seen = pilot.state().to_vec();
    pilot.command(&Trajectory::hold(&seen)).unwrap();
    wait(&mut pilot, 25);
    let wire = bench.servos.wire();
    assert_eq!((wire.servos[5].push, wire.servos[5].heat), (200.0, 31.0));
    assert_eq!(wire.servos[1].word(TORQUE_LIMIT), 1000);
}

#[test]
fn no_state_is_reported_while_the_fingers_are_still_closing() {
    let (open, closed) = (with(5, 0.25), with(5, 0.1));
    let bench = Bench::new(open, SIZE);
    let mut pilot = pilot(&bench, "").unwrap();
    wait(&mut pilot, 1);
    let start = std::time::Instant::now();
    pilot.command(&plan(&open, &closed)).unwrap();
    wait(&mut pilot, 1);
    // On a machine that is busy enough, a state is due before the fingers can have closed.
    let is_overdue = start.elapsed().as_secs_f64() > 0.55;
    assert!(distance(pilot.state(), &closed) < 2.0 * CLOSE || is_overdue, "{:?}", pilot.state());
}

#[test]
fn a_joint_that_sags_by_twice_the_tolerance_of_a_move_still_arrives_and_stays_through_a_halt() {
    let bench = Bench::new(PARK, SIZE);
    bench.servos.wire().servos[2].sag = 0.065;
    let (mut pilot, goal) = (pilot(&bench, BRISK).unwrap(), with(2, -0.2));
    go(&mut pilot, &PARK, &goal);
    pilot.command(&Trajectory::hold(&goal)).unwrap();
    wait(&mut pilot, 25);
    assert!(distance(&bench.servos.state(), &goal) < CLOSE, "{:?}", bench.servos.state());
}
