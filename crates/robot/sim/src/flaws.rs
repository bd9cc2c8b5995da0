//! How one simulated robot differs, for good, from its table's config.

use kibitz_motion::{Arm, Sensor};
use kibitz_table::{Calibration, Faults, Lens, Table};
use nalgebra::{Isometry3, Vector2, Vector3};

use crate::chance::Chance;

/// A webcam's k2 is about this many times its k1.
const K2_PER_K1: f64 = -2.0;
/// Its tangential distortion is about this share of its k1.
const TANGENTIAL: f64 = 0.03;

/// The calibration that would be exactly right for the lenses and the arm.
pub(crate) fn draw(table: &Table, arm: &Arm, faults: &Faults, chance: &mut Chance) -> Calibration {
    let offsets = arm.joints()[..arm.gripper()].iter();
    let offsets =
        offsets.map(|joint| (joint.name.clone(), chance.within(faults.zero_offset))).collect();
    let base = Isometry3::new(
        chance.step(faults.mount_shift).push(0.0),
        Vector3::z() * chance.within(faults.mount_turn),
    );
    let misfit = chance.misfit(faults.mount_shift, faults.mount_turn);
    let lenses =
        table.eyes().filter_map(|eye| Some((eye, lens(table.nominal_lens(eye)?, faults, chance))));
    Calibration {
        base: base.into(),
        palm_camera: arm.sensor_mount(Sensor::PalmCamera).map(|mount| (mount * misfit).into()),
        offsets,
        lenses: lenses.collect(),
        ..Calibration::default()
    }
}

pub(crate) fn lens(nominal: Lens, faults: &Faults, chance: &mut Chance) -> Lens {
    let k1 = chance.within(faults.distortion);
    let [p1, p2] = [0; 2].map(|_| chance.within(faults.distortion * TANGENTIAL));
    let off_centre = Vector2::from_fn(|_, _| chance.within(faults.centre_error));
    Lens {
        focal: nominal.focal * (1.0 + chance.within(faults.focal_error)),
        centre: nominal.centre + off_centre * f64::from(nominal.size[0]),
        distortion: [k1, K2_PER_K1 * k1, p1, p2, 0.0],
        ..nominal
    }
}
