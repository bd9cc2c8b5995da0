//! A stand-in for ros2_control: JointTrajectoryControllers with their default parameters, as the
//! source of ros2_controllers for Jazzy has them, and a joint state broadcaster.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use kibitz_bus::msg::{Header, JointState, JointTrajectory, JointTrajectoryPoint, Time};
use kibitz_bus::{Bus, Delivery, Inbox, Topic};
use kibitz_nodes::convert::{seconds, stamp};
use tokio::task::JoinSet;

/// Seconds by which the robot's clock is ahead of kibitz's.
const CLOCK_SKEW: f64 = 500.0;

pub struct Joint {
    pub name: &'static str,
    /// The topic of the controller that has it.
    pub controller: &'static str,
    pub position: f64,
    /// Times, by the robot's clock, and positions.
    course: Vec<(f64, f64)>,
}

#[derive(Default)]
pub struct Cell {
    pub joints: Vec<Joint>,
    /// Why trajectories were refused. A controller only logs this.
    pub refusals: Vec<&'static str>,
    /// The duration of each trajectory that was taken.
    pub taken: Vec<f64>,
    pub is_inactive: bool,
    pub is_mute: bool,
    /// How many of the next trajectories are lost on the way, as a best-effort reader's may be.
    pub losses: usize,
    /// Whether states come shuffled, in parts, with NaN, and overtaken.
    pub is_unruly: bool,
}

pub struct FakeController {
    cell: Arc<Mutex<Cell>>,
    _task: JoinSet<()>,
}

fn clock() -> f64 {
    kibitz_bus::now() as f64 * 1e-9 + CLOCK_SKEW
}

fn offset(point: &JointTrajectoryPoint) -> f64 {
    f64::from(point.time_from_start.sec) + f64::from(point.time_from_start.nanosec) * 1e-9
}

impl FakeController {
    /// Each joint has a name, a controller and a position.
    pub fn start(bus: Bus, states: &str, joints: &[(&'static str, &'static str, f64)]) -> Self {
        let mut inbox = Inbox::default();
        for topic in std::collections::BTreeSet::from_iter(joints.iter().map(|joint| joint.1)) {
            inbox.listen(&bus, Topic::new(topic, Delivery::Reliable), move |m| (topic, m)).unwrap();
        }
        let states = bus.publisher(Topic::new(states, Delivery::Sensor)).unwrap();
        let joint =
            |&(name, controller, position)| Joint { name, controller, position, course: vec![] };
        let cell = Cell { joints: joints.iter().map(joint).collect(), ..Cell::default() };
        let (cell, mut task) = (Arc::new(Mutex::new(cell)), JoinSet::new());
        let shared = cell.clone();
        task.spawn(async move {
            let _connection = bus;
            for cycle in 0.. {
                let command = tokio::time::timeout(Duration::from_millis(10), inbox.next()).await;
                let mut cell = shared.lock().unwrap();
                cell.joints.iter_mut().for_each(Joint::update);
                if let Ok((topic, trajectory)) = command {
                    cell.hear(topic, &trajectory);
                }
                cell.broadcast(cycle).iter().for_each(|state| states.send(state).unwrap());
            }
        });
        Self { cell, _task: task }
    }

    pub fn cell(&self) -> MutexGuard<'_, Cell> {
        self.cell.lock().unwrap()
    }

    /// The first joint's position. Once that is under way, the next trajectory is lost.
    pub fn pan_that_loses_a_halt(&self) -> f64 {
        let mut cell = self.cell();
        let pan = cell.joints[0].position;
        if (0.05..0.2).contains(&pan) {
            cell.losses = 1;
        }
        pan
    }

    pub fn positions(&self) -> Vec<f64> {
        self.cell().joints.iter().map(|joint| joint.position).collect()
    }
}

impl Joint {
    /// Points that have only positions are joined by straight lines, and the last is held.
    fn update(&mut self) {
        let now = clock();
        self.position = match self.course.iter().position(|&(time, _)| time > now) {
            Some(0) => self.position,
            Some(next) => {
                let [(then, from), (time, to)] = [self.course[next - 1], self.course[next]];
                from + (to - from) * (now - then) / (time - then)
            }
            None => self.course.last().map_or(self.position, |last| last.1),
        };
    }
}

impl Cell {
    /// A trajectory that is refused leaves the one before it running.
    pub fn hear(&mut self, topic: &str, message: &JointTrajectory) {
        if self.losses > 0 {
            self.losses -= 1;
            return;
        }
        let JointTrajectory { header, joint_names, points } = message;
        let start = if header.stamp == Time::default() { clock() } else { seconds(header.stamp) };
        let own = Vec::from_iter(self.joints.iter_mut().filter(|joint| joint.controller == topic));
        let is_known = |name: &String| own.iter().any(|joint| joint.name == name);
        let end = start + points.last().map_or(0.0, offset);
        let faults = [
            (joint_names.len() != own.len(), "not all joints"),
            (points.is_empty(), "empty"),
            (!joint_names.iter().all(is_known), "unknown joint"),
            (header.stamp != Time::default() && end < clock(), "ends in the past"),
            (!points.is_sorted_by(|a, b| offset(a) < offset(b)), "times do not rise"),
            (points.iter().any(|point| point.positions.len() != own.len()), "wrong count"),
            (self.is_inactive, "inactive"),
        ];
        if let Some((_, reason)) = faults.into_iter().find(|(applies, _)| *applies) {
            return self.refusals.push(reason);
        }
        for joint in own {
            let column = joint_names.iter().position(|name| name == joint.name).unwrap();
            let course =
                points.iter().map(|point| (start + offset(point), point.positions[column]));
            joint.course =
                [(start.min(clock()), joint.position)].into_iter().chain(course).collect();
        }
        self.taken.push(end - start);
    }

    fn broadcast(&self, cycle: usize) -> Vec<JointState> {
        let state = |time: f64, joints: &[(&str, f64)]| JointState {
            header: Header { stamp: stamp(time), frame_id: "base_link".into() },
            name: joints.iter().map(|joint| joint.0.to_owned()).collect(),
            position: joints.iter().map(|joint| joint.1).collect(),
            ..JointState::default()
        };
        let mut joints =
            Vec::from_iter(self.joints.iter().map(|joint| (joint.name, joint.position)));
        joints.push(("conveyor", 7.0));
        if self.is_mute {
            return Vec::new();
        } else if !self.is_unruly {
            return vec![state(clock(), &joints)];
        }
        let count = joints.len();
        joints.rotate_left(cycle % count);
        let spoiled = |position| Vec::from_iter(joints.iter().map(|joint| (joint.0, position)));
        vec![
            state(clock(), &joints[..2]),
            state(clock(), &joints[2..]),
            state(clock(), &spoiled(f64::NAN)),
            state(clock() - 1.0, &spoiled(1.234)),
        ]
    }
}
