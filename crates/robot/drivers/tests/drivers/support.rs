use std::time::{Duration, Instant};

use kibitz_drivers::{Drive, Fault, Pilot, Robot, Servos};
use kibitz_motion::{Arm, Trajectory};
use kibitz_stand_ins::Bench;
use kibitz_table::Table;

pub const SIZE: [u32; 2] = [64, 48];
pub const PARK: [f64; 6] = [0.0, -0.9, -0.6, 0.6, 0.0, 0.0];
/// Settings under which no test waits for slow moves.
pub const BRISK: &str = "[first_moves]\nspeed = 1.0";
/// Three steps of an encoder.
pub const CLOSE: f64 = 0.005;

pub fn table() -> Table {
    let mut table = Table::built_in("so101-webcam").unwrap();
    table.arm.park = PARK[..5].to_vec();
    table
}

pub fn arm() -> Arm {
    Arm::new(&table()).unwrap()
}

pub fn robot(bench: &Bench, more: &str) -> Robot {
    Robot::read(&bench.robot_file(more)).unwrap()
}

pub fn pilot(bench: &Bench, more: &str) -> Result<Pilot<Servos>, Fault> {
    let robot = robot(bench, more);
    let Drive::Feetech(config) = &robot.drive else { panic!("it has servos") };
    let servos = Servos::open(config, &arm(), &robot.mappings(&arm())?)?;
    Pilot::new(servos, arm(), &table(), robot.first_moves)
}

/// The park, but for one joint.
pub fn with(joint: usize, position: f64) -> [f64; 6] {
    let mut state = PARK;
    state[joint] = position;
    state
}

pub fn plan(from: &[f64], to: &[f64]) -> Trajectory {
    arm().plan(from, to).unwrap()
}

pub fn distance(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

/// Keeps the arm going until it reports a state that is `wanted`.
pub fn until(
    pilot: &mut Pilot<Servos>,
    mut wanted: impl FnMut(&[f64]) -> bool,
) -> Result<(), Fault> {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !pilot.tick()?.is_some_and(|state| wanted(&state)) {
        assert!(Instant::now() < deadline, "the arm stays at {:?}", pilot.state());
    }
    Ok(())
}

/// Keeps the arm going for so many reports, of which it makes 50 a second.
pub fn wait(pilot: &mut Pilot<Servos>, mut reports: u32) {
    until(pilot, |_| {
        reports -= 1;
        reports == 0
    })
    .unwrap();
}

/// Moves the arm, and says how long that took.
pub fn go(pilot: &mut Pilot<Servos>, from: &[f64], to: &[f64]) -> f64 {
    let start = Instant::now();
    pilot.command(&plan(from, to)).unwrap();
    until(pilot, |state| distance(state, to) < CLOSE).unwrap();
    start.elapsed().as_secs_f64()
}
