//! The arm's body over the bus: its motors, what vision tells it, and the sensors in its hand.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use kibitz_board::Board;
use kibitz_bus::msg::{self, Glance, Help, Look, Moved, RequestId, WrenchStamped};
use kibitz_bus::transport::Endpoint;
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_handling::{Body, Feeling, Joints};
use kibitz_motion::{Error, Switch, Trajectory};
use kibitz_table::{Sighting, Survey, Table, Viewer};
use nalgebra::{Isometry3, Point2, Point3};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::motor::Motor;
use crate::convert::game::{board_message, can_be_mended};
use crate::convert::motion::pose_message;
use crate::convert::survey::survey;
use crate::convert::{seconds, stamp};
use crate::eyes::PAUSE;
use crate::journal::{Journal, Journals, fresh_sequence};

/// A sensor that has said nothing new for this long is done without.
const PATIENCE: Duration = Duration::from_secs(1);

/// How far the latest move has got.
#[derive(Serialize, Deserialize)]
pub(crate) enum Progress {
    /// The next piece in the hand belongs on this spot.
    Carrying(Point3<f64>),
    Made(Moved),
}

/// The time and the value of the latest reading from each finger, and from the range sensor.
type Readings = [Option<(f64, f64)>; 3];

pub(super) struct Senses<'a> {
    table: &'a Table,
    motor: &'a Motor<'a>,
    looks: Publisher<Look>,
    glances: Publisher<Glance>,
    surveys: Inbox<msg::Survey>,
    laser: Publisher<msg::Bool>,
    help: Publisher<Help>,
    /// What a person has last been asked.
    plea: Option<Help>,
    readings: Arc<watch::Sender<Readings>>,
    _sensors: [Endpoint; 3],
    /// The game and the turn of the move, with the last sequence number used.
    id: RequestId,
    pub journal: Journal<Progress>,
}

impl<'a> Senses<'a> {
    pub fn new(bus: &Bus, table: &'a Table, motor: &'a Motor, journals: &Journals) -> Result<Self> {
        let readings = Arc::new(watch::Sender::new(Readings::default()));
        let note = |index: usize| {
            let readings = readings.clone();
            move |stamp, value: f64| {
                readings.send_modify(|all| {
                    all[index] = Some((seconds(stamp), value)).filter(|_| !value.is_nan())
                })
            }
        };
        let touch = |index, topic| {
            let note = note(index);
            bus.watch(topic, move |WrenchStamped { header, wrench }| {
                note(header.stamp, wrench.force.x.hypot(wrench.force.y).hypot(wrench.force.z))
            })
        };
        let range = note(2);
        let sensors = [
            touch(0, topics::first_touch())?,
            touch(1, topics::second_touch())?,
            bus.watch(topics::range(), move |echo| range(echo.header.stamp, echo.range.into()))?,
        ];
        Ok(Self {
            table,
            motor,
            looks: bus.publisher(topics::look(Viewer::Arm))?,
            glances: bus.publisher(topics::glance())?,
            surveys: Inbox::of(bus, topics::survey())?,
            laser: bus.publisher(topics::laser())?,
            help: bus.publisher(topics::help(Viewer::Arm))?,
            plea: None,
            readings,
            _sensors: sensors,
            id: RequestId { sequence: fresh_sequence(), ..RequestId::default() },
            journal: journals.open("arm")?,
        })
    }

    /// Starts on the move with this id.
    pub fn begin(&mut self, when: RequestId) -> Result<()> {
        (self.id, self.plea) = (RequestId { sequence: self.id.sequence, ..when }, None);
        // The node may have died while it pointed.
        if self.table.hand.laser.is_some() {
            self.set_laser(Switch::Off)?;
        }
        self.journal.turn_to(when.sequence).map(drop)
    }

    fn next_id(&mut self) -> RequestId {
        self.id.sequence += 1;
        self.id
    }
}

fn not_sent(error: impl ToString) -> Error {
    Error::NotSent(error.to_string())
}

impl Joints for Senses<'_> {
    fn state(&self) -> Result<Vec<f64>, Error> {
        self.motor.state()
    }

    /// A game goes on after a stop, so this waits for the release.
    async fn follow(&mut self, trajectory: &Trajectory) -> Result<(), Error> {
        let mut followed = self.motor.follow(trajectory).await;
        while followed == Err(Error::Preempted) {
            self.motor.wait_for_release().await;
            self.motor.wait_for_rest().await;
            followed =
                self.motor.follow(&trajectory.resumed(self.motor.arm, &self.motor.state()?)).await;
        }
        followed
    }
}

impl Body for Senses<'_> {
    async fn survey(&mut self, angle: u8) -> Result<Result<Survey, String>, Error> {
        let id = self.next_id();
        let answer =
            self.surveys.ask(&self.looks, &Look { id, angle }, |s| (s.id == id).then_some(s)).await;
        let message = answer.map_err(not_sent)?;
        match survey(&message, self.table.places().count()) {
            Err(cause) if !can_be_mended(message.status) => Err(Error::Blind(cause.to_string())),
            other => Ok(other.map_err(|cause| cause.to_string())),
        }
    }

    async fn glance(
        &mut self,
        pose: Isometry3<f64>,
        aim: Point2<f64>,
    ) -> Result<Vec<Sighting>, Error> {
        let (id, since) = (self.next_id(), stamp(self.motor.time()?));
        let glance = Glance { id, since, pose: pose_message(&pose), aim: aim.into() };
        let answer = self.surveys.ask(&self.glances, &glance, |s| (s.id == id).then_some(s)).await;
        Ok(survey(&answer.map_err(not_sent)?, 0).map_or(Vec::new(), |survey| survey.pieces))
    }

    async fn feel(&mut self) -> Result<Feeling, Error> {
        let (hand, now) = (&self.table.hand, self.motor.time()?);
        let fresh = |all: &Readings| {
            all.map(|reading| reading.filter(|&(time, _)| time >= now).map(|(_, value)| value))
        };
        let fitted = [hand.touch, hand.touch, hand.range_sensor.is_some()];
        let are_all_in = |all: &Readings| {
            fresh(all).iter().zip(fitted).all(|(value, is_fitted)| value.is_some() || !is_fitted)
        };
        drop(timeout(PATIENCE, self.readings.subscribe().wait_for(are_all_in)).await);
        let [first, second, range] = fresh(&self.readings.borrow());
        Ok(Feeling { touch: first.zip(second).filter(|_| hand.touch).map(Into::into), range })
    }

    fn set_laser(&mut self, switch: Switch) -> Result<(), Error> {
        self.laser.send(&msg::Bool { data: switch.is_on() }).map_err(not_sent)
    }

    fn note_errand(&mut self, spot: Point3<f64>) -> Result<(), Error> {
        self.plea = None;
        self.journal.note(Progress::Carrying(spot)).map_err(not_sent)
    }

    fn ask(&mut self, words: &str, target: &Board) -> Result<(), Error> {
        let plea = Help {
            id: self.next_id(),
            words: words.to_owned(),
            chore: Help::TIDY,
            target: board_message(target),
        };
        self.help.send(self.plea.insert(plea)).map_err(not_sent)
    }

    async fn pause(&mut self) {
        // A plea that cannot be sent now goes out after the next pause.
        drop(self.plea.as_ref().map(|plea| self.help.send(plea)));
        sleep(PAUSE).await;
    }
}
