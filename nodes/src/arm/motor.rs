//! Sends trajectories to the controller, and follows them in the joint states.

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use kibitz_bus::msg::{JointState, JointTrajectory};
use kibitz_bus::{Bus, Publisher, topics};
use kibitz_motion::{Arm, Error, Scene, StopFilter, Trajectory, Waypoint};
use kibitz_table::Table;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

use crate::convert::motion::trajectory_message;
use crate::convert::seconds;

/// A command that has had no effect for this long, in wall time, is sent again.
const RESEND_AFTER: Duration = Duration::from_millis(500);
/// How long, in wall time, the table's clock may stand still in a motion, or the arm be late at its end.
const PATIENCE: Duration = Duration::from_secs(20);
/// Seconds that rounding to nanoseconds may take off a trajectory.
const ROUNDING: f64 = 1e-6;
/// A joint state that came this long ago, in wall time, no longer says where the arm is.
const STALE: Duration = Duration::from_secs(1);
/// An arm is at rest if in this long it has moved no further than it can in [`CREEP`] seconds.
const REST: Duration = Duration::from_millis(150);
const CREEP: f64 = 0.005;

/// A joint is blocked if the arm is due and has stood short of its goal for this long, in wall time.
/// The drivers have tried again by then.
const BLOCKED: Duration = Duration::from_secs(2);

/// A controller listens best effort, so a halt is sent this often until the arm is at rest.
const REPEAT_HALT: Duration = Duration::from_millis(40);

/// Who keeps the arm still. It moves when none does.
#[derive(Clone, Copy)]
pub(crate) enum Hold {
    Person,
    LostNode,
    Guard,
}

#[derive(Default)]
struct Status {
    latest: Option<Waypoint>,
    /// When that came.
    heard: Option<Instant>,
    holds: [bool; 3],
    filter: StopFilter,
    stops: u32,
    halt: Option<Halt>,
}

/// A halt that has not yet been seen to work.
struct Halt {
    command: JointTrajectory,
    sent: Instant,
    /// Where the joints have been since `moved`.
    state: Vec<f64>,
    moved: Instant,
}

impl Status {
    fn fresh(&self) -> Option<&Waypoint> {
        self.latest.as_ref().filter(|_| self.heard.is_some_and(|heard| heard.elapsed() < STALE))
    }
}

/// Waits for a motion as long as the table's clock goes on in it, however slowly.
struct Watchdog {
    /// The table's times that the motion still has to pass.
    ahead: Range<f64>,
    deadline: Instant,
}

impl Watchdog {
    fn new(ahead: Range<f64>, now: Instant) -> Self {
        Self { ahead, deadline: now + PATIENCE }
    }

    fn gives_up(&mut self, tables_time: f64, now: Instant) -> bool {
        if self.ahead.start < tables_time && tables_time < self.ahead.end {
            *self = Self::new(tables_time..self.ahead.end, now);
        }
        now > self.deadline
    }
}

pub(crate) struct Motor<'a> {
    pub arm: &'a Arm,
    /// What the arm knows to be on the table.
    pub scene: watch::Sender<Scene>,
    commands: Publisher<JointTrajectory>,
    status: watch::Sender<Status>,
}

impl<'a> Motor<'a> {
    pub fn new(bus: &Bus, arm: &'a Arm, table: &Table) -> Result<Self> {
        Ok(Self {
            arm,
            scene: watch::Sender::new(Scene::bare(table)),
            commands: bus.publisher(topics::arm_command())?,
            status: watch::Sender::default(),
        })
    }

    /// Takes in a joint state, with its joints in any order. One that lacks a joint, has NaN for
    /// it, or has been overtaken by a newer state is passed over.
    pub fn hear(&self, message: &JointState) {
        let time = seconds(message.header.stamp);
        let is_overtaken = self.status.borrow().fresh().is_some_and(|latest| latest.time > time);
        if let Ok(state) = self.arm.state(&message.name, &message.position, None)
            && !is_overtaken
        {
            self.status.send_modify(|status| {
                status.halt = status.halt.take().and_then(|halt| self.insist(halt, &state));
                (status.latest, status.heard) =
                    (Some(Waypoint { time, state }), Some(Instant::now()));
            });
        }
    }

    fn latest(&self) -> Result<Waypoint, Error> {
        self.status.borrow().latest.clone().ok_or(Error::TimedOut)
    }

    /// Where the joints are.
    pub fn state(&self) -> Result<Vec<f64>, Error> {
        self.latest().map(|latest| latest.state)
    }

    /// The table's time when they were there.
    pub fn time(&self) -> Result<f64, Error> {
        self.latest().map(|latest| latest.time)
    }

    /// A controller finishes its last command whatever has become of the node that sent it.
    pub async fn wait_for_rest(&self) {
        let mut before: Option<Vec<f64>> = None;
        loop {
            let asked = Some(Instant::now());
            drop(self.status.subscribe().wait_for(|status| status.heard > asked).await);
            let now = self.state().unwrap_or_default();
            if before.is_some_and(|before| self.arm.least_time(&before, &now) < CREEP) {
                return;
            }
            before = Some(now);
            sleep(REST).await;
        }
    }

    pub async fn wait_for_release(&self) {
        drop(self.status.subscribe().wait_for(|status| !status.filter.is_stopped()).await);
    }

    /// How many times the arm has been stopped. A job from before a stop is stale.
    pub fn stops(&self) -> u32 {
        self.status.borrow().stops
    }

    pub fn stop(&self, hold: Hold) -> Result<(), Error> {
        self.status.send_modify(|status| {
            status.holds[hold as usize] = true;
            status.filter.stop();
            status.stops += 1;
        });
        self.halt()
    }

    pub fn is_held_by(&self, hold: Hold) -> bool {
        self.status.borrow().holds[hold as usize]
    }

    pub fn release(&self, hold: Hold) {
        self.status.send_modify(|status| {
            status.holds[hold as usize] = false;
            if !status.holds.contains(&true) {
                status.filter.release();
            }
        });
    }

    /// A halt names a place, so with a stale state it would send the arm back there. Its stamp is 0,
    /// which means now: a controller drops a trajectory that ends in the past.
    fn halt(&self) -> Result<(), Error> {
        let Waypoint { state, .. } =
            self.status.borrow().fresh().cloned().ok_or(Error::TimedOut)?;
        let command = trajectory_message(self.arm.names(), &StopFilter::halt(&state), 0.0);
        let (sent, now) = (self.publish(&command), Instant::now());
        self.status.send_modify(|status| {
            status.halt = Some(Halt { command, sent: now, state, moved: now })
        });
        sent
    }

    /// Sends `halt` again if that is due, and gives it back unless the arm, now in `state`, is at rest.
    fn insist(&self, mut halt: Halt, state: &[f64]) -> Option<Halt> {
        if self.arm.least_time(&halt.state, state) >= CREEP {
            (halt.state, halt.moved) = (state.to_vec(), Instant::now());
        }
        if halt.sent.elapsed() >= REPEAT_HALT && self.publish(&halt.command).is_ok() {
            halt.sent = Instant::now();
        }
        (halt.moved.elapsed() < REST).then_some(halt)
    }

    /// Follows `trajectory` to its end. A controller may report success without having arrived,
    /// so only the joint states count.
    pub async fn follow(&self, trajectory: &Trajectory) -> Result<(), Error> {
        let (start, stops, mut changes) = (self.latest()?, self.stops(), self.status.subscribe());
        self.arm.check(trajectory, &start.state)?;
        let due = start.time + trajectory.duration() - ROUNDING;
        let mut watchdog = Watchdog::new(start.time..due, Instant::now());
        let is_due = |now: &Waypoint| now.time >= due;
        let arrival = |now: &Waypoint| self.arm.check_arrival(trajectory.end(), &now.state);
        let is_over = |status: &Status| {
            status.stops != stops
                || status.latest.as_ref().is_some_and(|now| is_due(now) && arrival(now).is_ok())
        };
        let (mut place, mut moved) = (start.state.clone(), None);
        loop {
            if self.latest()?.state == start.state {
                let filter = self.status.borrow().filter;
                self.send(filter.pass(trajectory)?, start.time)?;
            }
            if timeout(RESEND_AFTER, changes.wait_for(is_over)).await.is_ok() {
                return if self.stops() == stops { Ok(()) } else { Err(Error::Preempted) };
            }
            let now = self.latest()?;
            if self.arm.least_time(&place, &now.state) >= CREEP {
                (place, moved) = (now.state.clone(), Some(Instant::now()));
            }
            let is_blocked = is_due(&now)
                && self.status.borrow().fresh().is_some()
                && moved.is_some_and(|moved| moved.elapsed() > BLOCKED);
            if is_blocked || watchdog.gives_up(now.time, Instant::now()) {
                self.halt()?;
                return if is_due(&now) { arrival(&now) } else { Err(Error::TimedOut) };
            }
        }
    }

    /// A command says when it starts, so sending it twice does no harm.
    fn send(&self, trajectory: &Trajectory, time: f64) -> Result<(), Error> {
        self.status.send_modify(|status| status.halt = None);
        self.publish(&trajectory_message(self.arm.names(), trajectory, time))
    }

    fn publish(&self, command: &JointTrajectory) -> Result<(), Error> {
        self.commands.send(command).map_err(|error| Error::NotSent(error.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second of wall time in which a motion of four of the table's seconds is given up.
    fn given_up(tables_time: impl Fn(f64) -> f64) -> Option<u64> {
        let start = Instant::now();
        let mut watchdog = Watchdog::new(0.0..4.0, start);
        (1..1000).find(|&second| {
            watchdog.gives_up(tables_time(second as f64), start + Duration::from_secs(second))
        })
    }

    #[test]
    fn a_slow_clock_is_waited_for_but_not_a_stopped_one_or_a_late_arm() {
        let patience = PATIENCE.as_secs();
        assert_eq!(given_up(|second| second / 100.0), Some(400 + patience));
        assert_eq!(given_up(|second| second), Some(4 + patience));
        assert_eq!(given_up(|second| second.min(2.0)), Some(3 + patience));
        assert_eq!(given_up(|_| 0.0), Some(1 + patience));
    }
}
