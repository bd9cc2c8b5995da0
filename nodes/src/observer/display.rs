//! Publishes what rviz shows: the robot's description, its frames, and the markers.

use anyhow::Result;
use kibitz_bus::msg::{
    self, JointState, JointTrajectory, MarkerArray, StringMessage, TFMessage, Time, View,
};
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_motion::{Arm, Frame};
use kibitz_table::{Table, Viewer};

use super::description;
use super::markers::Scene;
use crate::convert::motion::{pose_message, trajectory};

enum Event {
    State(JointState),
    Command(JointTrajectory),
    View(View),
}

pub(super) struct Display<'a> {
    inbox: Inbox<Event>,
    arm: Arm,
    frames: Vec<Frame>,
    scene: Scene<'a>,
    moving: Publisher<TFMessage>,
    markers: Publisher<MarkerArray>,
    /// A latched message lasts as long as its publisher.
    _latched: (Publisher<StringMessage>, Publisher<TFMessage>),
}

impl<'a> Display<'a> {
    pub fn new(bus: &Bus, table: &'a Table) -> Result<Self> {
        let mut inbox = Inbox::default();
        inbox.listen(bus, topics::joint_states(), Event::State)?;
        inbox.listen(bus, topics::pendulum_state(), Event::State)?;
        inbox.listen(bus, topics::arm_command(), Event::Command)?;
        for viewer in Viewer::ALL {
            inbox.listen(bus, topics::view(viewer), Event::View)?;
        }

        let arm = Arm::new(&table.arm)?;
        let urdf = description::urdf(table, arm.base_frame())?;
        let (fixed, frames): (Vec<_>, _) =
            Frame::all(&urdf)?.into_iter().partition(|frame| frame.joint.is_none());
        let latched =
            (bus.publisher(topics::robot_description())?, bus.publisher(topics::tf_static())?);
        latched.0.send(&StringMessage { data: urdf })?;
        let transforms = fixed.iter().map(|frame| transform(frame, 0.0, Time::default())).collect();
        latched.1.send(&TFMessage { transforms })?;
        let (moving, markers) = (bus.publisher(topics::tf())?, bus.publisher(topics::markers())?);
        Ok(Self {
            inbox,
            arm,
            frames,
            scene: Scene::new(table),
            moving,
            markers,
            _latched: latched,
        })
    }

    pub async fn run(mut self) -> Result<()> {
        let (mut state, mut shown) = (self.arm.park().to_vec(), None);
        loop {
            let markers = self.scene.markers();
            if shown.as_ref() != Some(&markers) {
                self.markers.send(shown.insert(markers))?;
            }
            loop {
                match self.inbox.next().await {
                    Event::State(heard) => {
                        state = self.arm.state(&heard.name, &heard.position, None).unwrap_or(state);
                        self.show_joints(&heard)?;
                    }
                    Event::Command(command) => {
                        let path = trajectory(&self.arm, &command, &state);
                        break path.iter().for_each(|path| self.scene.plan(&self.arm, path));
                    }
                    Event::View(view) => break self.scene.see(&view),
                }
            }
        }
    }

    fn show_joints(&self, state: &JointState) -> Result<()> {
        let moved = |(name, &position): (&String, &f64)| {
            let is_its = |frame: &&Frame| frame.joint.as_ref().is_some_and(|j| j.name == *name);
            let frame = self.frames.iter().find(is_its).filter(|_| position.is_finite())?;
            Some(transform(frame, position, state.header.stamp))
        };
        let transforms = state.name.iter().zip(&state.position).filter_map(moved).collect();
        Ok(self.moving.send(&TFMessage { transforms })?)
    }
}

fn transform(frame: &Frame, position: f64, stamp: Time) -> msg::TransformStamped {
    let msg::Pose { position: msg::Point { x, y, z }, orientation } =
        pose_message(&frame.pose(position));
    msg::TransformStamped {
        header: msg::Header { stamp, frame_id: frame.parent.clone() },
        child_frame_id: frame.child.clone(),
        transform: msg::Transform { translation: msg::Vector3 { x, y, z }, rotation: orientation },
    }
}
