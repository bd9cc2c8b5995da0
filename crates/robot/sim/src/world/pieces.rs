//! Where pieces come to rest, and how the board is nudged.

use std::f64::consts::TAU;

use kibitz_table::Trays;
use nalgebra::{Isometry2, Isometry3, Point2, Point3, Vector2, Vector3};

use super::World;
use crate::flaws;

/// A piece that lands where it cannot stand slides off, by steps of this many metres.
const SLIDE: f64 = 0.001;
const DIRECTIONS: u32 = 24;

#[derive(Debug, Clone)]
pub(super) struct Piece {
    pub kind: kibitz_board::Piece,
    /// The pose of the middle of its underside.
    pub pose: Isometry3<f64>,
}

impl Piece {
    pub fn spot(&self) -> Point3<f64> {
        self.pose.translation.vector.into()
    }
}

impl World {
    /// The pieces that are not in the hand.
    pub(super) fn standing(&self) -> impl Iterator<Item = &Piece> {
        let is_free = |&(i, _): &(usize, _)| self.held.is_none_or(|held| held.piece != i);
        self.pieces.iter().enumerate().filter(is_free).map(|(_, piece)| piece)
    }

    /// Whether a piece is over the edge of another.
    pub(super) fn overlaps(&self, piece: usize) -> bool {
        let apart = |other: &Piece| (other.spot() - self.pieces[piece].spot()).xy().norm();
        self.pieces.iter().filter(|other| apart(other) < self.table.pieces.width).count() > 1
    }

    /// The piece comes down `way` aside of where it is, or as near there as it can stand upright.
    pub(super) fn land(&mut self, piece: usize, way: Vector2<f64>) {
        let (pose, width) = (self.pieces[piece].pose, self.table.pieces.width);
        let is_clear = |spot: &Point2<f64>| {
            let others = self.pieces.iter().enumerate().filter(|&(i, _)| i != piece);
            let trays = || self.trays.0.iter().filter(|tray| tray.top > 0.0);
            others.into_iter().all(|(_, other)| (other.spot().xy() - spot).norm() >= width)
                && (trays().any(|tray| tray.covers(*spot, 0.0))
                    || trays().all(|tray| !tray.covers(*spot, width / 2.0)))
        };
        let aim = Point2::from(pose.translation.vector.xy() + way);
        let spiral = (0..).map(|n: u32| {
            let turn = Isometry2::rotation(TAU * f64::from(n) / f64::from(DIRECTIONS));
            aim + turn * Vector2::x() * SLIDE * f64::from(n.div_ceil(DIRECTIONS))
        });
        let spot = spiral.into_iter().find(is_clear).unwrap_or(aim);
        let (height, yaw) = (self.trays.support(spot), pose.rotation.euler_angles().2);
        self.pieces[piece].pose = Isometry3::new(spot.coords.push(height), Vector3::z() * yaw);
    }

    /// Something bumps the board, which takes its pieces along.
    pub fn nudge(&mut self) {
        let nominal = self.table.nominal_board_pose();
        let (before, range) = (nominal.inverse() * self.board_pose, self.faults.nudge_range);
        let shift =
            before.translation.vector + flaws::stray(&mut self.mishaps, self.faults.nudge_shift);
        let most_turn = self.table.simulation.board_turn + self.faults.nudge_turn;
        let turn = before.rotation.angle() + self.mishaps.within(self.faults.nudge_turn);
        let after =
            nominal * Isometry2::new(shift.cap_magnitude(range), turn.clamp(-most_turn, most_turn));

        let motion = after * self.board_pose.inverse();
        let motion = Isometry3::new(
            motion.translation.vector.push(0.0),
            Vector3::z() * motion.rotation.angle(),
        );
        for piece in self.pieces.iter_mut().filter(|p| self.trays.0[0].covers(p.spot().xy(), 0.0)) {
            piece.pose = motion * piece.pose;
        }
        (self.board_pose, self.trays) = (after, Trays::new(&self.table, &after));
        (0..self.pieces.len()).for_each(|piece| self.land(piece, Vector2::zeros()));
    }
}
