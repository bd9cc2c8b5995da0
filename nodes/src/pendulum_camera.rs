//! The camera on its pendulum: swings to the asker's viewpoint, and delivers a fresh picture.

use std::collections::HashMap;

use anyhow::Result;
use kibitz_bus::msg::{
    CompressedImage, FrameRequest, Image, JointState, JointTrajectory, RequestId, Shot,
};
use kibitz_bus::{Bus, Delivery, Inbox, Publisher, Topic, topics};
use kibitz_motion::{Trajectory, Waypoint};
use kibitz_table::{Pendulum, Viewer};

use crate::convert::game::viewer_code;
use crate::convert::motion::trajectory_message;
use crate::convert::picture::compress;
use crate::convert::{seconds, stamp};

/// The name of the pendulum's one joint.
pub const JOINT: &str = "pendulum";
/// Seconds for the camera to stop swaying.
const SETTLING: f64 = 0.2;
/// Within this many radians of a viewpoint, the marks tell vision the rest.
const THERE: f64 = 0.03;

/// Serves every viewer's looks, one at a time. It hears the camera as `frames` says.
pub async fn run(bus: &Bus, pendulum: &Pendulum, frames: Delivery) -> Result<()> {
    let (mut looks, mut camera) = (Inbox::default(), Camera::new(bus, pendulum, frames)?);
    for viewer in Viewer::ALL {
        looks.listen(bus, topics::look(viewer), move |look| (viewer, look.id))?;
    }
    let (shots, pictures) = (bus.publisher(topics::shot())?, bus.publisher(topics::picture())?);
    let _there = bus.announce()?;

    let mut delivered = HashMap::<Viewer, (Shot, CompressedImage)>::new();
    loop {
        let (viewer, id) = tokio::select! {
            look = looks.next() => look,
            // A real camera never stops sending.
            _ = camera.sensors.next() => continue,
        };
        if delivered.get(&viewer).is_none_or(|(shot, _)| shot.id != id) {
            let nominal_angle = pendulum.viewpoint(viewer);
            let picture = camera.photograph(nominal_angle, id).await?;
            let (stamp, code) = (picture.header.stamp, viewer_code(viewer));
            delivered.insert(viewer, (Shot { stamp, id, viewer: code, nominal_angle }, picture));
        }
        let (shot, picture) = &delivered[&viewer];
        shots.send(shot)?;
        pictures.send(picture)?;
    }
}

enum Sensed {
    State(JointState),
    Frame(Image),
}

struct Camera<'a> {
    pendulum: &'a Pendulum,
    sensors: Inbox<Sensed>,
    commands: Publisher<JointTrajectory>,
    requests: Publisher<FrameRequest>,
    /// Where it was last sent.
    angle: Option<f64>,
}

impl<'a> Camera<'a> {
    fn new(bus: &Bus, pendulum: &'a Pendulum, frames: Delivery) -> Result<Self> {
        let mut sensors = Inbox::default();
        sensors.listen(bus, topics::pendulum_state(), Sensed::State)?;
        sensors.listen(bus, Topic::new(topics::frame().0.name, frames), Sensed::Frame)?;
        let (commands, requests) =
            (bus.publisher(topics::pendulum_command())?, bus.publisher(topics::frame_request())?);
        Ok(Self { pendulum, sensors, commands, requests, angle: None })
    }

    /// A frame is judged by its stamp, since one that arrives late may show the swing.
    async fn photograph(&mut self, angle: f64, id: RequestId) -> Result<CompressedImage> {
        let not_before = stamp(self.swing(angle).await? + SETTLING);
        let mut has_warned = false;
        let fresh = |sensed| match sensed {
            Sensed::Frame(frame) if frame.header.stamp >= not_before => {
                let warn = |error: &anyhow::Error| {
                    if !std::mem::replace(&mut has_warned, true) {
                        eprintln!("warning: a frame is refused: {error}");
                    }
                };
                compress(&frame).inspect_err(warn).ok()
            }
            _ => None,
        };
        Ok(self.sensors.ask(&self.requests, &FrameRequest { id, not_before }, fresh).await?)
    }

    /// Gives the time at which the pendulum was seen at `angle`.
    async fn swing(&mut self, angle: f64) -> Result<f64> {
        let farthest = angle.abs() + self.pendulum.swing;
        let way = self.angle.replace(angle).map_or(farthest, |from| (angle - from).abs());
        let swing = Waypoint { time: way / self.pendulum.speed, state: vec![angle] };
        let command = trajectory_message(vec![JOINT.into()], &Trajectory::new(vec![swing])?, 0.0);
        let arrival = |sensed| match sensed {
            Sensed::State(state) => {
                let position = state.position.get(state.name.iter().position(|n| n == JOINT)?)?;
                ((position - angle).abs() <= THERE).then(|| seconds(state.header.stamp))
            }
            Sensed::Frame(_) => None,
        };
        self.sensors.clear();
        Ok(self.sensors.ask(&self.commands, &command, arrival).await?)
    }
}
