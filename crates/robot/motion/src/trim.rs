//! Makes up for sag and dead band: integral action, taken one step at a time while the arm is still.

use crate::{Arm, Trajectory, Waypoint};

/// Radians within which a joint has arrived: two steps of a hobby servo's encoder. Asking for
/// less makes the joint hunt.
const ARRIVED: f64 = 0.0035;
/// The widest dead band. A joint that is pushed this much further than it moves is blocked.
const DEAD_BAND: f64 = 0.02;
/// The most that is added to a command. One SO-101 was measured to sag by 0.065.
const MOST: f64 = 0.1;
/// Enough tries to make up for that much.
const TRIES: u32 = 6;
/// A hand that goes less than this many metres up or across may come to rest on something.
const ON_THE_SPOT: f64 = 0.005;
/// Metres above its goal at which it is then taken to do so.
const BORNE: f64 = 0.0005;

/// What is added to each joint's commands, so that it ends where it is sent. It carries over from
/// move to move, since an arm sags over a square much as it does on it.
#[derive(Debug, Clone)]
pub struct Trim {
    offsets: Vec<f64>,
    tries: u32,
    may_be_borne: bool,
    /// The offsets and the state before the first try at this goal.
    before: (Vec<f64>, Vec<f64>),
}

impl Trim {
    /// Nothing is added at first, and never to the gripper, which a piece is meant to stop.
    pub fn new(arm: &Arm) -> Self {
        Self {
            offsets: vec![0.0; arm.gripper()],
            tries: 0,
            may_be_borne: false,
            before: Default::default(),
        }
    }

    /// What to tell the motors for `state`. No joint is taken further past a limit.
    pub fn command(&self, arm: &Arm, state: &[f64]) -> Vec<f64> {
        let mut command = state.to_vec();
        for ((at, offset), joint) in command.iter_mut().zip(&self.offsets).zip(arm.joints()) {
            *at = (*at + offset).clamp(joint.lower.min(*at), joint.upper.max(*at));
        }
        command
    }

    /// The same for a whole trajectory.
    pub fn commands(&self, arm: &Arm, trajectory: &Trajectory) -> Trajectory {
        let trimmed =
            |at: &Waypoint| Waypoint { time: at.time, state: self.command(arm, &at.state) };
        Trajectory(trajectory.waypoints().iter().map(trimmed).collect())
    }

    /// Begins the tries at a new goal.
    pub fn restart(&mut self, arm: &Arm, from: &[f64], goal: &[f64]) {
        let way = arm.tool_pose(goal).translation.vector - arm.tool_pose(from).translation.vector;
        (self.tries, self.may_be_borne) = (0, way.xy().norm().max(way.z) < ON_THE_SPOT);
    }

    /// Hears that the arm has come to rest at `reached`, and says whether `goal` should be sent
    /// again. If something is in the way, the pushing is taken back.
    pub fn adjust(&mut self, arm: &Arm, goal: &[f64], reached: &[f64]) -> bool {
        let joints = 0..self.offsets.len();
        let errors = Vec::from_iter(joints.clone().map(|i| goal[i] - reached[i]));
        if self.tries >= TRIES || errors.iter().all(|error| error.abs() <= ARRIVED) {
            return false;
        }
        // Pushing down would lay the arm's weight on a piece, and drop the hand when it lets go.
        let height = |state| arm.tool_pose(state).translation.z;
        if self.may_be_borne && height(reached) > height(goal) + BORNE {
            return false;
        }
        if self.tries == 0 {
            self.before = (self.offsets.clone(), reached.to_vec());
        }
        let (offsets, state) = &self.before;
        let unanswered = |i: usize| self.offsets[i] - offsets[i] - (reached[i] - state[i]);
        if joints.clone().any(|i| unanswered(i).abs() > DEAD_BAND) {
            self.offsets = joints.map(|i| offsets[i] + reached[i] - state[i]).collect();
            self.tries = TRIES;
            return true;
        }
        self.tries += 1;
        for (offset, error) in self.offsets.iter_mut().zip(errors) {
            if error.abs() > ARRIVED {
                *offset = (*offset + error.clamp(-DEAD_BAND, DEAD_BAND)).clamp(-MOST, MOST);
            }
        }
        true
    }
}
