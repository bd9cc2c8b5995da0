//! The simulator's camera for the guard, which never stops.

use std::time::Duration;

use anyhow::Result;
use kibitz_bus::msg::{Clearance, Image};
use kibitz_bus::{Bus, Inbox, Publisher, topics};
use kibitz_sim::{Fate, World};
use tokio::time::timeout;

use crate::convert::picture::guard_frame_message;
use crate::convert::stamp;

/// The simulated seconds from one frame to the next.
pub(super) const FRAME: f64 = 1.0 / 30.0;
/// Time waits this long for the guard, so that a busy computer does not look like a slow guard.
const PATIENCE: Duration = Duration::from_millis(300);

pub(super) struct GuardCamera {
    frames: Publisher<Image>,
    verdicts: Inbox<Clearance>,
}

impl GuardCamera {
    pub fn new(bus: &Bus) -> Result<Self> {
        let frames = bus.publisher(topics::guard_frame())?;
        Ok(Self { frames, verdicts: Inbox::of(bus, topics::clearance())? })
    }

    pub async fn film(&mut self, world: &mut World) -> Result<()> {
        let (time, is_lost) = (stamp(world.time()), world.fate() == Fate::Lost);
        if let Some(picture) = world.guard_frame().filter(|_| !is_lost) {
            self.frames.send(&guard_frame_message(picture, time))?;
            let verdict = async { while self.verdicts.next().await.stamp != time {} };
            drop(timeout(PATIENCE, verdict).await);
        }
        Ok(())
    }
}
