//! The guard: says of each frame whether the arm may move.

use anyhow::Result;
use futures::FutureExt;
use kibitz_bus::msg::{Image, JointState};
use kibitz_bus::{Bus, Inbox, topics};
use kibitz_guard::{Alarm, Watch};
use kibitz_motion::{Arm, Grasper};
use kibitz_table::Table;

use crate::convert::guard::clearance;
use crate::convert::picture::pixels;
use crate::convert::seconds;

enum Event {
    State(JointState),
    Frame(Image),
}

/// The guard of `table`, if its camera covers the arm's work.
pub fn watch(table: &Table) -> Result<Watch> {
    Ok(Watch::new(table, &Grasper::new(Arm::new(table)?, table)?)?)
}

/// Watches `table`. It sends no heartbeat: the arm stops far sooner, when its word grows old.
pub async fn run(bus: &Bus, table: &Table) -> Result<()> {
    let (mut watch, arm, mut inbox) = (watch(table)?, Arm::new(table)?, Inbox::default());
    inbox.listen(bus, topics::joint_states(), Event::State)?;
    inbox.listen(bus, topics::guard_frame(), Event::Frame)?;
    let clearances = bus.publisher(topics::clearance())?;
    loop {
        // A guard that has fallen behind skips to the newest frame.
        let (mut newest, mut event) = (None, Some(inbox.next().await));
        while let Some(heard) = event {
            match heard {
                Event::Frame(frame) => newest = Some(frame),
                Event::State(JointState { header, name, position, .. }) => {
                    if let Ok(state) = arm.state(&name, &position, None) {
                        watch.follow_arm(seconds(header.stamp), state);
                    }
                }
            }
            event = inbox.next().now_or_never();
        }
        if let Some(frame) = newest {
            let (stamp, picture) = (frame.header.stamp, pixels(&frame).or(Err(Alarm::Blind)));
            let verdict = picture.and_then(|picture| watch.judge(seconds(stamp), picture));
            clearances.send(&clearance(stamp, verdict))?;
        }
    }
}
