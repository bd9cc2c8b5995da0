//! The arm's joints, with their limits, their sag and their play.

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

    /// A perfect calibration also makes up for the play that the arm's weight takes up.
    pub(super) fn add_loaded_play_to_flaws(&mut self) {
        let usual = self.faults.backlash / 2.0 * LEAST_PLAY.midpoint(1.0);
        for (joint, side) in
            self.model.joints().iter().zip(self.model.loaded_sides_at_work(&self.table))
        {
            self.flaws
                .offsets
                .entry(joint.name.clone())
                .and_modify(|offset| *offset += side * usual);
        }
    }

    /// Where the links are when the motors are at `state`.
    pub(super) fn with_lag(&self, state: &[f64]) -> Vec<f64> {
        let errors = self.lag.iter().zip(&self.bend).map(|(lag, bend)| lag + bend);
        state.iter().zip(errors.chain([0.0])).map(|(motor, error)| motor + error).collect()
    }

    /// Where motors that are at `from` stop when they are sent to `goal`, with the trim as it is.
    fn resting_place(&self, goal: &[f64], from: &[f64]) -> Vec<f64> {
        let (mut place, band) = (self.trim.command(&self.model, goal), self.faults.dead_band);
        for (i, torque) in self.arm.gravity_torques(goal).into_iter().enumerate() {
            let (balance, joint) = (place[i] + self.faults.sag * torque, &self.model.joints()[i]);
            place[i] =
                from[i].clamp(balance - band, balance + band).clamp(joint.lower, joint.upper);
        }
        place
    }

    /// Drives the arm along `trajectory`, no faster and no further than its joints can go. Gives
    /// the state at each waypoint, with the world's time.
    pub fn follow(&mut self, trajectory: &Trajectory) -> Vec<Waypoint> {
        let start = self.time;
        self.trim.restart(&self.model, &self.state, trajectory.end());
        let play = Vec::from_iter(
            (0..self.lag.len())
                .map(|_| self.faults.backlash / 2.0 * self.mishaps.between(LEAST_PLAY, 1.0)),
        );
        let bend =
            Vec::from_iter((0..self.lag.len()).map(|_| self.mishaps.within(self.faults.flex)));
        let reach = |waypoint: &Waypoint| {
            let limits = self.model.joints().iter().zip(&waypoint.state);
            let goal = Vec::from_iter(limits.map(|(joint, q)| q.clamp(joint.lower, joint.upper)));
            let mut target = self.resting_place(&goal, &self.state);
            if waypoint.time == trajectory.duration() {
                while self.trim.adjust(&self.model, &goal, &target) {
                    target = self.resting_place(&goal, &target);
                }
            }
            // Fingers that a piece has stopped take no time to press on it.
            if self.held.is_some() && self.arm.gap(&target) < self.arm.gap(&self.state) - 1e-6 {
                target = self.model.with_gripper(&target, self.state[self.model.gripper()]);
            }
            let soonest = self.time + self.model.least_time(&self.state, &target);
            for state in Vec::from_iter(self.model.between(&self.state, &target)) {
                let sides = self.model.loaded_sides(&state);
                for (i, (lag, &play)) in self.lag.iter_mut().zip(&play).enumerate() {
                    // The link stays where it is until the motor has taken up the play.
                    *lag = match state[i] - self.state[i] {
                        way if way > 0.0 => (*lag - way).max(lag.min(-play)),
                        way => (*lag - way).min(lag.max(play)),
                    };
                    // Or the arm's weight holds it at one end.
                    if sides[i].abs() == 1.0 {
                        *lag = sides[i] * play;
                    }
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
