//! The table as the robot believes it to be, as rviz markers and as solids for the page.

use kibitz_board::{Board, Piece};
use kibitz_bus::msg::{self, ColorRGBA, Marker, MarkerArray, View};
use kibitz_motion::{Arm, Shape, Trajectory, Visual};
use kibitz_reader::Reading;
use kibitz_table::{BoardPose, Place, Table};
use nalgebra::{Isometry3, Point3, Vector3};

use super::description::ROOT;
use crate::convert::game::{Seen, board_pose};
use crate::convert::motion::pose_message;

type Colour = [f32; 3];
/// Of an empty square, of x and of o. A belief is their mixture.
const COLOURS: [Colour; 3] = [[0.95, 0.95, 0.92], [0.85, 0.2, 0.15], [0.15, 0.4, 0.9]];
const NEUTRAL: Colour = [0.45, 0.45, 0.45];
const PATH: Colour = [0.2, 0.8, 0.3];
/// In metres: the thickness of a tile and of a line, and how high the beliefs float.
const THIN: f64 = 0.002;
const BELIEFS_HEIGHT: f64 = 0.03;
/// A longer path is drawn only this far.
const MOST_POINTS: usize = 2000;

/// Something for the page to draw, with the letter that is on its top.
pub(super) struct Solid {
    pub visual: Visual,
    pub letter: Option<char>,
}

fn colour(piece: Piece) -> Colour {
    piece.owner().map_or(NEUTRAL, |side| COLOURS[1 + side.index()])
}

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
        let (pose, board) = (table.nominal_board_pose(), table.empty_board());
        Self { table, pose, board, reading: None, path: Vec::new() }
    }

    pub fn see(&mut self, view: &View) {
        if let Some(seen) =
            Seen::in_view(view).ok().filter(|own| own.reading.size == self.table.size())
        {
            (self.pose, self.board) =
                (board_pose(view.board_pose), seen.board().unwrap_or(self.board));
            self.reading = Some(seen.reading);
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
        let places = self.table.places().filter(|&place| !self.table.is_hole(place));
        places.map(|place| (self.above(place, -THIN / 2.0), COLOURS[0]))
    }

    /// The middle of each of the table's pieces. Those that are not on the board are taken to fill
    /// their caches from the first square.
    fn standing(&self) -> impl Iterator<Item = (Point3<f64>, Piece)> {
        self.table.kinds().into_iter().flat_map(move |kind| {
            let squares =
                self.board.cells().filter(move |&at| self.board.content(at).piece() == Some(kind));
            let cache = self.table.cache_for(kind);
            let places = squares.map(Place::Board).chain(cache.clone()).take(cache.count());
            places.map(move |place| (self.above(place, self.table.pieces.height / 2.0), kind))
        })
    }

    /// The letter of a piece, unless its colour says all.
    fn letter(&self, piece: Piece) -> Option<char> {
        let is_alike = |other: &Piece| *other != piece && other.owner() == piece.owner();
        self.table.kinds().iter().any(is_alike).then(|| piece.letter())
    }

    /// The squares and the pieces.
    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        let Table { squares, pieces, .. } = self.table;
        let solid = |shape, middle: Point3<f64>, colour: Colour, letter| Solid {
            visual: Visual { pose: middle.into(), shape, colour: colour.map(f64::from) },
            letter,
        };
        let tile = Shape::Box([2.0 * squares.radius, 2.0 * squares.radius, THIN]);
        let disc = Shape::Cylinder(pieces.width / 2.0, pieces.height);
        let tiles = self.tiles().map(move |(middle, colour)| solid(tile, middle, colour, None));
        let standing = self.standing();
        tiles.chain(
            standing.map(move |(at, piece)| solid(disc, at, colour(piece), self.letter(piece))),
        )
    }

    /// The table always has the same pieces, so each letter keeps its id, and none has to be deleted.
    fn letters(&self) -> impl Iterator<Item = Marker> {
        let Table { pieces, .. } = self.table;
        let lettered = self.standing().filter_map(|(at, piece)| Some((at, self.letter(piece)?)));
        (0..).zip(lettered).map(|(id, (middle, letter))| Marker {
            id,
            action: Marker::ADD,
            pose: pose_message(
                &(middle + Vector3::z() * (pieces.height + pieces.width) / 2.0).into(),
            ),
            text: letter.into(),
            color: ColorRGBA { r: 0.0, g: 0.0, b: 0.0, a: 1.0 },
            ..marker(
                "kinds",
                Marker::TEXT_VIEW_FACING,
                [0.0, 0.0, pieces.width],
                std::iter::empty(),
            )
        })
    }

    pub fn markers(&self) -> MarkerArray {
        let Table { squares, pieces, .. } = self.table;
        let beliefs = self.reading.iter().flat_map(|read| read.size.squares().zip(&read.beliefs));
        let beliefs = beliefs.filter(|&(square, _)| !self.table.is_hole(Place::Board(square))).map(
            |(square, belief)| {
                let mixed =
                    |part: usize| (0..3).map(|i| belief.0[i] as f32 * COLOURS[i][part]).sum();
                (self.above(Place::Board(square), BELIEFS_HEIGHT), [0, 1, 2].map(mixed))
            },
        );

        let (side, dot) = (2.0 * squares.radius, pieces.width / 4.0);
        let lists = [
            marker("board", Marker::CUBE_LIST, [side, side, THIN], self.tiles()),
            marker(
                "pieces",
                Marker::SPHERE_LIST,
                [pieces.width, pieces.width, pieces.height],
                self.standing().map(|(middle, piece)| (middle, colour(piece))),
            ),
            marker("beliefs", Marker::CUBE_LIST, [dot; 3], beliefs),
            marker(
                "path",
                Marker::LINE_STRIP,
                [THIN, 0.0, 0.0],
                self.path.iter().map(|&p| (p, PATH)),
            ),
        ];
        MarkerArray { markers: lists.into_iter().chain(self.letters()).collect() }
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

#[cfg(test)]
mod tests {
    use kibitz_board::{Legend, Square};

    use super::*;

    #[test]
    fn rviz_gets_a_letter_above_each_piece_and_no_tile_at_a_hole() {
        let text = "based_on = 'so101'\nboard.cells = '#../.../...'\ncaches.kinds = { x = 'MMMMKK', o = 'mmmmmm' }";
        let table = Table::parse(text, |_| Err(std::io::ErrorKind::NotFound.into())).unwrap();
        let board = Legend::new("MK", "m", "").unwrap().read("#../.K./..m").unwrap();
        let markers = Scene { board, ..Scene::new(&table) }.markers().markers;
        assert_eq!([0, 1].map(|list| markers[list].points.len()), [8 + 12, 12]);

        let letters =
            Vec::from_iter(markers.iter().filter(|own| own.r#type == Marker::TEXT_VIEW_FACING));
        assert_eq!(String::from_iter(letters.iter().map(|own| own.text.as_str())), "MMMMKK");
        let middle =
            table.locate(Place::Board(Square { row: 1, col: 1 }), &table.nominal_board_pose());
        let king = &letters[4].pose.position;
        assert!(
            (king.x, king.y) == (middle.x, middle.y) && king.z > middle.z + table.pieces.height
        );
    }
}
