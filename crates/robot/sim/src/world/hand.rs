//! The fingers and the sensors in the hand. To them every piece is an upright cylinder.

use kibitz_dice::Dice;
use kibitz_motion::{Sensor, Switch};
use nalgebra::{Isometry3, Point3, Vector2, Vector3};

use super::World;
use crate::flaws;

/// Half a finger's thickness.
const FINGER: f64 = 0.003;
/// Fingers that close further off a piece's middle than this share of its width push it out.
const OFF_CENTRE: f64 = 0.2;
/// A piece that is pushed out goes this share as far as one that bounces.
const SQUIRT: f64 = 0.3;
/// A piece that is to fall does so after a way of this many metres, which is less than any transfer.
const FALLS_AFTER: [f64; 2] = [0.005, 0.11];
/// Newtons on a finger that grips a piece, and on one that has come down on top of one.
const GRIP: f64 = 3.0;
const PRESS: f64 = 5.0;

/// A piece in the hand.
#[derive(Debug, Clone, Copy)]
pub(super) struct Held {
    pub piece: usize,
    in_tool: Isometry3<f64>,
    /// The gripper's position, at which the piece stops it.
    gripper: f64,
    /// How much further it can be carried.
    way_left: f64,
}

impl World {
    /// The angle of the range sensor's cone.
    pub const RANGE_FIELD: f64 = 0.26;

    /// The force on each fingertip, in newtons.
    pub fn touch(&self) -> [f64; 2] {
        let tips = self.arm.finger_ends(&self.with_lag(&self.state));
        let (width, height) = (self.table.pieces.width, self.table.pieces.height);
        [0, 1].map(|finger| {
            let outward = (tips[finger] - tips[1 - finger]).try_normalize(0.0).unwrap_or_default();
            let sole = tips[finger] + outward * FINGER;
            let is_under = |spot: Point3<f64>| {
                (spot - sole).xy().norm() < width / 2.0 + FINGER && sole.z < spot.z + height
            };
            match self.standing().any(|piece| is_under(piece.spot())) {
                true => PRESS,
                false => self.held.map_or(0.0, |_| GRIP),
            }
        })
    }

    /// The distance to the nearest thing before the range sensor, if there is such a sensor.
    pub fn range(&self) -> Option<f64> {
        let pose = self.arm.sensor_pose(Sensor::Range, &self.with_lag(&self.state))?;
        // The error goes by the time, so that asking more often changes nothing else.
        let error = Dice::stream(self.time.to_bits(), 0).within(self.faults.range_error);
        Some(self.beam(&pose, Self::RANGE_FIELD / 2.0).unwrap_or(f64::INFINITY) + error)
    }

    /// Switches the laser.
    pub fn set_laser(&mut self, switch: Switch) {
        self.is_laser_on = switch.is_on();
    }

    /// Where the laser makes a dot.
    pub fn laser_dot(&self) -> Option<Point3<f64>> {
        let pose = self.arm.sensor_pose(Sensor::Laser, &self.with_lag(&self.state))?;
        Some(pose * Point3::new(self.beam(&pose, 0.0)?, 0.0, 0.0)).filter(|_| self.is_laser_on)
    }

    /// How far a cone along the x axis of `pose` goes before it meets a level surface.
    fn beam(&self, pose: &Isometry3<f64>, cone: f64) -> Option<f64> {
        let (origin, way) = (Point3::from(pose.translation.vector), pose * Vector3::x());
        let down_to = |height: f64| (height - origin.z) / way.z;
        let on_top = self.pieces.iter().filter_map(|piece| {
            let distance = down_to(piece.spot().z + self.table.pieces.height);
            let aside = (origin + way * distance - piece.spot()).xy().norm();
            (aside < self.table.pieces.width / 2.0 + cone * distance).then_some(distance)
        });
        let ground = down_to(self.trays.support((origin + way * down_to(0.0)).xy()));
        on_top.chain([ground]).filter(|&distance| distance > 0.0).min_by(f64::total_cmp)
    }

    /// Catches, carries and lets go as the motors come to `state`, and gives where they get to.
    pub(super) fn handle(&mut self, mut state: Vec<f64>) -> Vec<f64> {
        // Fingers that a piece has stopped are just its width apart, give or take rounding.
        const SLACK: f64 = 1e-6;
        if self.arm.has_cup() {
            self.suck(&state);
            return state;
        }
        let (gripper, width) = (self.arm.gripper(), self.table.pieces.width);
        let (shut, opening) = self.model.shut();
        let touching = shut - self.flaws.offsets[&self.model.joints()[gripper].name];
        if (state[gripper] - touching) * opening < 0.0 {
            state[gripper] = touching;
        }
        let (gap_before, gap) = (self.arm.gap(&self.state), self.arm.gap(&state));
        if gap > gap_before + SLACK {
            self.closing_from = state[gripper];
        }
        if gap_before >= width + SLACK && gap < width + SLACK && self.held.is_none() {
            self.held = self.catch(&self.with_lag(&state));
        }
        self.carry(&state, if gap <= width + SLACK { Switch::On } else { Switch::Off });
        state[gripper] = self.held.map_or(state[gripper], |held| held.gripper);
        state
    }

    /// Takes the piece in the hand along to `state`, unless it falls or is let go.
    pub(super) fn carry(&mut self, state: &[f64], grip: Switch) {
        let Some(mut held) = self.held.take() else { return };
        let pose = self.arm.tool_pose(&self.with_lag(state)) * held.in_tool;
        let before = std::mem::replace(&mut self.pieces[held.piece].pose, pose);
        held.way_left -= (pose.translation.vector - before.translation.vector).norm();
        if grip == Switch::Off {
            self.bumps += u32::from(self.overlaps(held.piece));
            self.land(held.piece, Vector2::zeros());
            if self.mishaps.chance(self.faults.nudge_rate) {
                self.nudge();
            }
        } else if held.way_left < 0.0 {
            let bounce = flaws::stray(&mut self.mishaps, self.faults.bounce);
            self.land(held.piece, bounce);
        } else {
            self.held = Some(held);
        }
    }

    /// The piece that the closing fingers have caught. They push it to midway between them.
    fn catch(&mut self, state: &[f64]) -> Option<Held> {
        let (width, height) = (self.table.pieces.width, self.table.pieces.height);
        let tips = self.arm.finger_ends(&self.arm.with_gripper(state, self.closing_from));
        let (span, gap) = ((tips[1] - tips[0]).xy().normalize(), (tips[1] - tips[0]).xy().norm());
        let place = |spot: Point3<f64>| {
            let to_piece = (spot - tips[0]).xy();
            let is_level = tips.iter().all(|tip| tip.z < spot.z + height);
            is_level.then(|| (to_piece.dot(&span), to_piece.perp(&span).abs()))
        };
        let (piece, (along, across)) = (self.pieces.iter().enumerate())
            .filter_map(|(i, piece)| Some((i, place(piece.spot())?)))
            .find(|(_, (along, across))| (0.0..gap).contains(along) && *across < width / 2.0)?;

        let margin = width / 2.0;
        let is_good = (margin..=gap - margin).contains(&along)
            && across <= width * OFF_CENTRE
            && tips.iter().all(|tip| tip.z >= self.pieces[piece].spot().z);
        if !is_good || self.mishaps.chance(self.faults.miss_rate) {
            let squirt = flaws::stray(&mut self.mishaps, self.faults.bounce * SQUIRT);
            self.land(piece, squirt);
            return None;
        }

        let gripper = self.arm.gripper_for(width).ok()?;
        let [one, other] = self.arm.finger_ends(&self.arm.with_gripper(state, gripper));
        let (axis, pose) = (span.push(0.0), &mut self.pieces[piece].pose);
        let to_middle = nalgebra::center(&one, &other).coords - pose.translation.vector;
        pose.translation.vector += axis * axis.dot(&to_middle);
        Some(self.hold(piece, state, gripper))
    }

    /// The hand's hold on `piece`, which may not last.
    pub(super) fn hold(&mut self, piece: usize, state: &[f64], gripper: f64) -> Held {
        let way_left = match self.mishaps.chance(self.faults.drop_rate) {
            true => self.mishaps.between(FALLS_AFTER[0], FALLS_AFTER[1]),
            false => f64::INFINITY,
        };
        let in_tool = self.arm.tool_pose(state).inverse() * self.pieces[piece].pose;
        Held { piece, in_tool, gripper, way_left }
    }
}
