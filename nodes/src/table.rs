//! The simulated table, on the topics that a real robot's drivers would use.

use std::time::Duration;

use anyhow::{Result, bail};
use kibitz_bus::msg::{
    CameraInfo, Clock, FrameRequest, Header, Image, JointState, JointTrajectory, Truth,
};
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_motion::{Trajectory, Waypoint};
use kibitz_sim::World;
use kibitz_table::Table;
use tokio::time::{Instant, sleep, timeout_at};

use crate::convert::game::board_message;
use crate::convert::motion::{state_message, trajectory};
use crate::convert::picture::{camera_info, frame_message};
use crate::convert::{seconds, stamp};
use crate::{Journals, conductor, pendulum_camera};

/// While nothing happens, the sensors speak this often, in wall time.
const IDLE: Duration = Duration::from_millis(200);
/// At a set pace, the arm moves on this often, in wall time.
const TICK: Duration = Duration::from_millis(33);
/// Joint states in a simulated second of motion. As a driver's do, they come by the clock.
const JOINT_RATE: f64 = 10.0;
/// The most simulated seconds that a frame is waited for.
const LONGEST_WAIT: f64 = 10.0;

enum Event {
    Arm(JointTrajectory),
    Pendulum(JointTrajectory),
    Frame(FrameRequest),
}

/// Simulates `table`: as fast as it can, or at `pace` simulated seconds a second.
pub async fn run(
    bus: &Bus,
    table: &Table,
    seed: u64,
    pace: Option<f64>,
    journals: &Journals,
) -> Result<()> {
    if let Some(journal) = conductor::unfinished_run(journals) {
        bail!("a simulated table cannot go on with a run: remove {}", journal.display());
    }
    let mut inbox = Inbox::default();
    inbox.listen(bus, topics::arm_command(), Event::Arm)?;
    inbox.listen(bus, topics::pendulum_command(), Event::Pendulum)?;
    inbox.listen(bus, topics::frame_request(), Event::Frame)?;
    let mut drivers = Drivers::new(bus, table, World::new(table.clone(), seed)?)?;
    let _there = bus.announce()?;

    let (mut last_command, mut motion, mut due) = (None, None, Instant::now());
    loop {
        match timeout_at(due, inbox.next()).await {
            Ok(Event::Arm(command)) if last_command.as_ref() != Some(&command) => {
                let world = &drivers.world;
                match trajectory(world.arm(), last_command.insert(command), world.state()) {
                    Ok(trajectory) => motion = drivers.follow(&trajectory, pace)?,
                    Err(error) => {
                        eprintln!("warning: the arm's controller refused a command: {error}")
                    }
                }
                due = Instant::now() + if motion.is_some() { TICK } else { IDLE };
            }
            Ok(Event::Arm(_)) => {}
            Ok(Event::Pendulum(command)) => {
                let swing = drivers.swing(&command);
                sleep(Duration::from_secs_f64(pace.map_or(0.0, |pace| swing / pace))).await;
            }
            Ok(Event::Frame(request)) => drivers.photograph(request)?,
            Err(_) => {
                match motion.take() {
                    Some(rest) => motion = drivers.follow(&rest, pace)?,
                    None => drivers.describe_camera(drivers.world.time())?,
                }
                due = Instant::now() + if motion.is_some() { TICK } else { IDLE };
            }
        }
        drivers.report()?;
    }
}

struct Drivers<'a> {
    table: &'a Table,
    world: World,
    clock: Publisher<Clock>,
    arm_states: Publisher<JointState>,
    pendulum_states: Publisher<JointState>,
    frames: Publisher<Image>,
    infos: Publisher<CameraInfo>,
    truths: Publisher<Truth>,
    last_frame: Option<(FrameRequest, Image, Truth)>,
}

impl<'a> Drivers<'a> {
    fn new(bus: &Bus, table: &'a Table, world: World) -> Result<Self> {
        Ok(Self {
            table,
            world,
            clock: bus.publisher(topics::clock())?,
            arm_states: bus.publisher(topics::joint_states())?,
            pendulum_states: bus.publisher(topics::pendulum_state())?,
            frames: bus.publisher(topics::frame())?,
            infos: bus.publisher(topics::camera_info())?,
            truths: bus.publisher(topics::truth())?,
            last_frame: None,
        })
    }

    /// Follows all of `trajectory`, or one tick of it at `pace`, and gives the rest.
    fn follow(&mut self, trajectory: &Trajectory, pace: Option<f64>) -> Result<Option<Trajectory>> {
        let span = pace.map_or(f64::INFINITY, |pace| pace * TICK.as_secs_f64());
        let (now, rest) = trajectory.split(self.world.state(), span);
        let mut from = Waypoint { time: self.world.time(), state: self.world.state().to_vec() };
        for to in self.world.follow(&now) {
            let [first, last] = [&from, &to].map(|end| (end.time * JOINT_RATE) as u64);
            for time in (first + 1..=last).map(|tick| tick as f64 / JOINT_RATE) {
                let state = from.toward(&to, time);
                self.arm_states.send(&state_message(self.world.arm(), &state, time))?;
            }
            from = to;
        }
        Ok(rest)
    }

    /// Gives the simulated seconds that it took.
    fn swing(&mut self, command: &JointTrajectory) -> f64 {
        let start = self.world.time();
        match command.points.last().and_then(|point| point.positions.first()) {
            Some(&angle) if angle.is_finite() => self.world.swing(angle),
            _ => eprintln!("warning: the pendulum's controller refused a command without an angle"),
        }
        self.world.time() - start
    }

    fn photograph(&mut self, request: FrameRequest) -> Result<()> {
        let repeated = self.last_frame.take().filter(|(asked, ..)| *asked == request);
        let answer = repeated.unwrap_or_else(|| {
            let wait = seconds(request.not_before) - self.world.time();
            self.world.wait(wait.clamp(0.0, LONGEST_WAIT));
            let frame = frame_message(self.world.photograph(), stamp(self.world.time()));
            let truth =
                Truth { stamp: frame.header.stamp, board: board_message(&self.world.board()) };
            (request, frame, truth)
        });
        self.describe_camera(seconds(answer.1.header.stamp))?;
        let (_, frame, truth) = self.last_frame.insert(answer);
        self.truths.send(truth)?;
        Ok(self.frames.send(frame)?)
    }

    fn describe_camera(&self, time: f64) -> Result<()> {
        Ok(self.infos.send(&camera_info(&self.table.camera, stamp(time)))?)
    }

    fn report(&self) -> Result<()> {
        let (world, time) = (&self.world, self.world.time());
        self.clock.send(&Clock { clock: stamp(time) })?;
        self.arm_states.send(&state_message(world.arm(), world.state(), time))?;
        Ok(self.pendulum_states.send(&JointState {
            header: Header { stamp: stamp(time), frame_id: String::new() },
            name: vec![pendulum_camera::JOINT.into()],
            position: vec![world.pendulum_sent_to()],
            ..JointState::default()
        })?)
    }
}
