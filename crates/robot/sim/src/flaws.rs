//! How one simulated robot differs, for good, from its table's config.

use std::f64::consts::PI;

use kibitz_dice::Dice;
use kibitz_motion::{Arm, Sensor};
use kibitz_table::{Calibration, Faults, Lens, Table};
use nalgebra::{Isometry3, Vector2, Vector3};

/// A webcam's k2 is about this many times its k1.
const K2_PER_K1: f64 = -2.0;
/// Its tangential distortion is about this share of its k1.
const TANGENTIAL: f64 = 0.03;

/// The calibration that would be exactly right for the lenses and the arm.
pub(crate) fn draw(table: &Table, arm: &Arm, faults: &Faults, dice: &mut Dice) -> Calibration {
    let offsets = arm.joints()[..arm.gripper()].iter();
    let offsets =
        offsets.map(|joint| (joint.name.clone(), dice.within(faults.zero_offset))).collect();
    let base = Isometry3::new(
        stray(dice, faults.mount_shift).push(0.0),
        Vector3::z() * dice.within(faults.mount_turn),
    );
    let misfit = misfit(dice, [faults.mount_shift, faults.mount_turn]);
    let lenses =
        table.eyes().filter_map(|eye| Some((eye, lens(table.nominal_lens(eye)?, faults, dice))));
    Calibration {
        base: base.into(),
        palm_camera: arm.sensor_mount(Sensor::PalmCamera).map(|mount| (mount * misfit).into()),
        offsets,
        lenses: lenses.collect(),
        ..Calibration::default()
    }
}

/// The base may stand on pads, and whoever swept the gripper may have squeezed it past where it shuts.
pub(crate) fn draw_heights_and_grip(
    flaws: &mut Calibration,
    arm: &Arm,
    faults: &Faults,
    dice: &mut Dice,
) {
    flaws.base.xyz[2] = dice.between(0.0, faults.mount_shift);
    if !arm.has_cup() {
        let squeezed = -arm.shut().1 * dice.between(0.0, faults.zero_offset / 2.0);
        flaws.offsets.insert(arm.joints()[arm.gripper()].name.clone(), squeezed);
    }
}

pub(crate) fn lens(nominal: Lens, faults: &Faults, dice: &mut Dice) -> Lens {
    let k1 = dice.within(faults.distortion);
    let [p1, p2] = [0; 2].map(|_| dice.within(faults.distortion * TANGENTIAL));
    let off_centre = Vector2::from_fn(|_, _| dice.within(faults.centre_error));
    Lens {
        focal: nominal.focal * (1.0 + dice.within(faults.focal_error)),
        centre: nominal.centre + off_centre * f64::from(nominal.size[0]),
        distortion: [k1, K2_PER_K1 * k1, p1, p2, 0.0],
        ..nominal
    }
}

/// A small motion along and about each axis, within these metres and radians.
pub(crate) fn misfit(dice: &mut Dice, limits: [f64; 2]) -> Isometry3<f64> {
    let [shift, turn] = limits.map(|limit| Vector3::from_fn(|_, _| dice.within(limit)));
    Isometry3::new(shift, turn)
}

/// A step in any direction.
pub(crate) fn stray(dice: &mut Dice, longest: f64) -> Vector2<f64> {
    let (sine, cosine) = dice.within(PI).sin_cos();
    Vector2::new(cosine, sine) * dice.between(0.0, longest)
}
