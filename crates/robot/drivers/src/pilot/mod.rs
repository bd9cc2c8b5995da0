//! What every real arm needs, whatever moves it.

mod motion;
mod pacing;
mod parking;

use std::time::{Duration, Instant};

use kibitz_motion::{Arm, Joint, Trajectory, Trim, Waypoint};
use kibitz_table::Table;

use self::motion::{Motion, OFF_COURSE, Phase};
pub(crate) use self::pacing::state_at;
use crate::joints::check_position;
use crate::{Fault, FirstMoves, Left, Motors};

/// A state that came this long ago no longer says where a moving arm is.
const STALE: Duration = Duration::from_millis(200);
/// The longest that states are held back. The arm node cannot halt after a second without one.
const LONGEST_QUIET: Duration = Duration::from_millis(600);
/// Radians of backlash and sag. A joint that is this little past its limit is reported at it,
/// since no plan can start beyond.
const PLAY: f64 = 0.05;
/// A joint goes on at its speed for about this many seconds after a halt. Calling it back to where it
/// was would take longer than stopping it there.
const COAST: f64 = 0.08;
/// Seconds in which a joint that has stopped short is pushed on.
const PUSH: f64 = 0.04;

/// Takes an arm from wherever it is found, through its commands, to where it is left.
pub struct Pilot<M> {
    motors: M,
    arm: Arm,
    first_moves: FirstMoves,
    /// The height at which the hand clears the pieces.
    clear_height: f64,
    state: Vec<f64>,
    speeds: Vec<f64>,
    sensed: Instant,
    reported: Instant,
    motion: Motion,
    trim: Trim,
}

impl<M: Motors> Pilot<M> {
    /// Waits to hear where the arm is, and moves nothing.
    pub fn new(mut motors: M, arm: Arm, table: &Table, first: FirstMoves) -> Result<Self, Fault> {
        let state = loop {
            if let Some(state) = motors.sense()? {
                break state;
            }
        };
        arm.joints().iter().zip(&state).try_for_each(|(joint, &at)| check_position(joint, at))?;
        Ok(Self {
            motors,
            trim: Trim::new(&arm),
            arm,
            first_moves: first,
            clear_height: table.squares.floor + table.pieces.height + table.arm.lift,
            motion: Motion::none(&state),
            speeds: vec![0.0; state.len()],
            state,
            sensed: Instant::now(),
            reported: Instant::now(),
        })
    }

    /// Where the joints were last seen.
    pub fn state(&self) -> &[f64] {
        &self.state
    }

    /// Takes the arm slowly to its park, where work begins, and says whether it got there. It
    /// halts as soon as that is not `wanted`: whoever ends a first move has seen it go wrong.
    pub fn wake(&mut self, wanted: impl Fn() -> bool) -> Result<bool, Fault> {
        let (mut from, fingers) = (self.origin(), &self.arm.joints()[self.arm.gripper()]);
        from[self.arm.gripper()] = from[self.arm.gripper()].clamp(fingers.lower, fingers.upper);
        let woken = parking::way_to_park(&self.arm, &from, self.clear_height)
            .and_then(|way| self.travel(&way, wanted));
        if woken != Ok(true) {
            drop(self.motors.leave(Left::Standing));
        }
        woken
    }

    /// Begins `asked`, in place of any other motion. A single waypoint at time 0 halts the arm.
    pub fn command(&mut self, asked: &Trajectory) -> Result<(), Fault> {
        let (origin, gripper) = (self.origin(), self.arm.gripper());
        let mut waypoints = asked.waypoints().to_vec();
        pacing::keep_grip(&mut waypoints, origin[gripper], self.state[gripper]);
        if asked.duration() == 0.0 {
            return self.halt(Some(waypoints[0].state[gripper]));
        }
        for waypoint in &waypoints {
            let in_range = self.arm.check_range(&self.within_limits(&waypoint.state));
            in_range.map_err(Fault::refusal)?;
        }
        // The arm node cannot tell when the fingers have arrived, so their moves keep their time.
        let moves_arm =
            waypoints.iter().any(|w| self.arm.check_arrival(&w.state, &origin).is_err());
        let is_slow = moves_arm && self.first_moves.count > 0;
        self.first_moves.count -= u32::from(is_slow);
        let speed = if is_slow { self.first_moves.speed } else { 1.0 };
        self.begin(pacing::paced(&self.arm, &origin, &waypoints, speed)?)
    }

    /// Keeps the arm going for a moment, and gives its state if there is one to report.
    ///
    /// The arm node takes the first state near a motion's end for its result, and judges a grasp
    /// by it. Real joints lag, so such states are held back until the joints are still.
    pub fn tick(&mut self) -> Result<Option<Vec<f64>>, Fault> {
        let is_new = self.sense()?;
        if let Some(ailment) = self.motors.ailment() {
            return Err(ailment);
        }
        let is_arriving = self.motion.phase == Phase::UnderWay
            && self.arm.check_arrival(self.motion.trajectory.end(), &self.state).is_ok();
        if !is_new || is_arriving && self.reported.elapsed() < LONGEST_QUIET {
            return Ok(None);
        }
        self.reported = Instant::now();
        Ok(Some(self.within_limits(&self.state)))
    }

    /// Halts, rises clear of the pieces and goes slowly to the park, and on to the motors' rest if
    /// they have one. Only there do they let go.
    pub fn park(mut self) -> Result<(), Fault> {
        let parked = self.go_to_rest();
        let left =
            self.motors.leave(if parked == Ok(true) { Left::Resting } else { Left::Standing });
        parked.and(left)
    }

    /// Halts, and leaves the motors holding the arm there.
    pub fn stand(mut self) -> Result<(), Fault> {
        let halted = self.come_to_a_halt();
        halted.and(self.motors.leave(Left::Standing))
    }

    /// Halts, and switches a pump off. Fingers keep their grip. It is for an arm that no one commands any more.
    pub fn abandon(&mut self) -> Result<(), Fault> {
        let off = self.arm.joints()[self.arm.gripper()].lower;
        self.halt(self.arm.has_cup().then_some(off))
    }

    /// Halts, and waits until the joints are still.
    fn come_to_a_halt(&mut self) -> Result<(), Fault> {
        self.halt(None)?;
        while self.motion.phase != Phase::Over {
            self.sense()?;
        }
        Ok(())
    }

    fn go_to_rest(&mut self) -> Result<bool, Fault> {
        self.halt(None)?;
        while !self.sense()? {}
        self.travel(&parking::way_to_park(&self.arm, &self.origin(), self.clear_height)?, || true)?;
        let Some(rest) = self.motors.rest() else { return Ok(false) };
        let from = self.origin();
        let rest = self.arm.with_gripper(&rest, from[self.arm.gripper()]);
        self.travel(&parking::glide(&self.arm, &from, &rest, 0.0), || true)
    }

    /// Goes slowly along all of `way`, unless that is no longer `wanted`.
    fn travel(&mut self, way: &[Waypoint], wanted: impl Fn() -> bool) -> Result<bool, Fault> {
        self.begin(pacing::paced(&self.arm, &self.origin(), way, self.first_moves.speed)?)?;
        while self.motion.phase != Phase::Over {
            if !wanted() {
                return self.come_to_a_halt().map(|()| false);
            }
            self.sense()?;
        }
        Ok(true)
    }

    /// Says whether a new state has come. A joint that has stalled is relieved, and is a fault.
    fn sense(&mut self) -> Result<bool, Fault> {
        if self.motion.phase == Phase::Halting {
            self.motors.repeat()?;
        }
        let Some(state) = self.motors.sense()? else { return Ok(false) };
        let seconds = self.sensed.elapsed().as_secs_f64().max(f64::EPSILON);
        self.speeds =
            state.iter().zip(&self.state).map(|(now, then)| (now - then) / seconds).collect();
        (self.state, self.sensed) = (state, Instant::now());
        let was_under_way = self.motion.phase == Phase::UnderWay;
        let Some(stalled) = self.motion.watch(&self.state, self.motors.progress()) else {
            if was_under_way && self.motion.phase == Phase::Over {
                self.try_again()?;
            }
            return Ok(true);
        };
        let (at, sent_to) = (self.state[stalled], self.setpoint()[stalled]);
        self.halt(None)?;
        let problem = format!("it stays at {at:.2}, and should be at {sent_to:.2}");
        Err(Fault::new(&self.arm.joints()[stalled].name, problem, self.motors.mend_for_a_stall()))
    }

    /// Stops where the arm can. The place that a halt names is older, and going back to it
    /// would be one more move. Only the `gripper` goes where it is told.
    fn halt(&mut self, gripper: Option<f64>) -> Result<(), Fault> {
        let mut here = self.origin();
        if self.motion.phase != Phase::Over && self.sensed.elapsed() < STALE {
            let joints = self.state.iter().zip(&self.speeds).zip(self.setpoint());
            let coasted = joints.map(|((&at, speed), sent_to)| {
                (at + speed * COAST).clamp(at.min(sent_to), at.max(sent_to))
            });
            here = self.arm.with_gripper(&Vec::from_iter(coasted), here[self.arm.gripper()]);
        }
        let gripper = gripper.unwrap_or(here[self.arm.gripper()]);
        let still = Trajectory::hold(&self.arm.with_gripper(&here, gripper));
        self.motors.cancel()?;
        self.begin(pacing::paced(&self.arm, &here, still.waypoints(), 1.0)?)?;
        self.motion.phase = Phase::Halting;
        Ok(())
    }

    /// Pushes on if a joint has come to rest short of its goal, as sag and dead band make it.
    fn try_again(&mut self) -> Result<(), Fault> {
        let goal = self.motion.trajectory.end().to_vec();
        let before = self.trim.command(&self.arm, &goal);
        if self.trim.adjust(&self.arm, &goal, &self.state) {
            let push = |from: &[f64], state| {
                pacing::paced(&self.arm, from, &[Waypoint { time: PUSH, state }], 1.0)
            };
            self.motors.follow(&push(&before, self.trim.command(&self.arm, &goal))?)?;
            let stay = push(&goal, goal.clone())?;
            self.motion = Motion::new(stay, &self.state);
        }
        Ok(())
    }

    fn begin(&mut self, trajectory: Trajectory) -> Result<(), Fault> {
        self.trim.restart(&self.arm, &trajectory.waypoints()[0].state, trajectory.end());
        self.motors.follow(&self.trim.commands(&self.arm, &trajectory))?;
        self.motion = Motion::new(trajectory, &self.state);
        Ok(())
    }

    fn setpoint(&self) -> Vec<f64> {
        state_at(&self.motion.trajectory, self.motors.progress())
    }

    /// Where a new motion starts. That is the setpoint, or the arm would sag a little with each
    /// motion and the fingers would loosen; but a joint that is far from it starts where it is.
    fn origin(&self) -> Vec<f64> {
        let mut origin = self.setpoint();
        let is_known = self.sensed.elapsed() < STALE || self.motion.phase == Phase::Over;
        for (start, &at) in origin.iter_mut().zip(&self.state).take(self.arm.gripper()) {
            if is_known && (*start - at).abs() > OFF_COURSE {
                *start = at;
            }
        }
        origin
    }

    fn within_limits(&self, state: &[f64]) -> Vec<f64> {
        let limited = |(joint, &at): (&Joint, &f64)| {
            let nearest = at.clamp(joint.lower, joint.upper);
            if (nearest - at).abs() <= PLAY { nearest } else { at }
        };
        self.arm.joints().iter().zip(state).map(limited).collect()
    }
}
