//! Tells from the joints alone how a motion is going, since motors do not say.

use kibitz_motion::Trajectory;

use super::state_at;

/// Radians between a joint and its setpoint that sag and backlash do not explain.
pub(super) const OFF_COURSE: f64 = 0.1;
/// Radians by which a still joint's reading wanders: between two and three ticks of a servo.
const JITTER: f64 = 0.004;
/// Seconds for which the joints are still before a motion is over.
const SETTLING: f64 = 0.1;
/// Seconds after its end at which a motion is over, even if the joints tremble on.
const LONGEST_SETTLING: f64 = 1.0;
/// Seconds for which a joint that is off course may stand still. A Feetech servo's overload
/// protection lets it sink after two.
const STALL: f64 = 1.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    UnderWay,
    Halting,
    Over,
}

pub(super) struct Motion {
    pub trajectory: Trajectory,
    pub phase: Phase,
    joints: Vec<Watched>,
}

/// One joint. Times are seconds into the motion.
struct Watched {
    /// Where it has been since it last moved.
    place: f64,
    moved: f64,
    /// When it last moved or was on course.
    well: f64,
}

impl Motion {
    pub fn new(trajectory: Trajectory, state: &[f64]) -> Self {
        let joints = state.iter().map(|&place| Watched { place, moved: 0.0, well: 0.0 }).collect();
        Self { trajectory, phase: Phase::UnderWay, joints }
    }

    /// That of an arm that has been sent nowhere.
    pub fn none(state: &[f64]) -> Self {
        Self { phase: Phase::Over, ..Self::new(Trajectory::hold(state), state) }
    }

    /// Takes in the `state` at `time`, and gives a joint that has stalled.
    pub fn watch(&mut self, state: &[f64], time: f64) -> Option<usize> {
        if self.phase == Phase::Over {
            return None;
        }
        let (setpoint, gripper) = (state_at(&self.trajectory, time), state.len() - 1);
        // A piece keeps the gripper from its setpoint.
        let is_on_course = |i: usize| i == gripper || (state[i] - setpoint[i]).abs() <= OFF_COURSE;
        for (i, joint) in self.joints.iter_mut().enumerate() {
            if (state[i] - joint.place).abs() > JITTER {
                *joint = Watched { place: state[i], moved: time, well: time };
            } else if is_on_course(i) {
                joint.well = time;
            }
        }
        let end = self.trajectory.duration();
        let last_change = self.joints.iter().map(|joint| joint.moved).fold(end, f64::max);
        let is_still = time >= (last_change + SETTLING).min(end + LONGEST_SETTLING);
        if is_still && (0..state.len()).all(is_on_course) {
            self.phase = Phase::Over;
        }
        self.joints.iter().position(|joint| time - joint.well > STALL)
    }
}
