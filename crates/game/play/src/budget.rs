use std::time::{Duration, Instant};

/// How much a search may do. It ends at whichever limit comes first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Budget {
    /// Moves made, in thought. With only this limit, the same dice give the same result.
    pub steps: u64,
    /// By the wall clock.
    pub time: Duration,
}

impl Budget {
    /// So many steps, however long they take.
    pub const fn steps(steps: u64) -> Self {
        Self { steps, time: Duration::MAX }
    }

    /// As many steps as fit in `time`.
    pub const fn time(time: Duration) -> Self {
        Self { steps: u64::MAX, time }
    }

    /// Starts the clock.
    pub fn start(self) -> Meter {
        Meter { budget: self, start: Instant::now(), spent: 0, next_look: 0, is_out: false }
    }

    /// One of so many equal parts. A limit that is not set stays so.
    pub fn divided(self, parts: u32) -> Self {
        let steps = if self.steps == u64::MAX { u64::MAX } else { self.steps / u64::from(parts) };
        Self { steps, time: self.time / parts }
    }
}

/// What a search has used of its [`Budget`].
pub struct Meter {
    budget: Budget,
    start: Instant,
    spent: u64,
    next_look: u64,
    is_out: bool,
}

impl Meter {
    /// Counts `steps`, and says whether the search may go on.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> bool {
        self.spent += steps as u64;
        if self.spent >= self.next_look {
            // A step takes from nanoseconds to an interpreter's milliseconds.
            self.next_look = self.spent + self.spent / 64;
            self.is_out =
                self.spent >= self.budget.steps || self.start.elapsed() >= self.budget.time;
        }
        !self.is_out
    }

    /// What is not used yet.
    pub fn left(&self) -> Budget {
        let Budget { steps, time } = self.budget;
        Budget {
            steps: if steps == u64::MAX { steps } else { steps.saturating_sub(self.spent) },
            time: time.saturating_sub(self.start.elapsed()),
        }
    }
}
