//! An arm behind ros2_control. Only its joint states count, since a controller may report success
//! without having arrived.

mod outlet;

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;
use kibitz_bus::msg::{JointState, Time};
use kibitz_bus::{Bus, Delivery, Inbox, Topic, topics};
use kibitz_drivers::{Fault, Mapping, Motors, Ros2Control};
use kibitz_motion::Trajectory;
use tokio::task::JoinSet;

use self::outlet::Outlet;
use crate::convert::motion::trajectory_message;

/// States are passed on this often at most. A broadcaster may send hundreds a second.
const TICK: Duration = Duration::from_millis(20);
/// A joint's position is too old to be part of a state after this long.
const STALE: Duration = Duration::from_millis(500);
/// How long DDS takes to join a publisher to the controller. What is sent sooner is lost.
const DISCOVERY: Duration = Duration::from_secs(1);
/// Without a whole state for this long, the controller is lost. DDS finds it within two seconds.
const SILENCE: Duration = Duration::from_secs(5);

/// The newest sound position of one joint, in the controller's terms.
#[derive(Clone, Copy)]
struct Heard {
    position: f64,
    stamp: Time,
    when: Instant,
}

pub(super) struct Controller {
    mappings: Vec<Mapping>,
    outlets: Vec<Outlet>,
    /// What a controller said when it gave a goal up.
    failure: Option<Fault>,
    states_topic: String,
    heard: Arc<Mutex<Vec<Option<Heard>>>>,
    made: Instant,
    sensed: Instant,
    sent: Instant,
    _listener: JoinSet<()>,
}

impl Controller {
    pub fn new(bus: &Bus, config: &Ros2Control, mappings: Vec<Mapping>) -> Result<Self> {
        let all = mappings.len();
        let mut names = config
            .trajectory
            .iter()
            .chain(&config.gripper_trajectory)
            .chain([&config.joint_states]);
        if let Some(name) = names.find(|name| topics::all().iter().any(|own| own.name == **name)) {
            let mend = "start the controllers in a namespace, or remap as docs/drivers.md shows";
            return Err(Fault::new(name, "kibitz has a topic of this name itself", mend).into());
        }
        let outlets = Outlet::all(bus, config, all)?;

        let mut states = Inbox::of(bus, Topic::new(&config.joint_states, Delivery::Sensor))?;
        let (heard, mut listener) = (Arc::new(Mutex::new(vec![None; all])), JoinSet::new());
        let (notes, joints) = (heard.clone(), mappings.clone());
        listener.spawn(async move {
            loop {
                let state = states.next().await;
                note(&state, &joints, &mut notes.lock().unwrap_or_else(PoisonError::into_inner));
            }
        });
        let (states_topic, now) = (config.joint_states.clone(), Instant::now());
        let (made, sensed, sent, _listener) = (now, now, now, listener);
        Ok(Self {
            mappings,
            outlets,
            failure: None,
            states_topic,
            heard,
            made,
            sensed,
            sent,
            _listener,
        })
    }

    fn silence(&self, fresh: &[Option<Heard>]) -> Fault {
        let missing = self.mappings.iter().zip(fresh).filter(|(_, heard)| heard.is_none());
        let missing = Vec::from_iter(missing.map(|(mapping, _)| mapping.name.as_str()));
        let mend = if missing.len() == fresh.len() {
            "see that the joint state broadcaster is active, and that this node runs on ROS 2"
        } else {
            "under [joints], give each joint the `name` that it has there"
        };
        Fault::new(
            &self.states_topic,
            format!("no position comes for {}", missing.join(", ")),
            mend,
        )
    }
}

/// Takes each joint by its name, since a state may list them in any order, list only some, have NaN
/// for one, or have been overtaken by a newer state.
fn note(state: &JointState, mappings: &[Mapping], heard: &mut [Option<Heard>]) {
    let stamp = state.header.stamp;
    for (name, &position) in state.name.iter().zip(&state.position) {
        if let Some(joint) = mappings.iter().position(|mapping| mapping.name == *name)
            && position.is_finite()
            && state.name.len() == state.position.len()
            && heard[joint].is_none_or(|last| last.stamp <= stamp || last.when.elapsed() > STALE)
        {
            heard[joint] = Some(Heard { position, stamp, when: Instant::now() });
        }
    }
}

impl Motors for Controller {
    fn sense(&mut self) -> Result<Option<Vec<f64>>, Fault> {
        sleep(TICK.max(DISCOVERY.saturating_sub(self.made.elapsed())));
        let progress = self.progress();
        for outlet in &mut self.outlets {
            if !outlet.is_ready() {
                let mend = "see that the controller is active, with `ros2 action list`";
                let fault = Fault::new(&outlet.name, "there is no such action", mend);
                return if self.made.elapsed() > SILENCE { Err(fault) } else { Ok(None) };
            }
            self.failure = self.failure.take().or(outlet.tend(progress).err());
        }
        let heard = self.heard.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let fresh = Vec::from_iter(heard.iter().map(|h| h.filter(|h| h.when.elapsed() < STALE)));
        match fresh.iter().copied().collect::<Option<Vec<_>>>() {
            Some(joints) if joints.iter().any(|joint| joint.when > self.sensed) => {
                self.sensed = Instant::now();
                let positions = self.mappings.iter().zip(joints);
                Ok(Some(positions.map(|(mapping, at)| mapping.to_urdf(at.position)).collect()))
            }
            None if self.sensed.elapsed() > SILENCE => Err(self.silence(&fresh)),
            _ => Ok(None),
        }
    }

    /// A controller refuses a trajectory that lacks one of its joints, has another's, or ends in the
    /// past by its own clock. The stamp 0 means now, whatever that clock says.
    fn follow(&mut self, trajectory: &Trajectory) -> Result<(), Fault> {
        self.sent = Instant::now();
        for outlet in &mut self.outlets {
            let joints = outlet.joints.clone();
            let mappings = &self.mappings[joints.clone()];
            let names = mappings.iter().map(|mapping| mapping.name.clone()).collect();
            let mut message = trajectory_message(names, trajectory, 0.0);
            for point in &mut message.points {
                let positions = mappings.iter().zip(&point.positions[joints.clone()]);
                point.positions = positions.map(|(mapping, &at)| mapping.to_robot(at)).collect();
            }
            outlet.follow(message)?;
        }
        Ok(())
    }

    fn cancel(&mut self) -> Result<(), Fault> {
        let progress = self.progress();
        self.outlets.iter_mut().try_for_each(|outlet| outlet.cancel(progress))
    }

    fn repeat(&mut self) -> Result<(), Fault> {
        self.outlets.iter_mut().try_for_each(Outlet::repeat)
    }

    fn ailment(&self) -> Option<Fault> {
        self.failure.clone()
    }

    fn progress(&self) -> f64 {
        self.sent.elapsed().as_secs_f64()
    }

    fn mend_for_a_stall(&self) -> &'static str {
        "clear what is in its way, or see in the controller's log that it is active and has exactly \
         the joints that the robot's file gives it"
    }
}
