//! Joins the pilot to the bus. It has a thread of its own, since a serial line blocks.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use kibitz_bus::msg::{Heartbeat, JointState, JointTrajectory};
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_drivers::{Drive, Fault, FirstMoves, Motors, Pilot, Pump, Robot, Servos, WithPump};
use kibitz_motion::Arm;
use kibitz_table::Table;
use tokio::sync::watch;
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::{Instant, sleep_until};
use tracing::warn;

use super::controller::Controller;
use super::now;
use crate::convert::motion::{state_message, trajectory};

/// The arm node has died when five of its heartbeats are missing.
const SILENCE: Duration = Duration::from_secs(1);

enum Order {
    Follow(JointTrajectory),
    /// The arm node has died.
    Abandon,
}

/// When this is finished or dropped the arm parks; or with a person at the table, it stands.
pub(super) struct ArmDriver {
    inbox: Inbox<JointTrajectory>,
    heartbeats: Inbox<Heartbeat>,
    commands: Sender<Order>,
    /// It closes when the thread takes no more commands.
    is_awake: watch::Receiver<bool>,
    thread: JoinHandle<Result<()>>,
}

/// The thread's end.
struct Cockpit {
    arm: Arm,
    table: Table,
    first_moves: FirstMoves,
    commands: Receiver<Order>,
    states: Publisher<JointState>,
    is_awake: watch::Sender<bool>,
}

impl ArmDriver {
    pub fn start(bus: &Bus, table: &Table, robot: &Robot) -> Result<Self> {
        let (arm, inbox) = (Arm::new(table)?, Inbox::of(bus, topics::arm_command())?);
        let heartbeats = Inbox::of(bus, topics::heartbeat("arm"))?;
        let (mut mappings, (commands, queue)) = (robot.mappings(&arm)?, mpsc::channel());
        let cockpit = Cockpit {
            arm,
            table: table.clone(),
            first_moves: robot.first_moves,
            commands: queue,
            states: bus.publisher(topics::joint_states())?,
            is_awake: watch::Sender::new(false),
        };
        let firmata = robot.pump(table)?.cloned();
        let is_awake = cockpit.is_awake.subscribe();
        let thread = match robot.drive.clone() {
            Drive::Feetech(config) => spawn_blocking(move || {
                let servos = Servos::open(&config, &cockpit.arm, &mappings)?;
                cockpit.fly(servos)
            }),
            Drive::Ros2Control(config) => {
                mappings.truncate(mappings.len() - usize::from(firmata.is_some()));
                let motors = Controller::new(bus, &config, mappings)?;
                spawn_blocking(move || match firmata {
                    Some(firmata) => {
                        let (pump, arm) = (Pump::open(&firmata)?, cockpit.arm.clone());
                        cockpit.fly(WithPump { motors, pump, arm })
                    }
                    None => cockpit.fly(motors),
                })
            }
        };
        Ok(Self { inbox, heartbeats, commands, is_awake, thread })
    }

    /// Commands that came meanwhile were planned from somewhere else, and are dropped.
    pub async fn wait_until_awake(&mut self) -> Result<()> {
        self.is_awake.wait_for(|&is_awake| is_awake).await.context("the arm did not wake")?;
        self.inbox.clear();
        self.heartbeats.clear();
        Ok(())
    }

    /// Passes commands on for as long as the arm takes them, and halts it if the arm node falls silent.
    pub async fn serve(&mut self) -> Result<()> {
        let mut deadline = None;
        loop {
            tokio::select! {
                biased;
                command = self.inbox.next() => self.commands.send(Order::Follow(command))?,
                _ = self.heartbeats.next() => deadline = Some(Instant::now() + SILENCE),
                () = sleep_until(deadline.unwrap_or_else(Instant::now)), if deadline.is_some() => {
                    deadline = None;
                    self.commands.send(Order::Abandon)?;
                }
                changed = self.is_awake.changed() => changed?,
            }
        }
    }

    /// Waits until the arm is parked.
    pub async fn finish(self) -> Result<()> {
        drop(self.commands);
        self.thread.await?
    }
}

impl Cockpit {
    /// No joint states go out while the arm wakes or parks, so the arm node plans nothing then.
    fn fly(self, motors: impl Motors) -> Result<()> {
        let mut pilot = Pilot::new(motors, self.arm.clone(), &self.table, self.first_moves)?;
        if !pilot.wake(|| !matches!(self.commands.try_recv(), Err(TryRecvError::Disconnected)))? {
            warn!("the arm was still waking, and stays where it is");
            return Ok(());
        }
        self.is_awake.send_replace(true);
        let served = self.serve(&mut pilot);
        drop(self.is_awake);
        // The guard has no say in parking.
        match (served, if self.table.person { pilot.stand() } else { pilot.park() }) {
            (served, Ok(())) => served,
            (Ok(()), Err(fault)) => Err(anyhow!("the arm could not park: {fault}")),
            (Err(cause), Err(_)) => Err(anyhow!("the arm has stopped and could not park: {cause}")),
        }
    }

    fn serve(&self, pilot: &mut Pilot<impl Motors>) -> Result<()> {
        let mut last = None;
        loop {
            match self.commands.try_recv() {
                Ok(Order::Abandon) => {
                    last = None;
                    pilot.abandon()?;
                }
                Ok(Order::Follow(command)) if last.as_ref() == Some(&command) => {}
                Ok(Order::Follow(command)) => {
                    let asked = trajectory(&self.arm, last.insert(command), pilot.state())
                        .map_err(Fault::refusal);
                    if let Err(refusal) = asked.and_then(|asked| pilot.command(&asked)) {
                        warn!("{refusal}");
                    }
                }
                Err(TryRecvError::Empty) => {
                    if let Some(state) = pilot.tick()? {
                        self.states.send(&state_message(&self.arm, &state, now()))?;
                    }
                }
                Err(TryRecvError::Disconnected) => return Ok(()),
            }
        }
    }
}
