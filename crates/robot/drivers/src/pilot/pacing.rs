//! From the trajectory that was asked for to the one that the motors get.

use kibitz_motion::{Arm, Trajectory, Waypoint};

use crate::Fault;

/// The most seconds that slowing adds to a motion. The arm node waits 20 for one that is late.
const LONGEST_DELAY: f64 = 10.0;
/// The share of its full speed at which the arm goes to a trajectory's start, if it is not there.
const JOINING_SPEED: f64 = 0.5;
/// Seconds. A controller refuses waypoints whose times do not rise.
const SHORTEST_STEP: f64 = 0.001;
/// Radians by which two readings of fingers on one piece may differ.
const FINGER_JITTER: f64 = 0.005;

/// From `origin` through `waypoints`, at the share `speed` of their pace and within `arm`'s limits.
pub(super) fn paced(
    arm: &Arm,
    origin: &[f64],
    waypoints: &[Waypoint],
    speed: f64,
) -> Result<Trajectory, Fault> {
    let duration = waypoints.last().map_or(0.0, |last| last.time);
    let stretch = speed.recip().min(1.0 + LONGEST_DELAY / duration);
    let mut paced = vec![Waypoint { time: 0.0, state: origin.to_vec() }];
    let (mut from, mut asked_time, mut time) = (origin, 0.0, 0.0);
    for next in waypoints {
        let least = arm.least_time(from, &next.state);
        let step = match next.time - asked_time {
            0.0 => least / JOINING_SPEED.min(speed),
            step => step.max(least) * stretch,
        };
        (from, asked_time, time) = (&next.state, next.time, time + step.max(SHORTEST_STEP));
        paced.push(Waypoint { time, state: next.state.clone() });
    }
    Trajectory::new(paced).map_err(Fault::refusal)
}

/// Fingers press on a piece only while their `setpoint` lies inside it. A plan or a halt starts
/// from where they are `seen`, which would drop the piece, so between the two the setpoint stays.
pub(super) fn keep_grip(waypoints: &mut [Waypoint], setpoint: f64, seen: f64) {
    let pressing = setpoint.min(seen) - FINGER_JITTER..=setpoint.max(seen) + FINGER_JITTER;
    for fingers in waypoints.iter_mut().filter_map(|waypoint| waypoint.state.last_mut()) {
        if pressing.contains(fingers) {
            *fingers = setpoint;
        }
    }
}

/// Where `trajectory` is at `time`.
pub(crate) fn state_at(trajectory: &Trajectory, time: f64) -> Vec<f64> {
    let waypoints = trajectory.waypoints();
    let (past, ahead) = waypoints.split_at(waypoints.partition_point(|point| point.time <= time));
    match (past.last(), ahead.first()) {
        (Some(last), Some(next)) => last.toward(next, time),
        (None, Some(first)) => first.state.clone(),
        (_, None) => trajectory.end().to_vec(),
    }
}
