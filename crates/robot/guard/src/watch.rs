//! From frame after frame to whether the arm may move.

use std::collections::VecDeque;

use image::RgbImage;
use kibitz_motion::{Arm, Grasper};
use kibitz_table::{Guard, Table};

use crate::change::{Pair, colour};
use crate::checks::Checks;
use crate::coverage::{self, Uncovered};
use crate::mask::{self, largest_patch};
use crate::shade::Shade;
use crate::skin;

/// So many changed pixels together are a finger on the checks, its shade there, or a hand anywhere.
const FINGER: usize = 2;
const SHADE: usize = 3;
const HAND: usize = 20;
/// The way must have been clear for so many seconds.
const CALM: f64 = 0.4;
/// What looks like skin, but for so many seconds has neither moved nor had an arm, is a thing.
const LIFELESS: f64 = 3.0;

/// Why the arm may not move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each case has its message")]
pub enum Alarm {
    #[error("something reaches in over the checks")]
    Reach,
    #[error("something moves")]
    Motion,
    #[error("a hand is in sight")]
    Skin,
    #[error(
        "the guard's camera is covered, or does not see black and white checks all along its picture's edges"
    )]
    Blind,
    #[error("the guard has no fresh picture")]
    Stale,
}

impl Alarm {
    /// Every alarm.
    pub const ALL: [Self; 5] = [Self::Reach, Self::Motion, Self::Skin, Self::Blind, Self::Stale];

    /// Whether it is a person's doing, and will pass when they sit back.
    pub fn is_a_hand(self) -> bool {
        matches!(self, Self::Reach | Self::Motion | Self::Skin)
    }
}

/// The guard's judgement.
#[derive(Debug, Clone)]
pub struct Watch {
    guard: Guard,
    arm: Arm,
    /// The arm's latest states, each with its time.
    states: VecDeque<(f64, Vec<f64>)>,
    seen: Option<Seen>,
    /// The last frame's time, and whether that was no later than the one before.
    last: (f64, bool),
    /// The last alarm and its time; and the time of the last that was not for skin.
    alarm: (Alarm, f64),
    stirred: f64,
}

#[derive(Debug, Clone)]
struct Seen {
    checks: Checks,
    shade: Shade,
    /// The last frame in which the way was clear, and where the arm was in it.
    clear: (RgbImage, Vec<bool>),
    last: (RgbImage, Vec<bool>),
    /// The time of the first frame.
    start: f64,
}

impl Watch {
    /// Fails unless the table has a guard whose camera covers the arm's work.
    pub fn new(table: &Table, grasper: &Grasper) -> Result<Self, Uncovered> {
        let guard = table.guard.clone().ok_or(Uncovered::NoGuard)?;
        coverage::check(table, &guard, grasper)?;
        Ok(Self {
            guard,
            arm: grasper.arm.clone(),
            states: VecDeque::new(),
            seen: None,
            last: (f64::MIN, false),
            alarm: (Alarm::Stale, f64::MIN),
            stirred: f64::MIN,
        })
    }

    /// Notes where the arm's joints were at `time`.
    pub fn follow_arm(&mut self, time: f64, state: Vec<f64>) {
        self.states.retain(|(then, _)| (time - self.guard.latency..time).contains(then));
        self.states.push_back((time, state));
    }

    /// Whether the arm may move, by the frame that was taken at `time`.
    pub fn judge(&mut self, time: f64, frame: RgbImage) -> Result<(), Alarm> {
        // Waits are counted by the stamps, so after an old frame they begin anew with the next.
        let is_old = time <= self.last.0;
        let (_, follows_old) = std::mem::replace(&mut self.last, (time, is_old));
        match if is_old || follows_old { Err(Alarm::Stale) } else { self.look(time, frame) } {
            Err(Alarm::Skin) => self.alarm = (Alarm::Skin, time),
            Err(alarm) => (self.alarm, self.stirred) = ((alarm, time), time),
            Ok(()) => {}
        }
        if time - self.alarm.1 < CALM { Err(self.alarm.0) } else { Ok(()) }
    }

    fn look(&mut self, time: f64, frame: RgbImage) -> Result<(), Alarm> {
        if <[u32; 2]>::from(frame.dimensions()) != self.guard.lens().size {
            return Err(Alarm::Blind);
        }
        let states = Vec::from_iter(self.states.iter().map(|(_, state)| state.clone()));
        let (arm, width) = (mask::of_arm(&self.guard, &self.arm, &states), frame.width() as usize);
        let Some(seen) = &mut self.seen else {
            let checks = Checks::find(&frame).ok_or(Alarm::Blind)?;
            let (clear, last) = ((frame.clone(), arm.clone()), (frame, arm));
            self.seen = Some(Seen { checks, shade: Shade::default(), clear, last, start: time });
            return Err(Alarm::Stale);
        };
        // A live picture always has noise.
        if frame == seen.last.0 {
            return Err(Alarm::Stale);
        }
        let last = std::mem::replace(&mut seen.last, (frame, arm));
        let (frame, arm) = &seen.last;

        let reading = seen.checks.read(frame).ok_or(Alarm::Blind)?;
        let shaded = seen.shade.entering(frame, &reading.band);
        if largest_patch(reading.covered.into_iter(), width) >= FINGER
            || largest_patch(shaded.into_iter(), width) >= SHADE
        {
            return Err(Alarm::Reach);
        }
        let changed = |(before, arm_before): &(RgbImage, Vec<bool>)| {
            let pair = Pair::new(before, frame);
            Vec::from_iter((0..arm.len()).filter(|&i| !arm[i] && !arm_before[i] && pair.differs(i)))
        };
        let moved = changed(&last);
        if largest_patch(moved.iter().copied(), width) >= HAND {
            return Err(Alarm::Motion);
        }
        // Wood has the colour of skin, so only what is new can be a hand.
        let new = if seen.clear == last { moved } else { changed(&seen.clear) };
        let is_skin = skin::find(new.iter().map(|&i| colour(frame, i)));
        let skin = new.into_iter().zip(is_skin).filter_map(|(i, is_skin)| is_skin.then_some(i));
        if largest_patch(skin, width) >= HAND && time - self.stirred < LIFELESS {
            return Err(Alarm::Skin);
        }
        if time - seen.start < CALM {
            seen.checks.sharpen(frame);
        }
        seen.clear = seen.last.clone();
        Ok(())
    }
}
