use crate::{Error, Trajectory};

/// The last stage before the motors: once stopped, it lets no motion through until it is released.
#[derive(Debug, Clone, Copy, Default)]
pub struct StopFilter {
    is_stopped: bool,
}

impl StopFilter {
    /// The command that halts an arm in `state`. It has one waypoint, because a controller
    /// rejects an empty trajectory and keeps moving.
    pub fn halt(state: &[f64]) -> Trajectory {
        Trajectory::hold(state)
    }

    /// Lets no more motion through.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// Lets motion through again.
    pub fn release(&mut self) {
        self.is_stopped = false;
    }

    /// `trajectory`, if it may be sent.
    pub fn pass<'a>(&self, trajectory: &'a Trajectory) -> Result<&'a Trajectory, Error> {
        if self.is_stopped { Err(Error::Preempted) } else { Ok(trajectory) }
    }

    /// Whether it is stopped.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }
}
