//! Inverse kinematics, by damped least squares.

use nalgebra::{Isometry3, Matrix3, Matrix6, Point3, UnitQuaternion, Vector3, Vector6};

use crate::scene::TABLE_TOP;
use crate::{Arm, Error, Joint};

/// A radian off counts as much as this many metres: about the length of a hand.
const METRES_PER_RADIAN: f64 = 0.1;
/// A hundredth of what a hobby servo can do, in metres.
const TOLERANCE: f64 = 1e-5;
/// Keeps steps short where the arm is stretched out, and vanishes with the error.
const DAMPING_PER_METRE: f64 = 0.02;
const MAX_STEPS: usize = 100;
/// A search is stuck if this many steps leave more than this share of its error.
const PATIENCE: usize = 4;
const PROGRESS: f64 = 0.9;
/// Enough to find nearly every reachable pose; a pose out of reach costs some milliseconds.
const RESTARTS: usize = 100;

/// Where the tool should be.
#[derive(Debug, Clone, Copy)]
pub struct Goal {
    /// The pose to reach.
    pub pose: Isometry3<f64>,
    /// The point, in the tool's frame, that goes to the pose's position.
    pub point: Point3<f64>,
    /// Whether the tool may be turned any way about its z axis.
    pub roll: Roll,
}

/// Whether the tool's turn about its own axis is part of a goal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Roll {
    /// It must be as in the pose.
    Fixed,
    /// Any will do.
    Free,
}

impl From<Isometry3<f64>> for Goal {
    fn from(pose: Isometry3<f64>) -> Self {
        Self { pose, point: Point3::origin(), roll: Roll::Fixed }
    }
}

impl Arm {
    /// A state within the limits and above the table that reaches `goal`; one near `seed` if
    /// there is one. The gripper stays as in `seed`.
    pub fn solve(&self, goal: &Goal, seed: &[f64]) -> Result<Vec<f64>, Error> {
        let seeds =
            std::iter::once(seed.to_vec()).chain((1..=RESTARTS).map(|n| self.spread(n, seed)));
        let mut error = Error::NoIkSolution(goal.pose.translation.vector.into());
        for state in seeds.filter_map(|seed| self.descend(goal, seed)) {
            match self.link_below_table(&state) {
                Some(part) => error = Error::GoalInCollision { part, obstacle: TABLE_TOP },
                None => return Ok(state),
            }
        }
        Err(error)
    }

    /// The `n`th of a sequence of states that fill the joints' ranges evenly.
    fn spread(&self, n: usize, seed: &[f64]) -> Vec<f64> {
        let position = |(i, joint): (usize, &Joint)| {
            let share = (n as f64 * (2.0 + i as f64 * 1.1).sqrt()).fract();
            joint.lower + share * (joint.upper - joint.lower)
        };
        let state: Vec<f64> = self.joints().iter().enumerate().map(position).collect();
        self.with_gripper(&state, seed[self.gripper()])
    }

    /// The solution that lies downhill from `state`, if there is one.
    pub(crate) fn descend(&self, goal: &Goal, mut state: Vec<f64>) -> Option<Vec<f64>> {
        let joints = &self.joints()[..self.gripper()];
        // Where each joint's axis is and points, and then its column of the Jacobian.
        let mut axes = vec![(Vector3::zeros(), Vector3::zeros()); joints.len()];
        let mut columns = vec![Vector6::zeros(); joints.len()];
        let mut checkpoint = f64::MAX;
        for step in 1..=MAX_STEPS {
            for (position, joint) in state.iter_mut().zip(joints) {
                *position = position.clamp(joint.lower, joint.upper);
            }
            let tool = self.walk(&state, |i, pose| {
                axes[i] = (pose.translation.vector, pose.rotation * joints[i].axis.into_inner());
            });
            let point = tool * goal.point;
            let (turn, turns_that_count) = turn_needed(&tool.rotation, goal);
            let error = twist(goal.pose.translation.vector - point.coords, turn);
            if error.norm() < TOLERANCE {
                return Some(state);
            }
            if step % PATIENCE == 0
                && error.norm() > PROGRESS * std::mem::replace(&mut checkpoint, error.norm())
            {
                return None;
            }
            let mut normal = Matrix6::identity() * (DAMPING_PER_METRE * error.norm());
            for (i, (joint, (place, axis))) in joints.iter().zip(&axes).enumerate() {
                let column = match joint.slides {
                    true => twist(*axis, Vector3::zeros()),
                    false => twist(axis.cross(&(point.coords - place)), turns_that_count * axis),
                };
                // A joint that is pressed against its limit leaves the work to the others.
                let limit = if column.dot(&error) > 0.0 { joint.upper } else { joint.lower };
                columns[i] = if state[i] == limit { Vector6::zeros() } else { column };
                normal += columns[i] * columns[i].transpose();
            }
            let pull = normal.cholesky()?.solve(&error);
            state.iter_mut().zip(&columns).for_each(|(q, column)| *q += column.dot(&pull));
        }
        None
    }
}

/// The rotation that the tool still needs, and the projection onto the rotations that matter.
fn turn_needed(tool: &UnitQuaternion<f64>, goal: &Goal) -> (Vector3<f64>, Matrix3<f64>) {
    if goal.roll == Roll::Fixed {
        return ((goal.pose.rotation / tool).scaled_axis(), Matrix3::identity());
    }
    let (actual, wanted) = (tool * Vector3::z(), goal.pose.rotation * Vector3::z());
    let axis = actual.cross(&wanted).try_normalize(1e-12).unwrap_or(tool * Vector3::x());
    (axis * actual.angle(&wanted), Matrix3::identity() - actual * actual.transpose())
}

fn twist(shift: Vector3<f64>, turn: Vector3<f64>) -> Vector6<f64> {
    let turn = turn * METRES_PER_RADIAN;
    Vector6::new(shift.x, shift.y, shift.z, turn.x, turn.y, turn.z)
}
