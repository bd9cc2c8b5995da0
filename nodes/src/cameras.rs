//! Swings the head, and gets fresh frames from the cameras' drivers.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use kibitz_bus::msg::{FrameRequest, Image, JointState, JointTrajectory, RequestId};
use kibitz_bus::{Bus, Delivery, Inbox, Publisher, Topic, topics};
use kibitz_motion::{Trajectory, Waypoint};
use kibitz_table::{Eye, Stance, Table};
use tracing::warn;

use crate::convert::motion::trajectory_message;
use crate::convert::{seconds, stamp};

/// Seconds for a camera to stop swaying.
pub(crate) const SETTLING: f64 = 0.2;
/// Within this many radians of where a joint was sent, the marks tell vision the rest.
const THERE: f64 = 0.03;

enum Sensed {
    State(JointState),
    Frame(Eye, Image),
}

pub(crate) struct Cameras<'a> {
    table: &'a Table,
    sensors: Inbox<Sensed>,
    commands: Publisher<JointTrajectory>,
    requests: BTreeMap<Eye, Publisher<FrameRequest>>,
    /// Where the pendulum was last sent.
    angle: Option<f64>,
}

impl<'a> Cameras<'a> {
    /// It hears the cameras as `frames` says.
    pub fn new(bus: &Bus, table: &'a Table, frames: Delivery) -> Result<Self> {
        let (mut sensors, mut requests) = (Inbox::default(), BTreeMap::new());
        // With no pendulum, it is the arm's joints that tell the table's time.
        let states = if table.pendulum.is_some() {
            topics::pendulum_state()
        } else {
            topics::joint_states()
        };
        sensors.listen(bus, states, Sensed::State)?;
        for eye in table.eyes() {
            let topic = Topic::new(topics::frame(eye).0.name, frames);
            sensors.listen(bus, topic, move |frame| Sensed::Frame(eye, frame))?;
            requests.insert(eye, bus.publisher(topics::frame_request(eye))?);
        }
        Ok(Self {
            table,
            sensors,
            commands: bus.publisher(topics::pendulum_command())?,
            requests,
            angle: None,
        })
    }

    /// Drops the next thing that it hears, and gives its time if it is a joint state. A real driver
    /// never stops sending.
    pub async fn idle(&mut self) -> Option<f64> {
        match self.sensors.next().await {
            Sensed::State(state) => Some(seconds(state.header.stamp)),
            Sensed::Frame(..) => None,
        }
    }

    /// What `accept` makes of the first frame from `eye` that it takes. A frame is judged by its
    /// stamp, since one that arrives late may show the swing, or the arm.
    pub async fn photograph<T>(
        &mut self,
        eye: Eye,
        id: RequestId,
        still_since: f64,
        accept: impl Fn(&Image) -> Result<T>,
    ) -> Result<T> {
        let (not_before, mut has_warned) = (stamp(still_since + SETTLING), false);
        let fresh = |sensed| match sensed {
            Sensed::Frame(from, frame) if from == eye && frame.header.stamp >= not_before => {
                let warn = |error: &anyhow::Error| {
                    if !std::mem::replace(&mut has_warned, true) {
                        warn!("a frame is refused: {error}");
                    }
                };
                accept(&frame).inspect_err(warn).ok()
            }
            _ => None,
        };
        let requests =
            self.requests.get(&eye).with_context(|| format!("the table has no {eye}"))?;
        Ok(self.sensors.ask(requests, &FrameRequest { id, not_before }, fresh).await?)
    }

    /// Gives the time at which the head was seen in `stance`, unless the table has no pendulum.
    pub async fn swing(&mut self, stance: Stance) -> Result<Option<f64>> {
        let Some(pendulum) = &self.table.pendulum else { return Ok(None) };
        let names = Vec::from_iter(self.table.head_joints().iter().map(|&name| name.to_owned()));
        let (goal, farthest) =
            (stance.positions()[..names.len()].to_vec(), stance.angle.abs() + pendulum.swing);
        let way =
            self.angle.replace(stance.angle).map_or(farthest, |from| (stance.angle - from).abs());
        let swing =
            Trajectory::new(vec![Waypoint { time: way / pendulum.speed, state: goal.clone() }])?;
        let arrival = |sensed| {
            let Sensed::State(state) = sensed else { return None };
            let is_there = |(name, goal): (&String, &f64)| {
                state
                    .name
                    .iter()
                    .zip(&state.position)
                    .any(|(own, at)| own == name && (at - goal).abs() <= THERE)
            };
            names.iter().zip(&goal).all(is_there).then(|| seconds(state.header.stamp))
        };
        self.sensors.clear();
        let command = trajectory_message(names.clone(), &swing, 0.0);
        Ok(Some(self.sensors.ask(&self.commands, &command, arrival).await?))
    }
}
