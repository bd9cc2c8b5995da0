//! The simulated table, on the topics that a real robot's drivers would use.

use std::time::Duration;

use anyhow::Result;
use kibitz_bus::msg::{Clock, Image, JointTrajectory, RequestId, Truth};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_sim::World;
use kibitz_table::Table;

use crate::convert::game::board_message;
use crate::convert::motion::{state_message, trajectory};
use crate::convert::picture::{camera_info, frame_message};
use crate::convert::stamp;

/// While nothing happens, the joint states are sent this often, in wall time.
const IDLE: Duration = Duration::from_millis(200);

enum Event {
    Arm(JointTrajectory),
    Pendulum(JointTrajectory),
    Frame(RequestId),
}

/// Simulates `table`.
pub async fn run(bus: &Bus, table: &Table, seed: u64) -> Result<()> {
    let (mut world, mut inbox) = (World::new(table.clone(), seed)?, Inbox::default());
    inbox.listen(bus, topics::arm_command(), Event::Arm)?;
    inbox.listen(bus, topics::pendulum_command(), Event::Pendulum)?;
    inbox.listen(bus, topics::frame_request(), |request| Event::Frame(request.id))?;
    let (states, clock) = (bus.publisher(topics::joint_states())?, bus.publisher(topics::clock())?);
    let (frames, infos) = (bus.publisher(topics::frame())?, bus.publisher(topics::camera_info())?);
    let truths = bus.publisher(topics::truth())?;
    let _there = bus.announce()?;

    let (mut last_command, mut last_frame) = (None, None::<(RequestId, Image)>);
    loop {
        match tokio::time::timeout(IDLE, inbox.next()).await {
            Ok(Event::Arm(command)) if last_command.as_ref() != Some(&command) => {
                match trajectory(world.arm(), last_command.insert(command), world.state()) {
                    Ok(trajectory) => {
                        for reached in world.follow(&trajectory).iter().rev().skip(1).rev() {
                            states.send(&state_message(
                                world.arm(),
                                &reached.state,
                                reached.time,
                            ))?;
                        }
                    }
                    Err(error) => {
                        eprintln!("warning: the arm's controller refused a command: {error}")
                    }
                }
            }
            Ok(Event::Pendulum(command)) => {
                let angle = command.points.last().and_then(|point| point.positions.first());
                angle
                    .filter(|angle| angle.is_finite())
                    .into_iter()
                    .for_each(|&angle| world.swing(angle));
            }
            Ok(Event::Frame(id)) => {
                let frame = match last_frame.take() {
                    Some((asked, frame)) if asked == id => frame,
                    _ => frame_message(world.photograph(), stamp(world.time())),
                };
                let stamp = frame.header.stamp;
                truths.send(&Truth { stamp, board: board_message(&world.board()) })?;
                infos.send(&camera_info(&table.camera, stamp))?;
                frames.send(&last_frame.insert((id, frame)).1)?;
            }
            Ok(Event::Arm(_)) | Err(_) => {}
        }
        clock.send(&Clock { clock: stamp(world.time()) })?;
        states.send(&state_message(world.arm(), world.state(), world.time()))?;
    }
}
