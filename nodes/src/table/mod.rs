//! The simulated table, on the topics that a real robot's drivers would use.

mod cameras;
mod guard_camera;
mod sensors;

use std::time::Duration;

use anyhow::{Result, bail};
use kibitz_bus::msg::{self, FrameRequest, Help, JointTrajectory};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_motion::{Switch, Trajectory};
use kibitz_sim::World;
use kibitz_table::{Eye, Stance, Table, Viewer};
use tokio::time::{Instant, sleep, timeout_at};
use tracing::warn;

use self::cameras::Cameras;
use self::guard_camera::{FRAME, GuardCamera};
use self::sensors::Sensors;
use crate::convert::game::board;
use crate::convert::motion::trajectory;
use crate::{Journals, conductor};

/// While nothing happens, the sensors speak this often, in wall time.
const IDLE: Duration = Duration::from_millis(200);
/// At a set pace, the arm moves on this often, in wall time.
const TICK: Duration = Duration::from_millis(33);
/// The simulated seconds that a person takes to come and help.
const PERSON: f64 = 60.0;

enum Event {
    Arm(JointTrajectory),
    Head(JointTrajectory),
    Frame(Eye, FrameRequest),
    Laser(Switch),
    Help(Help),
    Hands(msg::Board),
}

/// Simulates `world`, which is of `table`: as fast as it can, or at `pace` simulated seconds a second.
pub async fn run(
    bus: &Bus,
    table: &Table,
    mut world: World,
    pace: Option<f64>,
    journals: &Journals,
) -> Result<()> {
    if let Some(journal) = conductor::unfinished_run(journals) {
        bail!("a simulated table cannot go on with a run: remove {}", journal.display());
    }
    let mut inbox = Inbox::default();
    inbox.listen(bus, topics::arm_command(), Event::Arm)?;
    inbox.listen(bus, topics::pendulum_command(), Event::Head)?;
    inbox.listen(bus, topics::laser(), |switch| Event::Laser(switch.data.into()))?;
    inbox.listen(bus, topics::hands(), Event::Hands)?;
    for eye in table.eyes() {
        inbox.listen(bus, topics::frame_request(eye), move |request| Event::Frame(eye, request))?;
    }
    for viewer in Viewer::ALL {
        inbox.listen(bus, topics::help(viewer), Event::Help)?;
    }
    let (sensors, mut cameras) = (Sensors::new(bus, table)?, Cameras::new(bus, table)?);
    let mut guard_camera = table.guard().map(|_| GuardCamera::new(bus)).transpose()?;
    let _there = bus.announce()?;

    // The simulated seconds that pass at one go, and the wall time between two goes: while something
    // moves, and while nothing does.
    let (span, [busy, idle]) = match guard_camera {
        Some(_) => (FRAME, [Duration::from_secs_f64(pace.map_or(0.0, |pace| FRAME / pace)), TICK]),
        None => (pace.map_or(f64::INFINITY, |pace| pace * TICK.as_secs_f64()), [TICK, IDLE]),
    };
    // Follows a span of a trajectory, and gives the rest.
    let follow = |world: &mut World, trajectory: &Trajectory| {
        let (now, rest) = trajectory.split(world.state(), span);
        sensors.follow(world, &now).map(|()| rest)
    };
    let (mut last_command, mut last_head, mut last_help) = (None, None, None);
    let (mut motion, mut due) = (None, Instant::now());
    loop {
        match timeout_at(due, inbox.next()).await {
            Ok(Event::Arm(command)) if last_command.as_ref() != Some(&command) => {
                match trajectory(world.model(), last_command.insert(command), world.state()) {
                    Ok(trajectory) if guard_camera.is_some() => motion = Some(trajectory),
                    Ok(trajectory) => motion = follow(&mut world, &trajectory)?,
                    Err(error) => {
                        warn!("the arm's controller refused a command: {error}")
                    }
                }
                due = Instant::now() + if motion.is_some() { busy } else { idle };
            }
            Ok(Event::Hands(wanted)) => {
                let wanted = board(&wanted).filter(|board| fits(table, board));
                wanted.into_iter().for_each(|board| world.play_by_hand(&board));
            }
            Ok(Event::Help(help)) if last_help != Some(help.id) => {
                last_help = Some(help.id);
                lend_a_hand(&mut world, table, &help);
            }
            Ok(Event::Head(command)) if last_head.as_ref() != Some(&command) => {
                let seconds = swing(&mut world, last_head.insert(command));
                sleep(Duration::from_secs_f64(pace.map_or(0.0, |pace| seconds / pace))).await;
            }
            // A repeat is not carried out twice.
            Ok(Event::Arm(_) | Event::Head(_) | Event::Help(_)) => {}
            Ok(Event::Frame(eye, request)) => cameras.photograph(&mut world, eye, request)?,
            Ok(Event::Laser(switch)) => world.set_laser(switch),
            Err(_) => {
                let (start, time) = (Instant::now(), world.time());
                match motion.take() {
                    Some(rest) => motion = follow(&mut world, &rest)?,
                    None => cameras.describe(world.time())?,
                }
                if let Some(guard_camera) = &mut guard_camera {
                    world.wait((time + FRAME - world.time()).max(0.0));
                    sensors.report(&world)?;
                    guard_camera.film(&mut world).await?;
                }
                due = start + if motion.is_some() || world.has_visitor() { busy } else { idle };
            }
        }
        sensors.report(&world)?;
    }
}

/// Gives the simulated seconds that it took. Joints that the command leaves out stay.
fn swing(world: &mut World, command: &JointTrajectory) -> f64 {
    let (start, mut positions) = (world.time(), world.stance().positions());
    let goals = command.points.last().map_or(&[][..], |point| &point.positions);
    if goals.is_empty() || !goals.iter().all(|goal| goal.is_finite()) {
        warn!("the pendulum's controller refused a command without an angle");
        return 0.0;
    }
    for (joint, position) in Stance::JOINTS.iter().zip(&mut positions) {
        let goal = command.joint_names.iter().zip(goals).find(|(name, _)| name == joint);
        *position = goal.map_or(*position, |(_, &goal)| goal);
    }
    world.swing(Stance::from_positions(positions));
    world.time() - start
}

/// Whether `board` has the table's squares, and only its kinds of piece.
fn fits(table: &Table, board: &kibitz_board::Board) -> bool {
    let kinds = table.kinds();
    board.cleared() == table.empty_board() && board.pieces().all(|piece| kinds.contains(&piece))
}

fn lend_a_hand(world: &mut World, table: &Table, help: &Help) {
    world.wait(PERSON);
    match help.chore {
        Help::TIDY => {
            let wanted = board(&help.target).filter(|board| fits(table, board));
            world.arrange(&wanted.unwrap_or(world.board()));
        }
        Help::GIVE_CARD => world.give_card(),
        _ => world.take_card(),
    }
}
