//! ros2_control's two actions, as far as an arm's driver needs them. Only ROS 2 carries them.

use crate::Error;
use crate::msg::JointTrajectory;

/// The goal of `control_msgs/action/GripperCommand`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GripperCommand {
    /// Of the gripper's joint.
    pub position: f64,
    /// In the gripper's own units, which are mostly newtons.
    pub max_effort: f64,
}

/// A client that has one goal at a time. None of its methods waits.
pub trait ActionClient<Goal>: Send {
    /// Whether a server has been found.
    fn is_ready(&mut self) -> bool;

    /// Sends `goal`, and forgets the one before, which the server gives up for it.
    fn send(&mut self, goal: &Goal) -> Result<(), Error>;

    /// Cancels the goal, if the server is at work on it.
    fn cancel(&mut self) -> Result<(), Error>;

    /// Takes in what the server has said, and gives its words if it has refused or aborted the goal.
    fn failure(&mut self) -> Option<String>;
}

/// A client of `control_msgs/action/FollowJointTrajectory`.
pub type TrajectoryClient = Box<dyn ActionClient<JointTrajectory>>;
/// A client of `control_msgs/action/GripperCommand`.
pub type GripperClient = Box<dyn ActionClient<GripperCommand>>;

pub(crate) fn unavailable(name: &str) -> Error {
    Error::Ros(format!(
        "the action {name} needs this node to run on ROS 2, built with control_msgs installed"
    ))
}
