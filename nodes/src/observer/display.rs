//! Publishes what rviz shows: the robot's description, its frames, and the markers.

use anyhow::Result;
use kibitz_bus::msg::{
    self, JointState, JointTrajectory, MarkerArray, StringMessage, TFMessage, Time, View,
};
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_motion::{Arm, Frame};
use kibitz_table::{Table, Viewer};

use super::description;
use super::markers::{Scene, Solid};
use crate::convert::motion::{pose_message, trajectory};

pub(super) enum Event {
    State(JointState),
    Command(JointTrajectory),
    View(View),
}

pub(super) struct Display<'a> {
    inbox: Inbox<Event>,
    arm: Arm,
    state: Vec<f64>,
    frames: Vec<Frame>,
    scene: Scene<'a>,
    moving: Publisher<TFMessage>,
    markers: Publisher<MarkerArray>,
    shown: Option<MarkerArray>,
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

        let arm = Arm::new(table)?;
        let urdf = description::urdf(table, arm.base_frame())?;
        let (fixed, frames): (Vec<_>, _) =
            Frame::all(&urdf)?.into_iter().partition(|frame| frame.joint.is_none());
        let latched =
            (bus.publisher(topics::robot_description())?, bus.publisher(topics::tf_static())?);
        latched.0.send(&StringMessage { data: urdf })?;
        let transforms = fixed.iter().map(|frame| transform(frame, 0.0, Time::default())).collect();
        latched.1.send(&TFMessage { transforms })?;
        let (moving, markers) = (bus.publisher(topics::tf())?, bus.publisher(topics::markers())?);
        let mut display = Self {
            inbox,
            state: arm.park().into(),
            arm,
            frames,
            scene: Scene::new(table),
            moving,
            markers,
            shown: None,
            _latched: latched,
        };
        display.show_markers().map(|()| display)
    }

    /// What to show next. Nothing is lost if this is cancelled.
    pub async fn next(&mut self) -> Event {
        self.inbox.next().await
    }

    pub fn show(&mut self, event: Event) -> Result<()> {
        match event {
            Event::State(heard) => {
                if let Ok(state) = self.arm.state(&heard.name, &heard.position, None) {
                    self.state = state;
                }
                return self.show_joints(&heard);
            }
            Event::Command(command) => {
                if let Ok(path) = trajectory(&self.arm, &command, &self.state) {
                    self.scene.plan(&self.arm, &path);
                }
            }
            Event::View(view) => self.scene.see(&view),
        }
        self.show_markers()
    }

    /// The squares, the pieces and the arm, where they are now.
    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        let arm = self.arm.visuals(&self.state).into_iter();
        self.scene.solids().chain(arm.map(|visual| Solid { visual, letter: None }))
    }

    fn show_markers(&mut self) -> Result<()> {
        let markers = self.scene.markers();
        if self.shown.as_ref() != Some(&markers) {
            self.markers.send(self.shown.insert(markers))?;
        }
        Ok(())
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
