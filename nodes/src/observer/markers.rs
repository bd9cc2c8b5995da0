//! The table as the robot believes it to be, as rviz markers and as solids for the page.

use kibitz_board::{Board, Player};
use kibitz_bus::msg::{self, ColorRGBA, Marker, MarkerArray, View};
use kibitz_motion::{Arm, Shape, Trajectory, Visual};
use kibitz_reader::Reading;
use kibitz_table::{BoardPose, Place, Table};
use nalgebra::{Isometry3, Point3, Vector3};

use super::description::ROOT;
use crate::convert::game::{board_pose, reading};
use crate::convert::motion::pose_message;

type Colour = [f32; 3];
/// Of an empty square, of x and of o. A belief is their mixture.
const COLOURS: [Colour; 3] = [[0.95, 0.95, 0.92], [0.85, 0.2, 0.15], [0.15, 0.4, 0.9]];
const PATH: Colour = [0.2, 0.8, 0.3];
/// In metres: the thickness of a tile and of a line, and how high the beliefs float.
const THIN: f64 = 0.002;
const BELIEFS_HEIGHT: f64 = 0.03;
/// A longer path is drawn only this far.
const MOST_POINTS: usize = 2000;

pub(super) struct Scene<'a> {
    table: &'a Table,
    pose: BoardPose,
    /// The last board that a view was sure of, and the last reading.
    board: Board,
    reading: Option<Reading>,
    path: Vec<Point3<f64>>,
}

impl<'a> Scene<'a> {
    pub fn new(table: &'a Table) -> Self {
        let (pose, board) = (table.nominal_board_pose(), Board::from_fn(table.size(), |_| None));
        Self { table, pose, board, reading: None, path: Vec::new() }
    }

    pub fn see(&mut self, view: &View) {
        if let Some(reading) = reading(view).ok().filter(|read| read.size == self.table.size()) {
            (self.pose, self.board) =
                (board_pose(view.board_pose), reading.board().unwrap_or(self.board));
            self.reading = Some(reading);
        }
    }

    /// Shows the way of the tool.
    pub fn plan(&mut self, arm: &Arm, trajectory: &Trajectory) {
        let legs = trajectory.waypoints().windows(2);
        let states = legs.flat_map(|leg| arm.between(&leg[0].state, &leg[1].state));
        let tool = |state: Vec<f64>| arm.tool_pose(&state).translation.vector.into();
        self.path = states.take(MOST_POINTS).map(tool).collect();
    }

    fn above(&self, place: Place, height: f64) -> Point3<f64> {
        self.table.locate(place, &self.pose) + Vector3::z() * height
    }

    fn tiles(&self) -> impl Iterator<Item = (Point3<f64>, Colour)> {
        self.table.places().map(|place| (self.above(place, -THIN / 2.0), COLOURS[0]))
    }

    fn standing(&self) -> impl Iterator<Item = (Point3<f64>, Colour)> {
        let owner = |place| match place {
            Place::Board(square) => self.board.at(square),
            Place::Cache(player, index) => (index + self.board.count(player)
                < self.table.cache(player).len())
            .then_some(player),
        };
        let (colour, height) =
            (|player: Player| COLOURS[1 + player.index()], self.table.pieces.height);
        (self.table.places())
            .filter_map(move |place| Some((self.above(place, height / 2.0), colour(owner(place)?))))
    }

    /// The squares and the pieces.
    pub fn solids(&self) -> impl Iterator<Item = Visual> {
        let Table { squares, pieces, .. } = self.table;
        let solid = |shape| {
            move |(middle, colour): (Point3<f64>, Colour)| Visual {
                pose: middle.into(),
                shape,
                colour: colour.map(f64::from),
            }
        };
        let tiles =
            self.tiles().map(solid(Shape::Box([2.0 * squares.radius, 2.0 * squares.radius, THIN])));
        tiles.chain(self.standing().map(solid(Shape::Cylinder(pieces.width / 2.0, pieces.height))))
    }

    pub fn markers(&self) -> MarkerArray {
        let Table { squares, pieces, .. } = self.table;
        let beliefs = self.reading.iter().flat_map(|read| read.size.squares().zip(&read.beliefs));
        let beliefs = beliefs.map(|(square, belief)| {
            let mixed = |part: usize| (0..3).map(|i| belief.0[i] as f32 * COLOURS[i][part]).sum();
            (self.above(Place::Board(square), BELIEFS_HEIGHT), [0, 1, 2].map(mixed))
        });

        let (side, dot) = (2.0 * squares.radius, pieces.width / 4.0);
        MarkerArray {
            markers: vec![
                marker("board", Marker::CUBE_LIST, [side, side, THIN], self.tiles()),
                marker(
                    "pieces",
                    Marker::SPHERE_LIST,
                    [pieces.width, pieces.width, pieces.height],
                    self.standing(),
                ),
                marker("beliefs", Marker::CUBE_LIST, [dot; 3], beliefs),
                marker(
                    "path",
                    Marker::LINE_STRIP,
                    [THIN, 0.0, 0.0],
                    self.path.iter().map(|&p| (p, PATH)),
                ),
            ],
        }
    }
}

/// A stamp of zero has rviz use the latest frames.
fn marker(
    name: &str,
    kind: i32,
    [x, y, z]: [f64; 3],
    parts: impl Iterator<Item = (Point3<f64>, Colour)>,
) -> Marker {
    let rgba = |[r, g, b]: Colour| ColorRGBA { r, g, b, a: 1.0 };
    let part =
        |(p, colour): (Point3<f64>, _)| (msg::Point { x: p.x, y: p.y, z: p.z }, rgba(colour));
    let (points, colors): (Vec<_>, Vec<_>) = parts.map(part).unzip();
    Marker {
        header: msg::Header { frame_id: ROOT.into(), ..Default::default() },
        ns: name.into(),
        r#type: kind,
        action: if points.len() < 2 { Marker::DELETE } else { Marker::ADD },
        pose: pose_message(&Isometry3::identity()),
        scale: msg::Vector3 { x, y, z },
        color: rgba(COLOURS[0]),
        points,
        colors,
        ..Marker::default()
    }
}
