//! Between the URDF's joints and the robot's, whose names, zeros and directions may differ.

use kibitz_motion::{Arm, Joint};

use crate::{Fault, Robot};

/// An arm that lies limp leans on stops that are up to this many radians past the URDF's limits.
const BEYOND_LIMITS: f64 = 0.3;

/// How the robot knows one of the URDF's joints.
#[derive(Debug, Clone, PartialEq)]
pub struct Mapping {
    /// Its name in the controller, or in the calibration file.
    pub name: String,
    /// The URDF's position when the robot's is 0.
    pub(crate) offset: f64,
    /// -1 if the two count in opposite directions, or else 1.
    pub(crate) sign: f64,
}

impl Mapping {
    /// The URDF's position for one of the robot's.
    pub fn to_urdf(&self, position: f64) -> f64 {
        self.sign * position + self.offset
    }

    /// The robot's position for one of the URDF's.
    pub fn to_robot(&self, position: f64) -> f64 {
        self.sign * (position - self.offset)
    }
}

impl Robot {
    /// A mapping for each of `arm`'s joints.
    pub fn mappings(&self, arm: &Arm) -> Result<Vec<Mapping>, Fault> {
        let (names, subject) = (arm.names(), "[joints] in the robot's file");
        if let Some(stray) = self.joints.keys().find(|name| !names.contains(name)) {
            let mend = format!("use one of {}", names.join(", "));
            return Err(Fault::new(subject, format!("the URDF has no joint {stray:?}"), mend));
        }
        let mut mappings = Vec::<Mapping>::new();
        for joint in names {
            let trim = self.joints.get(&joint).cloned().unwrap_or_default();
            let name = trim.name.unwrap_or(joint);
            if mappings.iter().any(|other| other.name == name) {
                let problem = format!("two joints have the name {name:?}");
                return Err(Fault::new(subject, problem, "give each its own"));
            }
            let sign = if trim.reversed { -1.0 } else { 1.0 };
            mappings.push(Mapping { name, offset: trim.offset, sign });
        }
        Ok(mappings)
    }
}

/// Whether `joint` can really be at `position`.
pub(crate) fn is_possible(joint: &Joint, position: f64) -> bool {
    (joint.lower - BEYOND_LIMITS..=joint.upper + BEYOND_LIMITS).contains(&position)
}

/// A joint that seems to be where it cannot be has a wrong zero, and must not be driven.
pub(crate) fn check_position(joint: &Joint, position: f64) -> Result<(), Fault> {
    if is_possible(joint, position) {
        return Ok(());
    }
    let Joint { name, lower, upper, .. } = joint;
    Err(Fault::new(
        name,
        format!("it reads {position:.2}, outside the URDF's range of {lower:.2} to {upper:.2}"),
        "move it into that range, or if it is there already, correct its `offset` or `reversed` \
         under [joints]",
    ))
}
