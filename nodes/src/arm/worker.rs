//! Does the jobs that take time, one after another.

use std::collections::HashMap;

use anyhow::Result;
use kibitz_bus::msg::{self, ErrorCode, MotionResult, Move, Moved};
use kibitz_bus::{Bus, Publisher, topics};
use kibitz_handling::{Counts, Joints, Mover};
use kibitz_motion::{Error, Grasper, Scene, Step, Trajectory};
use kibitz_table::{Table, Viewer};
use tokio::sync::mpsc::UnboundedReceiver;
use tracing::warn;

use super::motor::Motor;
use super::senses::{Progress, Senses};
use crate::convert::game::board;
use crate::convert::motion::{point, trajectory, with_code};
use crate::journal::Journals;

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

pub(super) struct Worker<'a> {
    table: &'a Table,
    grasper: &'a Grasper,
    motor: &'a Motor<'a>,
    mover: Mover<'a>,
    senses: Senses<'a>,
    moved: HashMap<Viewer, Publisher<Moved>>,
    results: Publisher<MotionResult>,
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
        let (moved, results) =
            (moved.collect::<Result<_>>()?, bus.publisher(topics::motion_result())?);
        let (mover, senses) =
            (Mover::new(table, grasper), Senses::new(bus, table, motor, journals)?);
        Ok(Self { table, grasper, motor, mover, senses, moved, results })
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

    /// A stop fails it. After a missed grasp it still retreats, so that the hand ends clear of the pieces.
    async fn perform(&self, motion: &Motion) -> Result<(), Error> {
        let (state, mut scene) = (self.motor.state()?, self.motor.scene.borrow().clone());
        let stages = match motion {
            Motion::Follow(message) => {
                let trajectory = trajectory(self.motor.arm, message, &state)?;
                self.motor.arm.check(&trajectory, &state)?;
                scene.check(self.motor.arm, &Trajectory::hold(&state).then(&trajectory), None)?;
                return self.motor.follow(&trajectory).await;
            }
            Motion::Pick(spot) => {
                scene.remove(point(spot)?);
                self.grasper.pick_up(&state, point(spot)?, &scene)?
            }
            Motion::Place(spot) => {
                let stages = self.grasper.put_down(&state, point(spot)?, &scene)?;
                scene.add(point(spot)?);
                stages
            }
        };
        let mut grasp = Ok(());
        for stage in stages {
            self.motor.follow(&stage.trajectory).await?;
            if stage.step == Step::Close && !self.grasper.is_holding(&self.motor.state()?) {
                grasp = Err(Error::MissedGrasp);
            }
        }
        grasp.map(|()| drop(self.motor.scene.send_replace(scene)))
    }

    /// An agent is told only a number, so the words of a failure go to the person.
    async fn make(&mut self, request: &Move) -> Result<Moved> {
        self.senses.begin(request.id)?;
        if let Some(Progress::Made(moved)) = self.senses.journal.entries().last() {
            return Ok(moved.clone());
        }
        let mut counts = Counts::default();
        let made = async {
            let target = board(&request.target).ok_or(Error::NotABoard)?;
            self.finish_transfer().await?;
            self.mover.lay_out(&mut self.senses, &target, &mut counts).await
        };
        let code = made.await.inspect_err(|error| warn!("the arm gave up: {error}"));
        let code = code.map_or_else(|error| error.code(), |()| ErrorCode::SUCCESS);
        self.motor.scene.send_replace(self.mover.scene().clone());
        let moved = Moved {
            id: request.id,
            code,
            manipulations: counts.manipulations,
            retries: counts.retries,
        };
        self.senses.journal.note(Progress::Made(moved.clone())).map(|()| moved)
    }

    /// After a restart the hand may be down among the pieces, or hold one. The way was clear then.
    async fn finish_transfer(&mut self) -> Result<(), Error> {
        let Some(&Progress::Carrying(spot)) = self.senses.journal.entries().last() else {
            return Ok(());
        };
        let state = self.motor.state()?;
        self.senses.follow(&self.grasper.rise(&state)?.trajectory).await?;
        if self.grasper.grips(&state) {
            for stage in
                self.grasper.put_down(&self.motor.state()?, spot, &Scene::bare(self.table))?
            {
                self.senses.follow(&stage.trajectory).await?;
            }
        }
        Ok(())
    }
}
