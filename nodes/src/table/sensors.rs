//! The simulator's clock, its joints' states, and the sensors in the hand.

use anyhow::Result;
use kibitz_bus::msg::{Clock, Header, JointState, Range, Vector3, Wrench, WrenchStamped};
use kibitz_bus::{Bus, Publisher, topics};
use kibitz_motion::{Trajectory, Waypoint};
use kibitz_sim::World;
use kibitz_table::Table;

use crate::convert::motion::state_message;
use crate::convert::stamp;

/// Joint states in a simulated second of motion. As a driver's do, they come by the clock.
const JOINT_RATE: f64 = 10.0;
/// The nearest and the furthest that a hobby ultrasonic sensor hears, in metres.
const RANGES: [f32; 2] = [0.02, 4.0];

pub(super) struct Sensors<'a> {
    table: &'a Table,
    clock: Publisher<Clock>,
    arm: Publisher<JointState>,
    head: Publisher<JointState>,
    range: Publisher<Range>,
    touch: [Publisher<WrenchStamped>; 2],
}

impl<'a> Sensors<'a> {
    pub fn new(bus: &Bus, table: &'a Table) -> Result<Self> {
        Ok(Self {
            table,
            clock: bus.publisher(topics::clock())?,
            arm: bus.publisher(topics::joint_states())?,
            head: bus.publisher(topics::pendulum_state())?,
            range: bus.publisher(topics::range())?,
            touch: [bus.publisher(topics::first_touch())?, bus.publisher(topics::second_touch())?],
        })
    }

    /// Has the arm follow `trajectory`, and reports its joints on the way.
    pub fn follow(&self, world: &mut World, trajectory: &Trajectory) -> Result<()> {
        let mut from = Waypoint { time: world.time(), state: world.state().to_vec() };
        for to in world.follow(trajectory) {
            let [first, last] = [&from, &to].map(|end| (end.time * JOINT_RATE) as u64);
            for time in (first + 1..=last).map(|tick| tick as f64 / JOINT_RATE) {
                self.arm.send(&state_message(world.model(), &from.toward(&to, time), time))?;
            }
            from = to;
        }
        Ok(())
    }

    pub fn report(&self, world: &World) -> Result<()> {
        let header =
            |frame: &str| Header { stamp: stamp(world.time()), frame_id: frame.to_owned() };
        self.clock.send(&Clock { clock: stamp(world.time()) })?;
        if let Some((link, range)) = self.table.hand.range_sensor.as_ref().zip(world.range()) {
            self.range.send(&Range {
                header: header(link),
                radiation_type: Range::ULTRASOUND,
                field_of_view: World::RANGE_FIELD as f32,
                min_range: RANGES[0],
                max_range: RANGES[1],
                range: range as f32,
                ..Range::default()
            })?;
        }
        let fingers =
            self.touch.iter().zip(self.table.arm.fingertips.iter().flatten()).zip(world.touch());
        for ((publisher, link), force) in fingers.filter(|_| self.table.hand.touch) {
            let wrench =
                Wrench { force: Vector3 { x: force, ..Vector3::default() }, ..Wrench::default() };
            publisher.send(&WrenchStamped { header: header(link), wrench })?;
        }
        self.arm.send(&state_message(world.model(), world.state(), world.time()))?;
        let joints = self.table.head_joints();
        if !joints.is_empty() {
            self.head.send(&JointState {
                header: header(""),
                name: joints.iter().map(|&joint| joint.to_owned()).collect(),
                position: world.stance().positions()[..joints.len()].to_vec(),
                ..JointState::default()
            })?;
        }
        Ok(())
    }
}
