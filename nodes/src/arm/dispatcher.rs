//! Hears everything that comes to the arm, and never waits on a motion.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use kibitz_bus::msg::{
    self, ExecuteTrajectoryResponse, GraspResponse, Move, RequestId, SetBoolResponse, Turn,
};
use kibitz_bus::{Bus, Call, Inbox, Roster, topics};
use kibitz_table::{Table, Viewer};
use tokio::sync::mpsc::UnboundedSender;
use tokio::time::timeout;
use tracing::warn;

use super::motor::{Hold, Motor};
use super::permit::Permit;
use super::planning;
use super::worker::{Job, Motion};
use crate::convert::game::{is_sound, viewer_code};
use crate::journal::{ARM_STOP, Journal, Journals};
use crate::name_nodes;

/// The longest time between two checks for lost nodes.
const ROLL_CALL: Duration = Duration::from_millis(200);

enum Event {
    State(msg::JointState),
    Guard(msg::Clearance),
    Turn(Turn),
    Move(Viewer, Move),
    Forward(Call<msg::ComputeFk>),
    Inverse(Call<msg::ComputeIk>),
    JointPath(Call<msg::PlanKinematicPath>),
    StraightPath(Call<msg::ComputeCartesianPath>),
    Execute(Call<msg::ExecuteTrajectory>),
    Grasp(Call<msg::Grasp>, fn(msg::Point) -> Motion),
    Stop(Call<msg::SetBool>),
}

pub(super) struct Dispatcher<'a> {
    inbox: Inbox<Event>,
    motor: &'a Motor<'a>,
    jobs: UnboundedSender<Job>,
    turn: Option<Turn>,
    /// With no person at the table, none is needed.
    permit: Option<Permit>,
    roster: Roster,
    /// The nodes whose silence keeps the arm still.
    lost: Vec<&'static str>,
    /// Whether a person has stopped the arm. A restart must not release it.
    stopped: Journal<bool>,
    /// The number given to each motion that was asked for with an id, and the last one given.
    numbers: HashMap<RequestId, u32>,
    motions: u32,
}

impl<'a> Dispatcher<'a> {
    pub fn new(
        bus: &Bus,
        table: &Table,
        motor: &'a Motor,
        jobs: UnboundedSender<Job>,
        journals: &Journals,
    ) -> Result<Self> {
        let (roster, stopped) = (Roster::new(bus)?, journals.open(ARM_STOP)?);
        if stopped.entries().last() == Some(&true) {
            drop(motor.stop(Hold::Person));
        }
        let mut inbox = Inbox::default();
        inbox.listen(bus, topics::joint_states(), Event::State)?;
        let permit = table.guard().map(|guard| Permit::new(guard.latency));
        if permit.is_some() {
            drop(motor.stop(Hold::Guard));
            inbox.listen(bus, topics::clearance(), Event::Guard)?;
        }
        inbox.listen(bus, topics::turn(), Event::Turn)?;
        for agent in Viewer::AGENTS {
            inbox.listen(bus, topics::moves(agent), move |request| Event::Move(agent, request))?;
        }
        inbox.serve(bus, topics::compute_fk(), Event::Forward)?;
        inbox.serve(bus, topics::compute_ik(), Event::Inverse)?;
        inbox.serve(bus, topics::plan_kinematic_path(), Event::JointPath)?;
        inbox.serve(bus, topics::compute_cartesian_path(), Event::StraightPath)?;
        inbox.serve(bus, topics::execute_trajectory(), Event::Execute)?;
        inbox.serve(bus, topics::pick(), |call| Event::Grasp(call, Motion::Pick))?;
        inbox.serve(bus, topics::place(), |call| Event::Grasp(call, Motion::Place))?;
        inbox.serve(bus, topics::stop(), Event::Stop)?;
        Ok(Self {
            inbox,
            motor,
            jobs,
            turn: None,
            permit,
            roster,
            lost: Vec::new(),
            stopped,
            numbers: HashMap::new(),
            motions: 0,
        })
    }

    pub async fn run(mut self) -> Result<()> {
        let motor = self.motor;
        loop {
            // Joint states never pause for long, unless it is the table that is lost.
            let event = timeout(ROLL_CALL, self.inbox.next()).await;
            self.call_the_roll();
            let Ok(event) = event else {
                self.heed_the_guard();
                continue;
            };
            match event {
                Event::State(state) => motor.hear(&state),
                Event::Guard(word) => self.permit.iter_mut().for_each(|permit| permit.hear(&word)),
                Event::Turn(turn) if is_sound(&turn) => self.turn = Some(turn),
                Event::Turn(_) => {}
                Event::Move(agent, request) => self.queue_move(agent, request)?,
                Event::Forward(call) => call.answer(|asked| planning::forward(motor, asked)),
                Event::Inverse(call) => call.answer(|asked| planning::inverse(motor, asked)),
                Event::JointPath(call) => call.answer(|asked| planning::joint_path(motor, asked)),
                Event::StraightPath(call) => {
                    call.answer(|asked| planning::straight_path(motor, asked))
                }
                Event::Execute(call) => {
                    let motion = self
                        .queue(call.request.id, Motion::Follow(call.request.trajectory.clone()))?;
                    call.answer(|_| ExecuteTrajectoryResponse { motion });
                }
                Event::Grasp(call, what) => {
                    let motion = self.queue(call.request.id, what(call.request.spot.clone()))?;
                    call.answer(|_| GraspResponse { motion });
                }
                Event::Stop(call) => {
                    let response = if call.request.data { stop(motor) } else { release(motor) };
                    self.stopped.note(call.request.data)?;
                    call.answer(|_| response);
                }
            }
            self.heed_the_guard();
        }
    }

    fn heed_the_guard(&self) {
        let Some(permit) = &self.permit else { return };
        let may_move = self.motor.time().is_ok_and(|time| permit.holds_at(time));
        match (may_move, self.motor.is_held_by(Hold::Guard)) {
            (true, true) => self.motor.release(Hold::Guard),
            (false, false) => drop(self.motor.stop(Hold::Guard)),
            _ => {}
        }
    }

    /// During a run, the arm moves only while every node that it has known is there.
    fn call_the_roll(&mut self) {
        let is_running = self.turn.as_ref().is_some_and(|turn| turn.phase != Turn::FINISHED);
        let lost = if is_running { self.roster.silent(&[], Roster::LOST) } else { Vec::new() };
        if lost.is_empty() && !self.lost.is_empty() {
            self.motor.release(Hold::LostNode);
        } else if lost.iter().any(|node| !self.lost.contains(node)) {
            // Without joint states there is no halting, but no further command goes out.
            drop(self.motor.stop(Hold::LostNode));
            warn!("the arm has stopped: it hears nothing of {}", name_nodes(&lost));
        }
        self.lost = lost;
    }

    fn queue_move(&self, agent: Viewer, request: Move) -> Result<()> {
        // A move that has overtaken its turn will be sent again.
        let Some(turn) = self.turn.as_ref().filter(|turn| turn.id.sequence >= request.id.sequence)
        else {
            return Ok(());
        };
        let may_move = matches!(
            (turn.task, agent),
            (Turn::SET_UP | Turn::MOVE, _)
                | (Turn::POSE | Turn::TRY, Viewer::Wannabe)
                | (Turn::CALIBRATE, Viewer::Protagonist)
        );
        let is_in_turn = may_move && turn.id == request.id && turn.agent == viewer_code(agent);
        Ok(self.jobs.send(Job::Move { agent, request, is_in_turn })?)
    }

    fn queue(&mut self, id: RequestId, motion: Motion) -> Result<u32> {
        self.motions += 1;
        let is_anonymous = id == RequestId::default();
        let number = if is_anonymous {
            self.motions
        } else {
            *self.numbers.entry(id).or_insert(self.motions)
        };
        self.jobs.send(Job::Motion { number, motion, stops: self.motor.stops() })?;
        Ok(number)
    }
}

fn release(motor: &Motor) -> SetBoolResponse {
    motor.release(Hold::Person);
    SetBoolResponse { success: true, message: String::new() }
}

fn stop(motor: &Motor) -> SetBoolResponse {
    let failure = motor.stop(Hold::Person).err();
    SetBoolResponse {
        success: failure.is_none(),
        message: failure.map(|f| f.to_string()).unwrap_or_default(),
    }
}
