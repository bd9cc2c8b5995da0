//! Paths in joint space and in straight lines.

use std::f64::consts::{FRAC_PI_2, PI};

use nalgebra::{Isometry3, Point3};

use crate::trajectory::blend;
use crate::{Arm, Error, Goal, Roll, Trajectory};

/// Seconds between the waypoints of a joint move.
const WAYPOINT_INTERVAL: f64 = 0.1;
/// Metres, and radians, between the waypoints of a straight path.
const LINE_STEP: f64 = 0.005;
const TURN_STEP: f64 = 0.05;
/// Metres a second: slow, since straight paths end at pieces.
const LINE_SPEED: f64 = 0.08;
/// A step along a line that takes this many seconds at full speed has flipped the arm over.
const JUMP: f64 = 0.25;

impl Arm {
    /// From one state to another, all joints together, starting and ending gently.
    pub fn plan(&self, from: &[f64], to: &[f64]) -> Result<Trajectory, Error> {
        self.check_range(from).and_then(|()| self.check_range(to))?;
        let mut trajectory = Trajectory::hold(from);
        for state in self.eased(from, to, WAYPOINT_INTERVAL) {
            trajectory.extend(self, state, WAYPOINT_INTERVAL);
        }
        self.check(&trajectory, from).map(|()| trajectory)
    }

    /// The states of that way after `from`, `interval` seconds apart, whether or not they are in range.
    pub fn eased(&self, from: &[f64], to: &[f64], interval: f64) -> impl Iterator<Item = Vec<f64>> {
        // Half a cosine wave peaks at π/2 times its mean speed.
        let steps = (self.least_time(from, to) * FRAC_PI_2 / interval).ceil().max(1.0);
        let share = move |step| (1.0 - (PI * step as f64 / steps).cos()) / 2.0;
        (1..=steps as usize).map(move |step| blend(from, to, share(step)))
    }

    /// Takes the tool in straight lines through `poses`, as far as it can go with states that are
    /// `allowed`, and says what share of the way that is.
    pub fn plan_lines(
        &self,
        from: &[f64],
        poses: &[Isometry3<f64>],
        roll: Roll,
        allowed: impl Fn(&[f64]) -> bool,
    ) -> (Trajectory, f64) {
        let starts = std::iter::once(self.tool_pose(from)).chain(poses.iter().copied());
        let lines = starts.zip(poses).map(|(start, end)| {
            let length = (end.translation.vector - start.translation.vector).norm();
            let steps =
                (length / LINE_STEP).max(start.rotation.angle_to(&end.rotation) / TURN_STEP);
            (start, end, steps.ceil().max(1.0))
        });
        let total: f64 = lines.clone().map(|(_, _, steps)| steps).sum();
        let mut trajectory = Trajectory::hold(from);
        for (start, end, steps) in lines {
            for step in 1..=steps as usize {
                let pose = start.lerp_slerp(end, step as f64 / steps);
                let goal = Goal { pose, point: Point3::origin(), roll };
                let next = self.descend(&goal, trajectory.end().to_vec()).filter(|state| {
                    self.least_time(trajectory.end(), state) < JUMP
                        && self.link_below_table(state).is_none()
                        && allowed(state)
                });
                let Some(state) = next else {
                    let done = (trajectory.waypoints().len() - 1) as f64;
                    return (trajectory, done / total);
                };
                trajectory.extend(self, state, LINE_STEP / LINE_SPEED);
            }
        }
        (trajectory, 1.0)
    }
}
