//! One of ros2_control's controllers, by its topic or by its action.

use std::ops::Range;

use anyhow::Result;
use kibitz_bus::action::{GripperClient, GripperCommand, TrajectoryClient};
use kibitz_bus::msg::JointTrajectory;
use kibitz_bus::{Bus, Delivery, Error, Publisher, Topic};
use kibitz_drivers::{Fault, Ros2Control};

use crate::convert::join;

/// A gripper's positions that are nearer than this are one.
const SAME: f64 = 1e-6;

pub(super) struct Outlet {
    pub name: String,
    /// The joints that it moves.
    pub joints: Range<usize>,
    way: Way,
    /// Its part of the last trajectory.
    trajectory: JointTrajectory,
}

enum Way {
    Topic(Publisher<JointTrajectory>),
    Action(TrajectoryClient),
    /// With the last command, which has no position before the first is sent.
    Gripper(GripperClient, GripperCommand),
}

impl Outlet {
    /// Those of an arm with so many `joints`, the gripper's last.
    pub fn all(bus: &Bus, config: &Ros2Control, joints: usize) -> Result<Vec<Self>> {
        let mut ways = Vec::new();
        if let Some(name) = &config.action {
            ways.push((name, Way::Action(bus.trajectory_client(name)?)));
        }
        let own =
            config.gripper_trajectory.iter().filter(|&own| config.trajectory.as_ref() != Some(own));
        for name in config.trajectory.iter().chain(own) {
            ways.push((name, Way::Topic(bus.publisher(Topic::new(name, Delivery::Reliable))?)));
        }
        if let Some(name) = &config.gripper_action {
            let command = GripperCommand { position: f64::NAN, max_effort: config.gripper_effort };
            ways.push((name, Way::Gripper(bus.gripper_client(name)?, command)));
        }
        let split = joints + 1 - ways.len();
        let outlet = |((name, way), joints): ((&String, _), _)| Self {
            name: name.clone(),
            joints,
            way,
            trajectory: JointTrajectory::default(),
        };
        Ok(ways.into_iter().zip([0..split, split..joints]).map(outlet).collect())
    }

    /// Whether its server has been found. A topic cannot tell.
    pub fn is_ready(&mut self) -> bool {
        match &mut self.way {
            Way::Topic(_) => true,
            Way::Action(client) => client.is_ready(),
            Way::Gripper(client, _) => client.is_ready(),
        }
    }

    pub fn follow(&mut self, trajectory: JointTrajectory) -> Result<(), Fault> {
        self.trajectory = trajectory;
        let sent = match &mut self.way {
            Way::Topic(topic) => topic.send(&self.trajectory),
            Way::Action(client) => client.send(&self.trajectory),
            Way::Gripper(..) => self.grip(0.0),
        };
        sent.map_err(|error| self.unsent(&error))
    }

    /// Fingers that press on a piece are left to, since a cancelled gripper stays where it is.
    pub fn cancel(&mut self, progress: f64) -> Result<(), Fault> {
        let cancelled = match &mut self.way {
            Way::Action(client) => client.cancel(),
            Way::Gripper(client, command) if is_on_its_way(&self.trajectory, progress) => {
                command.position = f64::NAN;
                client.cancel()
            }
            _ => Ok(()),
        };
        cancelled.map_err(|error| self.unsent(&error))
    }

    /// A controller listens to its topic best effort.
    pub fn repeat(&mut self) -> Result<(), Fault> {
        let Way::Topic(topic) = &self.way else { return Ok(()) };
        topic.send(&self.trajectory).map_err(|error| self.unsent(&error))
    }

    /// Keeps it going at `progress` seconds into the trajectory. Fails if the controller has given up.
    pub fn tend(&mut self, progress: f64) -> Result<(), Fault> {
        self.grip(progress).map_err(|error| self.unsent(&error))?;
        let failure = match &mut self.way {
            Way::Topic(_) => None,
            Way::Action(client) => client.failure(),
            Way::Gripper(client, _) => client.failure(),
        };
        let mend = "see in its log that it is active, has exactly the joints that the robot's file \
                    gives it, and allows for their lag";
        failure.map_or(Ok(()), |words| Err(Fault::new(&self.name, words, mend)))
    }

    /// A gripper's action takes a position and no path, so it gets the end of each stroke as that begins.
    fn grip(&mut self, progress: f64) -> Result<(), Error> {
        let Way::Gripper(client, command) = &mut self.way else { return Ok(()) };
        match stroke_end(&self.trajectory, progress) {
            Some(end) if command.position.is_nan() || (end - command.position).abs() > SAME => {
                command.position = end;
                client.send(command)
            }
            _ => Ok(()),
        }
    }

    fn unsent(&self, error: &Error) -> Fault {
        Fault::new(&self.name, error, "check the network")
    }
}

/// A gripper's positions, from the last that it has passed at `time`.
fn ahead(trajectory: &JointTrajectory, time: f64) -> Vec<f64> {
    let points = &trajectory.points;
    let passed = points
        .partition_point(|at| join(at.time_from_start.sec, at.time_from_start.nanosec) <= time);
    points[passed.saturating_sub(1)..]
        .iter()
        .flat_map(|point| point.positions.first())
        .copied()
        .collect()
}

fn is_on_its_way(trajectory: &JointTrajectory, time: f64) -> bool {
    ahead(trajectory, time).windows(2).any(|step| (step[1] - step[0]).abs() > SAME)
}

/// Where a gripper next stops or turns back.
fn stroke_end(trajectory: &JointTrajectory, time: f64) -> Option<f64> {
    let positions = ahead(trajectory, time);
    let way = positions.get(1).map_or(0.0, |next| next - positions[0]);
    let steps = positions.windows(2).take_while(|step| (step[1] - step[0]) * way > 0.0).count();
    positions.get(steps).copied()
}

#[cfg(test)]
mod tests {
    use kibitz_motion::{Trajectory, Waypoint};

    use super::*;
    use crate::convert::motion::trajectory_message;

    #[test]
    fn a_gripper_is_sent_to_the_end_of_each_stroke_and_not_before_it_begins() {
        let points = (0..)
            .zip([0.5, 0.5, 0.3, 0.1, 0.4])
            .map(|(n, at)| Waypoint { time: f64::from(n), state: vec![at] });
        let path = trajectory_message(Vec::new(), &Trajectory::new(points.collect()).unwrap(), 0.0);
        let ends = [0.5, 1.5, 2.5, 3.5, 9.0].map(|time| stroke_end(&path, time).unwrap());
        assert_eq!(ends, [0.5, 0.1, 0.1, 0.4, 0.4]);
        assert!(is_on_its_way(&path, 3.5) && !is_on_its_way(&path, 4.0));
    }
}
