//! The suction cup.

use nalgebra::Vector2;

use super::World;
use super::hand::Held;

/// The cup seals within this share of a piece's width of its middle, and this many metres of its top.
const SEALS_WITHIN: f64 = 0.2;
const BELLOWS: f64 = 0.003;

impl World {
    /// Takes hold, carries and lets go as the motors come to `state`.
    pub(super) fn suck(&mut self, state: &[f64]) {
        let (was_on, is_on) = (self.arm.sucks(&self.state), self.arm.sucks(state));
        if is_on && !was_on {
            self.held = self.seal(&self.with_lag(state));
        }
        self.carry(state, is_on.into());
    }

    fn seal(&mut self, state: &[f64]) -> Option<Held> {
        let (cup, size) = (self.arm.tool_pose(state).translation.vector, &self.table.pieces);
        let piece = self.pieces.iter().position(|piece| {
            let way = cup - piece.spot().coords;
            way.xy().norm() <= SEALS_WITHIN * size.width && (way.z - size.height).abs() <= BELLOWS
        })?;
        if self.mishaps.chance(self.faults.miss_rate) {
            self.land(piece, Vector2::zeros());
            return None;
        }
        Some(self.hold(piece, state, state[self.arm.gripper()]))
    }
}
