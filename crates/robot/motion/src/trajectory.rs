use crate::scene::TABLE_TOP;
use crate::{Arm, Error};

/// The longest trajectory, in seconds.
const MAX_DURATION: f64 = 3600.0;
/// How far a joint may be from where it should be: twice a hobby servo's backlash.
const TRACKING_TOLERANCE: f64 = 0.03;
/// A message's times are whole nanoseconds, so a joint at its limit can seem a little over it.
const SPEED_TOLERANCE: f64 = 1.0001;

/// A state, and when the arm is in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Waypoint {
    /// Seconds from the start.
    pub time: f64,
    /// A position for each joint.
    pub state: Vec<f64>,
}

/// One or more waypoints at rising times. Between two of them each joint moves evenly.
#[derive(Debug, Clone, PartialEq)]
pub struct Trajectory(pub(crate) Vec<Waypoint>);

impl Waypoint {
    /// The state at `time`, on the straight way to `next`.
    pub fn toward(&self, next: &Self, time: f64) -> Vec<f64> {
        blend(&self.state, &next.state, (time - self.time) / (next.time - self.time))
    }
}

impl Trajectory {
    /// The trajectory through `waypoints`.
    pub fn new(waypoints: Vec<Waypoint>) -> Result<Self, Error> {
        let is_rising = waypoints.is_sorted_by(|a, b| a.time < b.time);
        let in_range = waypoints.iter().all(|point| (0.0..=MAX_DURATION).contains(&point.time));
        if is_rising && in_range && !waypoints.is_empty() {
            Ok(Self(waypoints))
        } else {
            Err(Error::BadTimes)
        }
    }

    /// Staying in `state`.
    pub fn hold(state: &[f64]) -> Self {
        Self(vec![Waypoint { time: 0.0, state: state.to_vec() }])
    }

    /// Adds `state`, to be reached in `seconds`, or later if a joint of `arm` needs longer.
    pub(crate) fn extend(&mut self, arm: &Arm, state: Vec<f64>, seconds: f64) {
        let time = self.duration() + seconds.max(arm.least_time(self.end(), &state));
        self.0.push(Waypoint { time, state });
    }

    /// This, and then `next`, which starts where this ends.
    pub fn then(mut self, next: &Self) -> Self {
        let start = self.duration();
        let later = next.0.iter().filter(|point| point.time > 0.0);
        self.0.extend(later.map(|point| Waypoint { time: start + point.time, ..point.clone() }));
        self
    }

    /// The same way, at this share of the speed.
    pub fn slowed(mut self, share: f64) -> Self {
        self.0.iter_mut().for_each(|point| point.time /= share);
        self
    }

    /// The same way, slowing down over its last steps. A springy arm overshoots a sudden end.
    pub(crate) fn landing(mut self) -> Self {
        const STRETCHES: [f64; 2] = [3.0, 1.7];
        for (last, stretch) in (1..self.0.len()).rev().zip(STRETCHES) {
            let delay = (self.0[last].time - self.0[last - 1].time) * (stretch - 1.0);
            self.0[last..].iter_mut().for_each(|point| point.time += delay);
        }
        self
    }

    /// The waypoints.
    pub fn waypoints(&self) -> &[Waypoint] {
        &self.0
    }

    /// The last state.
    pub fn end(&self) -> &[f64] {
        &self.0[self.0.len() - 1].state
    }

    /// The time of the last state.
    pub fn duration(&self) -> f64 {
        self.0[self.0.len() - 1].time
    }

    /// Its first `seconds` for an arm that starts in `state`, and the rest if there is any.
    pub fn split(&self, state: &[f64], seconds: f64) -> (Self, Option<Self>) {
        let (first, rest) = self.0.split_at(self.0.partition_point(|point| point.time < seconds));
        let Some(next) = rest.first() else { return (self.clone(), None) };
        let start = Waypoint { time: 0.0, state: state.to_vec() };
        let state = first.last().unwrap_or(&start).toward(next, seconds);
        let later = |point: &Waypoint| Waypoint { time: point.time - seconds, ..point.clone() };
        let first = [first, &[Waypoint { time: seconds, state }]].concat();
        (Self(first), Some(Self(rest.iter().map(later).collect())))
    }

    /// What is left to do for an arm that was stopped in `state` on the way.
    pub fn resumed(&self, arm: &Arm, state: &[f64]) -> Self {
        const PAUSE: f64 = 0.1;
        let distance = |i: &usize| arm.least_time(state, &self.0[*i].state);
        let nearest = (0..self.0.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let (mut rest, mut earlier) = (Self::hold(state), None);
        for Waypoint { time, state } in &self.0[nearest.unwrap_or(0)..] {
            rest.extend(
                arm,
                state.clone(),
                earlier.replace(time).map_or(PAUSE, |then| time - then),
            );
        }
        rest
    }
}

impl Arm {
    /// The seconds that the slowest joint needs from one state to the other.
    pub fn least_time(&self, from: &[f64], to: &[f64]) -> f64 {
        let times =
            self.joints().iter().zip(from).zip(to).map(|((j, a), b)| (b - a).abs() / j.speed);
        times.fold(0.0, f64::max)
    }

    /// Fails unless the arm, now in `state`, can follow `trajectory` within its limits and above
    /// the table. A waypoint at time 0 must be where the arm is.
    pub fn check(&self, trajectory: &Trajectory, state: &[f64]) -> Result<(), Error> {
        if let Some(link) = self.link_below_table(state) {
            return Err(Error::StartInCollision { link });
        }
        if let Some(link) = self.link_below_table(trajectory.end()) {
            return Err(Error::GoalInCollision { part: link, obstacle: TABLE_TOP });
        }
        let mut last = &Waypoint { time: 0.0, state: state.to_vec() };
        for next in trajectory.waypoints() {
            self.check_range(&next.state)?;
            if next.time == 0.0 {
                self.check_arrival(&next.state, state)?;
            } else {
                self.check_segment(last, next)?;
            }
            last = next;
        }
        Ok(())
    }

    fn check_segment(&self, last: &Waypoint, next: &Waypoint) -> Result<(), Error> {
        for ((joint, from), to) in self.joints().iter().zip(&last.state).zip(&next.state) {
            let speed = (to - from).abs() / (next.time - last.time);
            if speed > joint.speed * SPEED_TOLERANCE {
                return Err(Error::TooFast {
                    joint: joint.name.clone(),
                    speed,
                    limit: joint.speed,
                });
            }
        }
        let collision =
            self.between(&last.state, &next.state).find_map(|s| self.link_below_table(&s));
        collision.map_or(Ok(()), |part| Err(Error::PathInCollision { part, obstacle: TABLE_TOP }))
    }

    /// States on the even way from `from` to `to`, the last included, a hundredth of a second
    /// apart at full speed.
    pub fn between(&self, from: &[f64], to: &[f64]) -> impl Iterator<Item = Vec<f64>> {
        const STATES_A_SECOND: f64 = 100.0;
        let steps = (self.least_time(from, to) * STATES_A_SECOND).ceil().max(1.0);
        (1..=steps as usize).map(move |step| blend(from, to, step as f64 / steps))
    }

    /// Fails if a joint is not where it should be. The gripper may have been stopped by a piece.
    pub fn check_arrival(&self, expected: &[f64], actual: &[f64]) -> Result<(), Error> {
        match (0..self.gripper()).find(|&i| (expected[i] - actual[i]).abs() > TRACKING_TOLERANCE) {
            Some(i) => {
                let joint = self.joints()[i].name.clone();
                Err(Error::OffCourse { joint, expected: expected[i], actual: actual[i] })
            }
            None => Ok(()),
        }
    }
}

/// The state that is `share` of the way from `from` to `to`. Rounding cannot take it past either.
pub(crate) fn blend(from: &[f64], to: &[f64], share: f64) -> Vec<f64> {
    let position =
        |(&a, &b): (&f64, &f64)| (a * (1.0 - share) + b * share).clamp(a.min(b), a.max(b));
    from.iter().zip(to).map(position).collect()
}
