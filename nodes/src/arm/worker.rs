//! Does the jobs that take time, one after another.

use std::collections::HashMap;

use anyhow::{Context, Result};
use kibitz_bus::msg::{self, ErrorCode, MotionResult, Move, Moved};
use kibitz_bus::{Bus, Publisher, topics};
use kibitz_motion::{Error, Grasper, Stage, Step, rearrange};
use kibitz_rules::Board;
use kibitz_table::{BoardPose, Table, Viewer};
use nalgebra::Point3;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::UnboundedReceiver;

use super::motor::Motor;
use crate::convert::game::board;
use crate::convert::motion::{point, trajectory, with_code};
use crate::eyes::Eyes;
use crate::journal::{Journal, Journals};

/// How often the arm starts over before it gives a move up.
const MAX_RETRIES: u32 = 3;

pub(super) enum Job {
    Move {
        agent: Viewer,
        request: Move,
        is_in_turn: bool,
    },
    /// `stops` is how many times the arm had been stopped when this was asked for.
    Motion {
        number: u32,
        motion: Motion,
        stops: u32,
    },
}

pub(super) enum Motion {
    Follow(msg::JointTrajectory),
    Pick(msg::Point),
    Place(msg::Point),
}

/// What a stop does to a job.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnStop {
    Fail,
    /// A game goes on after a stop, so an agent's move waits for the release.
    Pause,
}

/// How far the latest move has got.
#[derive(Serialize, Deserialize)]
enum Progress {
    /// The next piece in the hand belongs on this spot.
    Carrying(Point3<f64>),
    Made(Moved),
}

pub(super) struct Worker<'a> {
    table: &'a Table,
    grasper: &'a Grasper,
    motor: &'a Motor<'a>,
    eyes: Eyes,
    moved: HashMap<Viewer, Publisher<Moved>>,
    results: Publisher<MotionResult>,
    journal: Journal<Progress>,
}

impl<'a> Worker<'a> {
    pub fn new(
        bus: &Bus,
        table: &'a Table,
        grasper: &'a Grasper,
        motor: &'a Motor,
        journals: &Journals,
    ) -> Result<Self> {
        let moved = Viewer::AGENTS
            .into_iter()
            .map(|agent| Ok((agent, bus.publisher(topics::moved(agent))?)));
        let (eyes, results) =
            (Eyes::new(bus, Viewer::Arm)?, bus.publisher(topics::motion_result())?);
        let (moved, journal) = (moved.collect::<Result<_>>()?, journals.open("arm")?);
        Ok(Self { table, grasper, motor, eyes, moved, results, journal })
    }

    pub async fn run(mut self, mut queue: UnboundedReceiver<Job>) -> Result<()> {
        let (mut last_moves, mut motions) =
            (HashMap::<Viewer, Moved>::new(), HashMap::<u32, ErrorCode>::new());
        while let Some(job) = queue.recv().await {
            match job {
                Job::Move { agent, request, is_in_turn } => {
                    if is_in_turn && last_moves.get(&agent).is_none_or(|last| last.id != request.id)
                    {
                        last_moves.insert(agent, self.make(&request).await?);
                    }
                    let refusal =
                        Moved { id: request.id, code: ErrorCode::FAILURE, ..Moved::default() };
                    self.moved[&agent].send(
                        last_moves.get(&agent).filter(|m| m.id == request.id).unwrap_or(&refusal),
                    )?;
                }
                Job::Motion { number, motion, stops } => {
                    let error_code = match motions.remove(&number) {
                        Some(known) => known,
                        None if stops != self.motor.stops() => {
                            with_code::<()>(Err(Error::Preempted)).1
                        }
                        None => with_code(self.perform(&motion).await).1,
                    };
                    motions.insert(number, error_code.clone());
                    self.results.send(&MotionResult { motion: number, error_code })?;
                }
            }
        }
        Ok(())
    }

    async fn perform(&self, motion: &Motion) -> Result<(), Error> {
        let state = self.motor.state()?;
        let stages = match motion {
            Motion::Follow(message) => {
                return self.motor.follow(&trajectory(self.motor.arm, message, &state)?).await;
            }
            Motion::Pick(spot) => self.grasper.pick_up(&state, point(spot)?)?,
            Motion::Place(spot) => self.grasper.put_down(&state, point(spot)?)?,
        };
        self.go_through(&stages, OnStop::Fail).await
    }

    /// An agent is told only a number, so the words of a failure go to the person.
    async fn make(&mut self, request: &Move) -> Result<Moved> {
        self.journal.turn_to(request.id.sequence)?;
        if let Some(Progress::Made(moved)) = self.journal.entries().last() {
            return Ok(moved.clone());
        }
        let mut moved = Moved { id: request.id, code: ErrorCode::SUCCESS, ..Moved::default() };
        let made = match board(&request.target) {
            Some(target) => self.match_board(&target, &mut moved).await,
            None => Err(Error::NotABoard.into()),
        };
        if let Err(error) = made {
            eprintln!("warning: the arm gave up: {error:#}");
            moved.code =
                error.downcast_ref().map_or(ErrorCode::UNABLE_TO_AQUIRE_SENSOR_DATA, Error::code);
        }
        self.journal.note(Progress::Made(moved.clone())).map(|()| moved)
    }

    /// After a restart the hand may be down among the pieces, or hold one.
    async fn finish_transfer(&self) -> Result<(), Error> {
        let Some(&Progress::Carrying(spot)) = self.journal.entries().last() else { return Ok(()) };
        let state = self.motor.state()?;
        self.go_through(&[self.grasper.rise(&state)?], OnStop::Pause).await?;
        if self.grasper.grips(&state) {
            let put = self.grasper.put_down(&self.motor.state()?, spot)?;
            self.go_through(&put, OnStop::Pause).await?;
        }
        Ok(())
    }

    /// Looks, moves what is out of place, and looks again, until the board is `target`.
    async fn match_board(&mut self, target: &Board, moved: &mut Moved) -> Result<()> {
        self.finish_transfer().await?;
        let mut attempts = 0;
        loop {
            self.go_through(&[self.grasper.park(&self.motor.state()?)?], OnStop::Pause).await?;
            let (board, pose) = self.eyes.look(moved.id).await?;
            if board == *target {
                return Ok(());
            }
            if attempts > MAX_RETRIES {
                return Err(Error::WrongResult)
                    .with_context(|| format!("the board is {board}, not {target}"));
            }
            (moved.retries, attempts) = (attempts, attempts + 1);
            match self.transfer_all(board, target, &pose, moved).await {
                Err(error) if error.downcast_ref() != Some(&Error::MissedGrasp) => {
                    return Err(error);
                }
                _ => {}
            }
        }
    }

    async fn transfer_all(
        &mut self,
        board: Board,
        target: &Board,
        pose: &BoardPose,
        moved: &mut Moved,
    ) -> Result<()> {
        for transfer in rearrange(self.table, board, target)? {
            let pick = self
                .grasper
                .pick_up(&self.motor.state()?, self.table.locate(transfer.from, pose))?;
            // Planned now, so that no piece is picked up that cannot be put down.
            let holding = pick.last().map_or(self.motor.arm.park(), |stage| stage.trajectory.end());
            let spot = self.table.locate(transfer.to, pose);
            let put = self.grasper.put_down(holding, spot)?;
            self.journal.note(Progress::Carrying(spot))?;
            for stages in [pick, put] {
                moved.manipulations += 1;
                self.go_through(&stages, OnStop::Pause).await?;
            }
        }
        Ok(())
    }

    /// After a missed grasp it still retreats, so that the hand ends clear of the pieces.
    async fn go_through(&self, stages: &[Stage], on_stop: OnStop) -> Result<(), Error> {
        let mut grasp = Ok(());
        for stage in stages {
            let mut followed = self.motor.follow(&stage.trajectory).await;
            while followed == Err(Error::Preempted) && on_stop == OnStop::Pause {
                self.motor.wait_for_release().await;
                self.motor.wait_for_rest().await;
                followed = self
                    .motor
                    .follow(&stage.trajectory.resumed(self.motor.arm, &self.motor.state()?))
                    .await;
            }
            followed?;
            if stage.step == Step::Close && !self.grasper.is_holding(&self.motor.state()?) {
                grasp = Err(Error::MissedGrasp);
            }
        }
        grasp
    }
}
