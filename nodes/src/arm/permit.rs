//! The guard's permission to move, which runs out by itself.

use std::time::Duration;

use kibitz_bus::msg::Clearance;
use tokio::time::Instant;

use crate::convert::guard::verdict;
use crate::convert::seconds;

/// A frame's age goes by the joint states' clock. Should that stop too, so long in wall time ends it.
const SILENCE: Duration = Duration::from_secs(1);

pub(super) struct Permit {
    latency: f64,
    /// When the newest frame was taken, and when word of it came, if it was clear.
    clear: Option<(f64, Instant)>,
}

impl Permit {
    /// It does not hold until the guard has spoken.
    pub fn new(latency: f64) -> Self {
        Self { latency, clear: None }
    }

    pub fn hear(&mut self, word: &Clearance) {
        self.clear = verdict(word).ok().map(|()| (seconds(word.stamp), Instant::now()));
    }

    /// A frame from the future shows that the clocks differ, and then its age is not known.
    pub fn holds_at(&self, time: f64) -> bool {
        self.clear.is_some_and(|(taken, heard)| {
            (time - taken).abs() < self.latency && heard.elapsed() < SILENCE
        })
    }
}
