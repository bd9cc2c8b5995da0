//! From a LeRobot calibration file to the URDF's radians.
//!
//! `lerobot-calibrate` stores a homing offset in each servo, so that it reads half a turn in the
//! middle of its travel, and then records the lowest and the highest reading of a sweep by hand.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use kibitz_files::{MAX_TEXT_MIB, read_text, without_bom};
use kibitz_motion::{Arm, Joint};
use serde::Deserialize;

use super::memory::TURN;
use super::servo::{CALIBRATE, Servo};
use crate::joints::is_possible;
use crate::{Fault, Feetech, Mapping};

const RADIANS_PER_STEP: f64 = TAU / TURN as f64;
/// The highest id that is not the broadcast's.
const LAST_ID: u8 = 253;
/// A sweep this wide has gone through the seam, unless the joint turns nearly all the way round.
const WHOLE_SWEEP: i32 = 3900;
/// Radians of travel from which a joint counts as such. LeRobot does not sweep it.
const NEARLY_A_TURN: f64 = 5.0;
/// A sweep may be this many radians short of the URDF's travel. Its middle is off by half as much.
const SHORTFALL: f64 = 0.4;

#[derive(Deserialize)]
#[serde(expecting = "a joint's id, drive_mode, homing_offset, range_min and range_max")]
struct Entry {
    id: u8,
    drive_mode: u8,
    homing_offset: i32,
    range_min: i32,
    range_max: i32,
}

/// A servo for each of `arm`'s joints.
pub(crate) fn read(config: &Feetech, arm: &Arm, maps: &[Mapping]) -> Result<Vec<Servo>, Fault> {
    let file = config.calibration.display();
    let find = "set `calibration` to the file that `lerobot-calibrate` saved for this arm";
    let text =
        read_text(&config.calibration, MAX_TEXT_MIB).map_err(|e| Fault::new(&file, e, find))?;
    let entries: BTreeMap<String, Entry> =
        serde_json::from_str(without_bom(&text)).map_err(|e| Fault::new(&file, e, find))?;

    let mut servos = Vec::<Servo>::new();
    for (i, (joint, mapping)) in arm.joints().iter().zip(maps).enumerate() {
        let name = &mapping.name;
        let entry = entries.get(name).ok_or_else(|| {
            let mend = format!("under [joints], give {} the `name` that it has there", joint.name);
            Fault::new(&file, format!("it has no joint {name:?}"), mend)
        })?;
        let is_gripper = i == arm.gripper();
        let flaw = entry
            .flaw(joint, if is_gripper { 0.0 } else { joint.upper - joint.lower })
            .or_else(|| {
                servos.iter().any(|other| other.id == entry.id).then_some("has another joint's id")
            });
        if let Some(flaw) = flaw {
            return Err(Fault::new(&file, format!("{name} {flaw}"), CALIBRATE));
        }
        let servo = entry.servo(joint, mapping, is_gripper.then(|| arm.shut()));
        if !is_gripper && !servo.avoids_the_seam() {
            let problem = format!("{name} would cross the encoder's seam from 4095 to 0");
            return Err(Fault::new(
                &file,
                problem,
                format!("remove its `offset`, and {CALIBRATE}"),
            ));
        }
        servos.push(servo);
    }
    check_rest(config, arm).map(|()| servos)
}

impl Entry {
    /// Its sweep must cover about `needed` radians, for its zero to be known.
    fn flaw(&self, joint: &Joint, needed: f64) -> Option<&'static str> {
        let Self { id, drive_mode, homing_offset, range_min, range_max } = *self;
        let is_sound = id <= LAST_ID
            && drive_mode <= 1
            && (-TURN / 2..=TURN / 2).contains(&homing_offset)
            && (0..range_max).contains(&range_min)
            && range_max < TURN;
        if !is_sound {
            return Some("has a number that no servo can have");
        }
        let (sweep, travel) = (range_max - range_min, joint.upper - joint.lower);
        if sweep > WHOLE_SWEEP && travel < NEARLY_A_TURN {
            Some("has the encoder's seam from 4095 to 0 inside its travel")
        } else if f64::from(sweep) * RADIANS_PER_STEP < needed - SHORTFALL {
            Some("was not moved through all of its travel, so its zero is unknown")
        } else {
            None
        }
    }

    /// As in LeRobot, a joint's zero is the middle of its sweep, and a gripper's sweep starts with
    /// the fingers shut. For a gripper, `closed` is that position and the sign of opening.
    fn servo(&self, joint: &Joint, mapping: &Mapping, closed: Option<(f64, f64)>) -> Servo {
        let sign = if self.drive_mode == 1 { -mapping.sign } else { mapping.sign };
        let [low, high] = [self.range_min, self.range_max].map(f64::from);
        let (steps, (radians, opening)) = match closed {
            Some(closed) => (if sign > 0.0 { low } else { high }, closed),
            None => (low.midpoint(high), (0.0, 1.0)),
        };
        let per_step = sign * opening * RADIANS_PER_STEP;
        Servo {
            id: self.id,
            joint: joint.clone(),
            is_gripper: closed.is_some(),
            homing_offset: self.homing_offset,
            range: [self.range_min, self.range_max],
            zero: steps - (radians + mapping.offset) / per_step,
            per_step,
        }
    }
}

fn check_rest(config: &Feetech, arm: &Arm) -> Result<(), Fault> {
    let (Some(rest), joints) = (&config.rest, &arm.joints()[..arm.gripper()]) else {
        return Ok(());
    };
    if rest.len() == joints.len() && joints.iter().zip(rest).all(|(j, &at)| is_possible(j, at)) {
        return Ok(());
    }
    Err(Fault::new(
        "`rest` in the robot's file",
        format!("it must be {} positions in radians, within the joints' limits", joints.len()),
        "lay the arm down, and copy them from `kibitz doctor`",
    ))
}
