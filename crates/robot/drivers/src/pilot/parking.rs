//! The way to the park from anywhere. Unlike the arm node's plans, it may start past a joint's
//! limit or seem to start below the table top, as an arm that lies limp does.

use kibitz_motion::{Arm, Roll, Waypoint};
use nalgebra::Translation3;

use crate::Fault;

/// Seconds between waypoints, at full speed.
const INTERVAL: f64 = 0.05;
/// Metres by which the hand may dip under the height that clears the pieces.
const DIP: f64 = 0.003;
/// Radians in a step of a climb, and steps enough for half a turn.
const CLIMB_STEP: f64 = 0.04;
const CLIMB_STEPS: usize = 80;

/// Up to `clear_height`, and then to the park, at full speed. The gripper stays as it is.
pub(super) fn way_to_park(
    arm: &Arm,
    from: &[f64],
    clear_height: f64,
) -> Result<Vec<Waypoint>, Fault> {
    let park = arm.with_gripper(arm.park(), from[arm.gripper()]);
    let clear_height = clear_height.min(height(arm, &park));
    let mut way = vec![Waypoint { time: 0.0, state: from.to_vec() }];
    if height(arm, from) < clear_height - DIP {
        let rise = Translation3::new(0.0, 0.0, clear_height - height(arm, from));
        way = arm
            .plan_lines(from, &[rise * arm.tool_pose(from)], Roll::Free, |_| true)
            .0
            .waypoints()
            .to_vec();
    }

    // Climbing with its wrist may curl the arm up further, so then fewer joints try.
    let mut climbers = (1..=arm.gripper()).rev();
    climbers.find_map(|count| go_on(arm, way.clone(), &park, clear_height - DIP, count)).ok_or_else(
        || {
            Fault::new(
                "the arm",
                "it is so curled up that no way to its park is clear of the table",
                "hold it, switch it off, and lay it down with the hand pointing forward or down",
            )
        },
    )
}

/// `way`, and on from there to `park` above `floor`. A limit may have cut the straight line short, or
/// every way on may sweep low: then the first `climbers` joints raise the hand further.
fn go_on(
    arm: &Arm,
    mut way: Vec<Waypoint>,
    park: &[f64],
    floor: f64,
    climbers: usize,
) -> Option<Vec<Waypoint>> {
    for _ in 0..CLIMB_STEPS {
        let Waypoint { time, state } = way.last()?.clone();
        if let Some(via) = detour(arm, &state, park, floor) {
            way.extend(glide(arm, &state, &via, time));
            way.extend(glide(arm, &via, park, way.last()?.time));
            return Some(way);
        }
        let higher = climb(arm, &state, climbers);
        if height(arm, &higher) <= height(arm, &state) {
            break;
        }
        way.push(Waypoint { time: time + INTERVAL, state: higher });
    }
    None
}

/// A state by way of which the hand stays above `floor`: one with some joints at the park and the
/// others not yet moved. The first that is tried is the park itself.
fn detour(arm: &Arm, from: &[f64], park: &[f64], floor: f64) -> Option<Vec<f64>> {
    let is_clear =
        |a: &[f64], b: &[f64]| arm.between(a, b).all(|state| height(arm, &state) >= floor);
    let via = |waiting: u32| {
        let position = |i: usize| if waiting >> i & 1 == 1 { from[i] } else { park[i] };
        Vec::from_iter((0..from.len()).map(position))
    };
    (0..1 << arm.gripper()).map(via).find(|via| is_clear(from, via) && is_clear(via, park))
}

/// All joints together, starting gently at the time `start` and ending gently.
pub(super) fn glide(arm: &Arm, from: &[f64], to: &[f64], start: f64) -> Vec<Waypoint> {
    let waypoint = |(step, state)| Waypoint { time: start + f64::from(step) * INTERVAL, state };
    (1..).zip(arm.eased(from, to, INTERVAL)).map(waypoint).collect()
}

fn height(arm: &Arm, state: &[f64]) -> f64 {
    arm.tool_pose(state).translation.z
}

/// One step in the direction that raises the hand most, with no joint going further past a limit.
fn climb(arm: &Arm, state: &[f64], climbers: usize) -> Vec<f64> {
    const NUDGE: f64 = 1e-4;
    let slope = |i: usize| {
        let (joint, mut nudged) = (&arm.joints()[i], state.to_vec());
        nudged[i] += NUDGE;
        let slope = height(arm, &nudged) - height(arm, state);
        let room = if slope > 0.0 { joint.upper - state[i] } else { state[i] - joint.lower };
        if room > CLIMB_STEP && i < climbers { slope } else { 0.0 }
    };
    let slopes = Vec::from_iter((0..state.len()).map(slope));
    let steepest = slopes.iter().fold(f64::EPSILON, |most, slope| slope.abs().max(most));
    state.iter().zip(slopes).map(|(at, slope)| at + CLIMB_STEP * slope / steepest).collect()
}
