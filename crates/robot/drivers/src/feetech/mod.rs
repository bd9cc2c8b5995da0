//! An arm of Feetech STS servos, calibrated with LeRobot.

pub(crate) mod calibration;
mod line;
mod memory;
mod servo;

use std::thread::sleep;
use std::time::{Duration, Instant};

use kibitz_motion::{Arm, Switch, Trajectory};

pub(crate) use self::line::Line;
use self::line::TRIES;
use self::memory::{ACCELERATION, GOAL, Reading, Stored, TORQUE_SWITCH};
pub(crate) use self::servo::Servo;
use crate::pilot::state_at;
use crate::{Fault, Feetech, Left, Mapping, Motors};

/// The servos are read, and given new goals, this often.
const TICK: Duration = Duration::from_millis(20);
/// After lost packets or a busy computer, a motion goes on by at most this, and so never leaps.
const LONGEST_TICK: Duration = Duration::from_millis(60);
/// Servos that have not all answered for this long are asked one by one, to name the silent one.
const SILENCE: Duration = Duration::from_secs(1);
/// Readings in a row that must show an ailment, since one of heat or voltage may be a spike.
const AILING_READINGS: u32 = 15;
/// Steps a second that no servo reaches. A checksum of one byte lets some garbled readings through.
const IMPOSSIBLE_SPEED: f64 = 6000.0;
/// A servo's top speed over its joint's: room to catch up with its goal.
const HEADROOM: f64 = 1.5;
/// The highest setting that is still a limit.
const BRISK_ACCELERATION: u8 = 254;

/// The servos of one arm. They go on holding it when this is dropped.
pub struct Servos {
    line: Line,
    driven: Vec<Driven>,
    rest: Option<Vec<f64>>,
    trajectory: Trajectory,
    progress: f64,
    asked: Instant,
    heard: Instant,
    ailment: Option<Fault>,
}

struct Driven {
    servo: Servo,
    stored: Stored,
    torque_limit: u16,
    position: i32,
    ailing_readings: u32,
}

impl Servos {
    /// Checks every servo against the calibration file, and then has them hold the arm where it is.
    pub fn open(config: &Feetech, arm: &Arm, mappings: &[Mapping]) -> Result<Self, Fault> {
        let (servos, mut line) = (calibration::read(config, arm, mappings)?, Line::open(config)?);
        let mut driven = Vec::new();
        for servo in servos {
            let (stored, now) = line.ask(servo.id).ok_or_else(|| servo.silence())?;
            servo.inspect(&stored, &now)?;
            let share = if servo.is_gripper { config.gripper_torque } else { 1.0 };
            let torque_limit = stored.full_torque.min((share * 1000.0).round() as u16);
            let position = now.position;
            driven.push(Driven { servo, stored, torque_limit, position, ailing_readings: 0 });
        }
        driven.iter_mut().try_for_each(|driven| driven.switch_on(&mut line))?;
        Ok(Self {
            trajectory: Trajectory::hold(&state(&driven)),
            line,
            driven,
            rest: config.rest.clone(),
            progress: 0.0,
            asked: Instant::now(),
            heard: Instant::now(),
            ailment: None,
        })
    }

    fn ids(&self) -> Vec<u8> {
        self.driven.iter().map(|driven| driven.servo.id).collect()
    }

    fn read(&mut self) -> Result<Option<Vec<Reading>>, Fault> {
        let ids = self.ids();
        let Some(readings) = self.line.readings(&ids) else {
            if self.heard.elapsed() < SILENCE {
                return Ok(None);
            }
            let ask = |d: &Driven| self.line.reading(d.servo.id).ok_or_else(|| d.servo.silence());
            return self.driven.iter().map(ask).collect::<Result<_, _>>().map(Some);
        };
        let farthest = IMPOSSIBLE_SPEED * self.heard.elapsed().max(TICK).as_secs_f64();
        let is_possible = |(driven, now): (&Driven, &Reading)| {
            f64::from(now.position.abs_diff(driven.position)) < farthest
        };
        Ok(self.driven.iter().zip(&readings).all(is_possible).then_some(readings))
    }

    /// Notes what ails the servos, and catches one that has let go.
    fn nurse(&mut self, readings: &[Reading]) -> Result<(), Fault> {
        let mut has_slipped = false;
        for (driven, now) in self.driven.iter_mut().zip(readings) {
            driven.position = now.position;
            let ailment = driven.servo.check_health(&driven.stored, now).err();
            driven.ailing_readings = if ailment.is_some() { driven.ailing_readings + 1 } else { 0 };
            if driven.ailing_readings >= AILING_READINGS {
                self.ailment = self.ailment.take().or(ailment);
            }
            if !now.has_torque {
                let mend = "it may have lost power: check the supply and the cables";
                self.ailment.get_or_insert(Fault::new(&driven.servo, "it let go", mend));
                driven.switch_on(&mut self.line)?;
                has_slipped = true;
            }
        }
        if has_slipped {
            self.trajectory = Trajectory::hold(&state(&self.driven));
        }
        Ok(())
    }
}

fn state(driven: &[Driven]) -> Vec<f64> {
    driven.iter().map(|driven| driven.servo.radians(driven.position)).collect()
}

fn word(value: i32) -> [u8; 2] {
    (value as u16).to_le_bytes()
}

impl Driven {
    /// A servo heads for its goal the moment that it has torque, and after power-up that goal is 0.
    /// So the goal and the limits are written, and read back, first.
    fn switch_on(&mut self, line: &mut Line) -> Result<(), Fault> {
        let Self { ref servo, torque_limit, .. } = *self;
        let speed = (HEADROOM * servo.joint.speed / servo.per_step.abs()).min(i16::MAX.into());
        let is_set = (0..TRIES).any(|_| {
            let Some(before) = line.reading(servo.id) else { return false };
            self.position = before.position;
            let goal = before.position.clamp(servo.range[0], servo.range[1]);
            let words = [goal, 0, speed.ceil() as i32, torque_limit.into()].map(word);
            let settings = [&[BRISK_ACCELERATION], words.as_flattened()].concat();
            line.write(&[servo.id], ACCELERATION, &[settings]);
            line.reading(servo.id)
                .is_some_and(|now| now.goal == goal && now.torque_limit == torque_limit)
        });
        if is_set { self.set_torque(line, Switch::On) } else { Err(self.servo.silence()) }
    }

    fn set_torque(&self, line: &mut Line, switch: Switch) -> Result<(), Fault> {
        let on = switch.is_on();
        for _ in 0..TRIES {
            line.write(&[self.servo.id], TORQUE_SWITCH, &[vec![on.into()]]);
            if line.reading(self.servo.id).ok_or_else(|| self.servo.silence())?.has_torque == on {
                return Ok(());
            }
        }
        let mend = "hold the arm, and switch it off and on";
        Err(Fault::new(&self.servo, "its torque cannot be switched", mend))
    }
}

impl Motors for Servos {
    /// While a reading is missing no goal is sent, and the motion waits.
    fn sense(&mut self) -> Result<Option<Vec<f64>>, Fault> {
        sleep(TICK.saturating_sub(self.asked.elapsed()));
        self.asked = Instant::now();
        let Some(readings) = self.read()? else { return Ok(None) };
        self.progress += self.heard.elapsed().min(LONGEST_TICK).as_secs_f64();
        self.heard = Instant::now();
        self.nurse(&readings)?;

        // Goals are sent even at rest, which makes up for any that was lost.
        let setpoint = state_at(&self.trajectory, self.progress);
        let goal = |(driven, at): (&Driven, f64)| word(driven.servo.steps(at)).to_vec();
        let (ids, goals) = (self.ids(), Vec::from_iter(self.driven.iter().zip(setpoint).map(goal)));
        self.line.write(&ids, GOAL, &goals);
        Ok(Some(state(&self.driven)))
    }

    fn follow(&mut self, trajectory: &Trajectory) -> Result<(), Fault> {
        (self.trajectory, self.progress) = (trajectory.clone(), 0.0);
        Ok(())
    }

    fn progress(&self) -> f64 {
        self.progress
    }

    fn mend_for_a_stall(&self) -> &'static str {
        "clear what is in its way, or if it has hit the table, check the calibration"
    }

    fn ailment(&self) -> Option<Fault> {
        self.ailment.clone()
    }

    fn rest(&self) -> Option<Vec<f64>> {
        self.rest.clone()
    }

    /// Nothing watches the gripper's heat from now on, so it is always switched off.
    fn leave(&mut self, arm: Left) -> Result<(), Fault> {
        // One more tick sends the goals of a halt.
        let sent = self.sense().map(drop);
        let mut idle =
            self.driven.iter().filter(|driven| arm == Left::Resting || driven.servo.is_gripper);
        idle.try_for_each(|driven| driven.set_torque(&mut self.line, Switch::Off)).and(sent)
    }
}
