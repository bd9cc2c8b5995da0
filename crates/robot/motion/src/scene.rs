//! What the arm must not hit: the table top, the trays, the pieces and the head.

use std::f64::consts::FRAC_PI_2;

use kibitz_table::{BoardPose, Eye, Sighting, Stance, Table, Trays};
use nalgebra::{Isometry3, Point3, Vector3};
use parry3d_f64::math::{Pose, Rotation, Vector};
use parry3d_f64::query::details::intersection_test_support_map_support_map as overlap;
use parry3d_f64::shape::{Cuboid, Cylinder, SupportMap};

use crate::{Arm, Error, Shape, Trajectory};

pub(crate) const TABLE_TOP: &str = "the table top";
/// Metres kept from a piece's side, for vision's error and the joints' play; but no more than
/// this share of the room between neighbours.
const PIECE_MARGIN: f64 = 0.002;
const SHARE_OF_ROOM: f64 = 0.15;
/// Metres kept from the middle of a camera above the table: its body, and as much again.
const HEAD_MARGIN: f64 = 0.04;
/// Half the side of the table top, and half its thickness.
const SLAB: [f64; 2] = [3.0, 0.1];

/// A convex solid, somewhere.
#[derive(Debug, Clone, Copy)]
struct Body {
    shape: Shape,
    pose: Isometry3<f64>,
    /// Half the sides of the upright box around it.
    reach: Vector3<f64>,
}

impl Body {
    fn new(shape: Shape, pose: Isometry3<f64>) -> Self {
        let half = shape.half_size();
        Self { shape, pose, reach: pose.rotation.to_rotation_matrix().matrix().abs() * half }
    }

    fn hits(&self, other: &Self) -> bool {
        let apart = (self.pose.translation.vector - other.pose.translation.vector).abs();
        apart <= self.reach + other.reach && {
            let ((one, at), (two, there)) = (self.for_parry(), other.for_parry());
            overlap(&at.inv_mul(&there), &*one, &*two)
        }
    }

    fn for_parry(&self) -> (Box<dyn SupportMap>, Pose) {
        let (shape, pose): (Box<dyn SupportMap>, _) = match self.shape {
            Shape::Box(size) => (Box::new(Cuboid::new(Vector::from(size) / 2.0)), self.pose),
            // parry's cylinders lie along y.
            Shape::Cylinder(radius, length) => (
                Box::new(Cylinder::new(length / 2.0, radius)),
                self.pose * Isometry3::rotation(Vector3::x() * FRAC_PI_2),
            ),
        };
        let position: [f64; 3] = pose.translation.vector.into();
        (
            shape,
            Pose::from_parts(position.into(), Rotation::from_array(pose.rotation.coords.into())),
        )
    }
}

/// The things on and above a table.
#[derive(Debug, Clone)]
pub struct Scene {
    fixtures: Vec<(&'static str, Body)>,
    pieces: Vec<Body>,
    piece_size: [f64; 2],
    margin: f64,
}

impl Scene {
    /// `table`, with its board at `board` and with these pieces.
    pub fn new(table: &Table, board: &BoardPose, pieces: &[Sighting]) -> Self {
        let slab = Shape::Box([2.0 * SLAB[0], 2.0 * SLAB[0], 2.0 * SLAB[1]]);
        let mut fixtures = vec![
            (TABLE_TOP, Body::new(slab, Isometry3::translation(0.0, 0.0, -SLAB[1]))),
            head(table),
        ];
        let trays = Trays::new(table, board).0;
        for (name, tray) in ["the board", "a cache", "a cache"].into_iter().zip(trays) {
            let (centre, turn) = (tray.pose.translation.vector, tray.pose.rotation.angle());
            let shape = Shape::Box((2.0 * tray.half_size).push(tray.top).into());
            let pose = Isometry3::new(centre.push(tray.top / 2.0), Vector3::z() * turn);
            fixtures.push((name, Body::new(shape, pose)));
        }
        let mut scene = Self {
            fixtures,
            pieces: Vec::new(),
            piece_size: [table.pieces.width, table.pieces.height],
            margin: PIECE_MARGIN.min(SHARE_OF_ROOM * (table.board.pitch - table.pieces.width)),
        };
        pieces.iter().for_each(|piece| scene.add(piece.spot));
        scene
    }

    /// `table` as its config has it, with no piece on it.
    pub fn bare(table: &Table) -> Self {
        Self::new(table, &table.nominal_board_pose(), &[])
    }

    /// Notes that a piece stands on `spot`.
    pub fn add(&mut self, spot: Point3<f64>) {
        let [width, height] = self.piece_size;
        let middle = Isometry3::translation(spot.x, spot.y, spot.z + height / 2.0);
        self.pieces.push(Body::new(Shape::Cylinder(width / 2.0 + self.margin, height), middle));
    }

    /// Forgets the piece that stands on `spot`, if one does.
    pub fn remove(&mut self, spot: Point3<f64>) {
        let apart = |piece: &Body| (piece.pose.translation.vector - spot.coords).xy().norm();
        let radius = self.piece_size[0] / 2.0;
        self.pieces.retain(|piece| apart(piece) > radius);
    }

    /// Fails if `arm` would hit something on `trajectory`. `carried` is the middle of a piece in
    /// the hand, in the tool's frame.
    pub fn check(
        &self,
        arm: &Arm,
        trajectory: &Trajectory,
        carried: Option<Point3<f64>>,
    ) -> Result<(), Error> {
        if let Some((part, obstacle)) = self.collision(arm, trajectory.end(), carried) {
            return Err(Error::GoalInCollision { part, obstacle });
        }
        let legs = trajectory.waypoints().windows(2);
        let states = legs.flat_map(|leg| arm.between(&leg[0].state, &leg[1].state));
        // An arm that was stopped among the pieces may leave them.
        let starts_in = self.collision(arm, &trajectory.waypoints()[0].state, carried).is_some();
        let hits = states.map(|state| self.collision(arm, &state, carried));
        match hits.skip_while(|hit| starts_in && hit.is_some()).flatten().next() {
            Some((part, obstacle)) => Err(Error::PathInCollision { part, obstacle }),
            None => Ok(()),
        }
    }

    /// A part of `arm` in `state`, and what it is in.
    pub fn collision(
        &self,
        arm: &Arm,
        state: &[f64],
        carried: Option<Point3<f64>>,
    ) -> Option<(String, &'static str)> {
        let piece_hit = |body: &Body| self.pieces.iter().any(|p| p.hits(body)).then_some("a piece");
        let hit = |body: &Body| {
            let fixture = self.fixtures.iter().find(|(_, fixture)| fixture.hits(body));
            fixture.map(|&(name, _)| name).or_else(|| piece_hit(body))
        };
        let of_arm = (arm.moving_parts(state)).find_map(|(link, part)| {
            Some((link.to_owned(), hit(&Body::new(part.shape, part.pose))?))
        });
        of_arm.or_else(|| {
            let [width, height] = self.piece_size;
            let middle = arm.tool_pose(state) * carried?;
            let piece = Body::new(Shape::Cylinder(width / 2.0, height), middle.coords.into());
            Some(("the piece in the hand".to_owned(), piece_hit(&piece)?))
        })
    }
}

/// A box around everywhere that the head can be, since the arm does not know where it is.
fn head(table: &Table) -> (&'static str, Body) {
    const ANGLES: i32 = 16;
    let swing = table.pendulum.as_ref().map_or(0.0, |pendulum| pendulum.swing);
    let angles = (-ANGLES..=ANGLES).map(|n| swing * f64::from(n) / f64::from(ANGLES));
    let cameras = angles.flat_map(|angle| {
        let stance = Stance { angle, ..Stance::default() };
        [Eye::Main, Eye::Second].map(|eye| table.camera_pose(eye, &stance).translation.vector)
    });
    let pivot = table.pendulum.iter().map(|p| Vector3::new(p.pivot[0], p.pivot[1], p.height));
    let nothing = (Vector3::repeat(f64::MAX), Vector3::repeat(f64::MIN));
    let (low, high) =
        cameras.chain(pivot).fold(nothing, |(low, high), at| (low.inf(&at), high.sup(&at)));
    let shape = Shape::Box((high - low).add_scalar(2.0 * HEAD_MARGIN).into());
    let name = if table.pendulum.is_some() { "the pendulum" } else { "the camera" };
    (name, Body::new(shape, ((low + high) / 2.0).into()))
}
