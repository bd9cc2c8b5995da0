//! The arm's joints, with their limits and their play.

use kibitz_motion::{Arm, Trajectory, Waypoint};
use nalgebra::Isometry3;

use super::World;

/// Friction leaves from this share to all of a joint's play open, anew in each motion.
const LEAST_PLAY: f64 = 0.6;
/// A joint forgets how it was bent over a way of this many radians.
const BENDS_IN: f64 = 0.1;

impl World {
    /// The arm as its URDF has it.
    pub fn model(&self) -> &Arm {
        &self.model
    }

    /// Where the arm's motors say that they are.
    pub fn state(&self) -> &[f64] {
        &self.state
    }

    /// Where the tool really is.
    pub fn tool_pose(&self) -> Isometry3<f64> {
        self.arm.tool_pose(&self.with_lag(&self.state))
    }

    /// Where the links are when the motors are at `state`.
    pub(super) fn with_lag(&self, state: &[f64]) -> Vec<f64> {
        let errors = self.lag.iter().zip(&self.bend).map(|(lag, bend)| lag + bend);
        state.iter().zip(errors.chain([0.0])).map(|(motor, error)| motor + error).collect()
    }

    /// Drives the arm along `trajectory`, no faster and no further than its joints can go. Gives
    /// the state at each waypoint, with the world's time.
    pub fn follow(&mut self, trajectory: &Trajectory) -> Vec<Waypoint> {
        let start = self.time;
        let play = Vec::from_iter(
            (0..self.lag.len())
                .map(|_| self.faults.backlash / 2.0 * self.mishaps.between(LEAST_PLAY, 1.0)),
        );
        let bend =
            Vec::from_iter((0..self.lag.len()).map(|_| self.mishaps.within(self.faults.flex)));
        let reach = |waypoint: &Waypoint| {
            let limits = self.model.joints().iter().zip(&waypoint.state);
            let target: Vec<f64> =
                limits.map(|(joint, q)| q.clamp(joint.lower, joint.upper)).collect();
            let soonest = self.time + self.model.least_time(&self.state, &target);
            for state in Vec::from_iter(self.model.between(&self.state, &target)) {
                for (i, (lag, &play)) in self.lag.iter_mut().zip(&play).enumerate() {
                    // The link stays where it is until the motor has taken up the play.
                    *lag = match state[i] - self.state[i] {
                        way if way > 0.0 => (*lag - way).max(lag.min(-play)),
                        way => (*lag - way).min(lag.max(play)),
                    };
                    let share = ((state[i] - self.state[i]).abs() / BENDS_IN).min(1.0);
                    self.bend[i] += (bend[i] - self.bend[i]) * share;
                }
                self.state = self.handle(state);
            }
            self.time = soonest.max(start + waypoint.time);
            self.catch_up();
            Waypoint { time: self.time, state: self.state.clone() }
        };
        trajectory.waypoints().iter().map(reach).collect()
    }
}
