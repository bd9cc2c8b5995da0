//! What the arm must not hit: the table top, the trays, the pieces, the head and itself.

use kibitz_table::{BoardPose, Eye, Sighting, Stance, Table, Trays};
use nalgebra::{Isometry3, Point3, Vector2, Vector3};

use crate::body::Body;
use crate::{Arm, Error, Shape, Trajectory};

pub(crate) const TABLE_TOP: &str = "the table top";
const BOARD: &str = "the board";
/// A board from a shop may go on this many metres beyond its squares. Vision measures only those.
const BORDER: f64 = 0.01;
/// Metres kept from a piece's side, for vision's error and the joints' play; but no more than
/// this share of the room between neighbours.
const PIECE_MARGIN: f64 = 0.002;
const SHARE_OF_ROOM: f64 = 0.15;
/// Metres kept from the middle of a camera above the table: its body, and as much again.
const HEAD_MARGIN: f64 = 0.04;
/// Half the side of the table top, and half its thickness.
const SLAB: [f64; 2] = [3.0, 0.1];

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
        for (name, tray) in [BOARD, "a cache", "a cache"].into_iter().zip(trays) {
            let (centre, turn) = (tray.pose.translation.vector, tray.pose.rotation.angle());
            let border = if table.vision.taught.is_some() && name == BOARD { BORDER } else { 0.0 };
            let shape = Shape::Box((2.0 * tray.half_size.add_scalar(border)).push(tray.top).into());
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

    /// The same, with every piece moved `by` so much.
    pub fn shifted(&self, by: Vector2<f64>) -> Self {
        let mut scene = self.clone();
        scene.pieces.iter_mut().for_each(|piece| piece.pose.translation.vector += by.push(0.0));
        scene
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

    /// What a box with these sides would be in at `pose`, other than a piece.
    pub fn fixture_in(&self, sides: [f64; 3], pose: Isometry3<f64>) -> Option<&'static str> {
        self.fixture_hit(&Body::new(Shape::Box(sides), pose))
    }

    fn fixture_hit(&self, body: &Body) -> Option<&'static str> {
        self.fixtures.iter().find(|(_, fixture)| fixture.hits(body)).map(|&(name, _)| name)
    }

    /// A part of `arm` in `state`, and what it is in.
    pub fn collision(
        &self,
        arm: &Arm,
        state: &[f64],
        carried: Option<Point3<f64>>,
    ) -> Option<(String, &'static str)> {
        let piece_hit = |body: &Body| self.pieces.iter().any(|p| p.hits(body)).then_some("a piece");
        let hit = |body: &Body| self.fixture_hit(body).or_else(|| piece_hit(body));
        let of_arm = (arm.moving_parts(state)).find_map(|(link, part)| {
            Some((link.to_owned(), hit(&Body::new(part.shape, part.pose))?))
        });
        let in_itself = || Some((arm.link_in_another(state)?.to_owned(), "the arm itself"));
        of_arm.or_else(in_itself).or_else(|| {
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
