//! A person's hand on the table.

use std::f64::consts::PI;

use kibitz_board::{Board, Player};
use kibitz_motion::{Transfer, next_transfer};
use kibitz_table::Place;
use nalgebra::{Point2, Point3, Vector3};

use super::World;
use super::pieces::Piece;
use crate::flaws;
use crate::person::{self, Course, Person, Reach};

/// A hand starts this far from where it is going, which is out of any camera's sight.
const AWAY: f64 = 2.0;
/// A player's hand moves so many metres a second, and takes so many seconds over a piece.
const UNHURRIED: f64 = 1.2;
const FIDDLING: f64 = 0.25;
/// A player sits within this many radians of opposite the arm.
const SEAT: f64 = PI / 4.0;

/// A piece that a hand will set down.
#[derive(Debug, Clone, Copy)]
pub(super) struct Deed {
    time: f64,
    piece: usize,
    to: Point2<f64>,
}

impl World {
    /// Starts `reach`, in place of any other.
    pub fn reach(&mut self, reach: Reach) {
        self.course = Some(Course::new(reach, self.time, AWAY));
    }

    /// Whether a hand is on its way, in or out.
    pub fn has_visitor(&self) -> bool {
        self.course.as_ref().is_some_and(|course| course.at(self.time).is_some())
    }

    /// A hand starts to make the board `target`, whatever the rules say.
    pub fn play_by_hand(&mut self, target: &Board) {
        let (mut board, mut moves) = (self.board(), Vec::new());
        let mut spots = Vec::from_iter(self.pieces.iter().map(|piece| piece.spot().xy()));
        while let Some(transfer @ Transfer { piece: kind, from, to }) =
            next_transfer(&board, target)
        {
            let centre = |place| self.table.locate(place, &self.board_pose).xy();
            let on = |place| {
                let is_near =
                    |i: &usize| (spots[*i] - centre(place)).norm() < self.table.squares.radius;
                (0..spots.len()).find(is_near)
            };
            let cache = || self.table.cache_for(kind);
            let own = |place| on(place).filter(|&i| self.pieces[i].kind == kind);
            let piece = from.map_or_else(|| cache().rev().find_map(own), |s| on(Place::Board(s)));
            let place = to.map(Place::Board).or_else(|| cache().find(|&place| on(place).is_none()));
            let Some((piece, aim)) = piece.zip(place.map(centre)) else { break };
            spots[piece] = aim + flaws::stray(&mut self.mishaps, self.faults.off_centre);
            moves.push((piece, spots[piece]));
            transfer.apply(&mut board);
        }
        self.move_by_hand(&moves);
    }

    /// A hand starts to take a piece of `owner` from beside the board, and to set it on `point`.
    pub fn set_by_hand(&mut self, owner: Player, point: Point2<f64>) {
        let is_spare = |piece: &Piece| {
            piece.kind.owner() == Some(owner) && !self.trays.0[0].covers(piece.spot().xy(), 0.0)
        };
        let piece = self.pieces.iter().rposition(is_spare);
        self.move_by_hand(piece.map(|piece| (piece, point)).as_slice());
    }

    fn move_by_hand(&mut self, moves: &[(usize, Point2<f64>)]) {
        let height = self.table.squares.floor + self.table.pieces.height;
        let places = moves.iter().flat_map(|&(piece, to)| [self.pieces[piece].spot().xy(), to]);
        let stops = places.map(|at| (Point3::new(at.x, at.y, height), FIDDLING)).collect();
        let (person, bearing) = (Person::random(&mut self.mishaps), self.mishaps.within(SEAT));
        let course =
            Course::new(Reach { person, bearing, speed: UNHURRIED, stops }, self.time, AWAY);
        let deed = |(i, &(piece, to))| Deed { time: course.arrival(2 * i + 1), piece, to };
        self.deeds = moves.iter().enumerate().map(deed).collect();
        self.course = Some(course);
    }

    /// Sets down the pieces whose time has come.
    pub(super) fn catch_up(&mut self) {
        while let Some(Deed { piece, to, .. }) = self.deeds.pop_front_if(|d| d.time <= self.time) {
            self.land(piece, to - self.pieces[piece].spot().xy());
            // Neighbours that are off their points may leave it no room.
            let is_there =
                |other: &Piece| (other.spot().xy() - to).norm() < self.table.squares.radius;
            if !self.pieces.iter().any(is_there) {
                self.straighten();
                self.land(piece, to - self.pieces[piece].spot().xy());
            }
        }
    }

    /// Sets each piece that is well on a square in its middle.
    fn straighten(&mut self) {
        for square in self.table.size().squares() {
            let centre = self.table.locate(Place::Board(square), &self.board_pose);
            let is_on = |piece: &&mut Piece| {
                (piece.spot() - centre).xy().norm() < self.table.squares.radius / 2.0
            };
            if let Some(piece) = self.pieces.iter_mut().find(is_on) {
                piece.pose.translation = centre.into();
            }
        }
    }

    /// The metres between a person's hand and the nearest part of the arm, or a little less.
    pub fn gap_to_person(&self) -> Option<f64> {
        let tips = self.course.as_ref()?.at(self.time)?;
        let parts = self.arm.visuals(&self.with_lag(&self.state));
        let gaps = person::balls(tips).flat_map(|(centre, radius)| {
            parts.iter().map(move |part| {
                let half = part.shape.half_size();
                let beyond = part.pose.inverse_transform_point(&centre).coords.abs() - half;
                beyond.sup(&Vector3::zeros()).norm() - radius
            })
        });
        gaps.reduce(f64::min)
    }

    /// Whether a fingertip is in the guard's picture.
    pub fn shows_person(&self) -> bool {
        let tips = self.course.as_ref().and_then(|course| course.at(self.time));
        tips.zip(self.guard_camera.as_ref()).is_some_and(|(tips, (optics, pose))| {
            let seen = pose.inverse_transform_point(&tips.translation.vector.into());
            optics.lens.shows(&seen, 0.0).is_some()
        })
    }
}
