//! One servo as the calibration describes it, and whether the real one is fit to be driven.

use std::fmt;

use kibitz_motion::Joint;

use super::memory::{ALARMS, OVERLOAD, Reading, Stored, TURN};
use crate::Fault;
use crate::joints::check_position;

pub(super) const CALIBRATE: &str = "run `lerobot-calibrate` anew, starting with each joint in the \
                                    middle of its travel and then moving it to both ends";
/// The models with this memory table and an encoder of 4096 steps.
const MODELS: [(u16, &str); 2] = [(777, "STS3215"), (2825, "STS3250")];
/// °C under its own limit at which work stops, so that the arm is parked before a servo lets go.
const HEAT_MARGIN: u8 = 5;
/// Steps by which a joint may lean past its sweep. The servo pulls it back when it is switched on.
const LEANING: i32 = 60;

#[derive(Debug, Clone)]
pub(crate) struct Servo {
    pub id: u8,
    pub joint: Joint,
    pub is_gripper: bool,
    pub homing_offset: i32,
    /// The ends of the sweep, in steps.
    pub range: [i32; 2],
    /// The steps at the URDF's zero.
    pub zero: f64,
    /// Radians, and negative for a reversed joint.
    pub per_step: f64,
}

impl fmt::Display for Servo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "servo {} ({})", self.id, self.joint.name)
    }
}

impl Servo {
    pub fn radians(&self, steps: i32) -> f64 {
        (f64::from(steps) - self.zero) * self.per_step
    }

    /// The nearest goal within the sweep.
    pub fn steps(&self, radians: f64) -> i32 {
        ((self.zero + radians / self.per_step).round() as i32).clamp(self.range[0], self.range[1])
    }

    /// A servo never goes through the seam: it takes the long way round, into the joint's stop.
    pub fn avoids_the_seam(&self) -> bool {
        let ends = [self.joint.lower, self.joint.upper].map(|end| self.zero + end / self.per_step);
        ends.iter().all(|steps| (0.0..f64::from(TURN)).contains(steps))
    }

    pub fn silence(&self) -> Fault {
        let mend = "check the arm's power supply and the cable to that servo; a new servo gets its \
                    id from `lerobot-setup-motors`";
        Fault::new(self, "it does not answer", mend)
    }

    /// The name of its model, if nothing speaks against switching it on.
    pub fn inspect(&self, stored: &Stored, now: &Reading) -> Result<&'static str, Fault> {
        let fault = |problem: String, mend: &str| Err(Fault::new(self, problem, mend));
        let Some(&(_, model)) = MODELS.iter().find(|(number, _)| *number == stored.model) else {
            return fault(format!("its model number is {}", stored.model), "fit an STS3215");
        };
        if stored.mode != 0 {
            return fault(
                format!("it is in mode {}, not in position mode", stored.mode),
                CALIBRATE,
            );
        }
        let describe = |offset, [low, high]: [i32; 2]| {
            format!("the offset {offset} and range {low} to {high}")
        };
        let (has, should_have) = (
            describe(stored.homing_offset, stored.range),
            describe(self.homing_offset, self.range),
        );
        if has != should_have {
            return fault(
                format!("it holds {has}, but the calibration file has {should_have}"),
                "if that is this arm's file, run `lerobot-calibrate` and press Enter, which writes \
                 it to the servos",
            );
        }
        self.check_health(stored, now)?;
        let [low, high] = self.range;
        if !(0..TURN).contains(&now.position) {
            return fault(
                format!("it reads {}, so it counts on past the encoder's seam", now.position),
                "connect once with a recent LeRobot, which turns that off, and restart the servos",
            );
        }
        if !(low - LEANING..=high + LEANING).contains(&now.position) {
            let problem =
                format!("it reads {}, outside its range of {low} to {high}", now.position);
            return fault(problem, CALIBRATE);
        }
        check_position(&self.joint, self.radians(now.position))
            .map_err(|fault| Fault { subject: self.to_string(), ..fault })?;
        Ok(model)
    }

    pub fn check_health(&self, stored: &Stored, now: &Reading) -> Result<(), Fault> {
        let fault = |problem: String, mend| Err(Fault::new(self, problem, mend));
        let [low, high] = stored.volts;
        if !(low..=high).contains(&now.volts) {
            let problem = format!("it gets {:.1} V, and takes {low:.1} to {high:.1} V", now.volts);
            return fault(problem, "plug in the power supply that is made for these servos");
        }
        if now.temperature >= stored.temperature_limit.saturating_sub(HEAT_MARGIN) {
            let (heat, limit) = (now.temperature, stored.temperature_limit);
            let problem = format!("it is at {heat} °C, and lets go at {limit} °C");
            return fault(problem, "lay the arm down, switch it off and let it cool");
        }
        // A gripper in overload holds on with less torque, which is enough.
        let status = if self.is_gripper { now.status & !OVERLOAD } else { now.status };
        match ALARMS.iter().find(|(bit, _)| status & bit != 0) {
            Some((_, alarm)) => fault(
                format!("it reports {alarm}"),
                "see that the joint moves freely, and switch the arm off and on",
            ),
            None => Ok(()),
        }
    }
}
