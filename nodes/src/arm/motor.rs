//! Sends trajectories to the controller, and follows them in the joint states.

use std::time::Duration;

use anyhow::Result;
use kibitz_bus::msg::{JointState, JointTrajectory};
use kibitz_bus::{Bus, Publisher, topics};
use kibitz_motion::{Arm, Error, StopFilter, Trajectory, Waypoint};
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use crate::convert::motion::trajectory_message;
use crate::convert::seconds;

/// A command that has had no effect for this long, in wall time, is sent again.
const RESEND_AFTER: Duration = Duration::from_millis(500);
/// How much longer than planned a motion may take, in wall time.
const PATIENCE: Duration = Duration::from_secs(20);
/// Seconds that rounding to nanoseconds may take off a trajectory.
const ROUNDING: f64 = 1e-6;

#[derive(Default)]
struct Status {
    latest: Option<Waypoint>,
    filter: StopFilter,
    stops: u32,
}

pub(super) struct Motor<'a> {
    pub arm: &'a Arm,
    commands: Publisher<JointTrajectory>,
    status: watch::Sender<Status>,
}

impl<'a> Motor<'a> {
    pub fn new(bus: &Bus, arm: &'a Arm) -> Result<Self> {
        Ok(Self {
            arm,
            commands: bus.publisher(topics::arm_command())?,
            status: watch::Sender::default(),
        })
    }

    /// Takes in a joint state. One that lacks a joint, or has NaN for it, is passed over.
    pub fn hear(&self, message: &JointState) {
        if let Ok(state) = self.arm.state(&message.name, &message.position, None) {
            let latest = Waypoint { time: seconds(message.header.stamp), state };
            self.status.send_modify(|status| status.latest = Some(latest));
        }
    }

    fn latest(&self) -> Result<Waypoint, Error> {
        self.status.borrow().latest.clone().ok_or(Error::TimedOut)
    }

    /// Where the joints are.
    pub fn state(&self) -> Result<Vec<f64>, Error> {
        self.latest().map(|latest| latest.state)
    }

    pub async fn wait_for_state(&self) {
        drop(self.status.subscribe().wait_for(|status| status.latest.is_some()).await);
    }

    pub async fn wait_for_release(&self) {
        drop(self.status.subscribe().wait_for(|status| !status.filter.is_stopped()).await);
    }

    /// How many times the arm has been stopped. A job from before a stop is stale.
    pub fn stops(&self) -> u32 {
        self.status.borrow().stops
    }

    pub fn stop(&self) -> Result<(), Error> {
        self.status.send_modify(|status| {
            status.filter.stop();
            status.stops += 1;
        });
        let Waypoint { time, state } = self.latest()?;
        self.send(&StopFilter::halt(&state), time)
    }

    pub fn release(&self) {
        self.status.send_modify(|status| status.filter.release());
    }

    /// Follows `trajectory` to its end. A controller may report success without having arrived,
    /// so only the joint states count.
    pub async fn follow(&self, trajectory: &Trajectory) -> Result<(), Error> {
        let (start, stops, mut changes) = (self.latest()?, self.stops(), self.status.subscribe());
        self.arm.check(trajectory, &start.state)?;
        let deadline = Instant::now() + Duration::from_secs_f64(trajectory.duration()) + PATIENCE;
        let is_due = |now: &Waypoint| now.time >= start.time + trajectory.duration() - ROUNDING;
        let arrival = |now: &Waypoint| self.arm.check_arrival(trajectory.end(), &now.state);
        let is_over = |status: &Status| {
            status.stops != stops
                || status.latest.as_ref().is_some_and(|now| is_due(now) && arrival(now).is_ok())
        };
        loop {
            if self.latest()?.state == start.state {
                let filter = self.status.borrow().filter;
                self.send(filter.pass(trajectory)?, start.time)?;
            }
            if timeout(RESEND_AFTER, changes.wait_for(is_over)).await.is_ok() {
                return if self.stops() == stops { Ok(()) } else { Err(Error::Preempted) };
            }
            if Instant::now() > deadline {
                let now = self.latest()?;
                self.send(&StopFilter::halt(&now.state), now.time)?;
                return if is_due(&now) { arrival(&now) } else { Err(Error::TimedOut) };
            }
        }
    }

    /// A command says when it starts, so sending it twice does no harm.
    fn send(&self, trajectory: &Trajectory, time: f64) -> Result<(), Error> {
        let command = trajectory_message(self.arm.names(), trajectory, time);
        self.commands.send(&command).map_err(|error| Error::NotSent(error.to_string()))
    }
}
