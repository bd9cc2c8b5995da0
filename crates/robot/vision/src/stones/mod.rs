//! Black and white stones on a wooden Go board, under a robot's camera.
//!
//! The marks give the camera's pose, and the Go reader says what is on each point. For the arm, the
//! board and the stones are then measured to a fraction of a pixel, by their lines and their rims.

mod lines;
mod rims;

use kibitz_board::{Owner, Piece, Square};
use kibitz_reader::pixels::Rgb;
use kibitz_reader::{Belief, Reading};
use kibitz_table::{BoardPose, Place, Sighting, Survey, Table};
use nalgebra::{Point2, Vector2};

use crate::sight::Sight;
use crate::{Error, Scan, Shot, marks};

/// A stone between these many radii from a point is neither on it nor clear of it.
const ASTRIDE: [f64; 2] = [0.6, 1.5];
/// A point whose colour has changed by less than this share of white holds what it held.
const UNCHANGED: f32 = 0.15;

/// Reads picture after picture of one table.
#[derive(Debug, Clone, Default)]
pub struct StoneReader {
    board_pose: Option<BoardPose>,
    /// For each point, what it held when it was last read, and its colour then.
    known: Vec<Option<(Owner, Rgb)>>,
}

impl StoneReader {
    /// A point is in doubt unless the Go reader and the stones' rims agree on it, or it is the reader's
    /// only doubt and shows bare wood. If it has changed, the difference between the frames must show
    /// that too, or else the next picture.
    pub fn read(&mut self, table: &Table, shot: &Shot) -> Result<Scan, Error> {
        let sight = marks::locate(table, shot)?;
        let expected = self.board_pose.unwrap_or(table.nominal_board_pose());
        let pixel = |square| sight.pixel_of(&table.locate(Place::Board(square), &expected));
        let seen =
            kibitz_reader::read_near(sight.picture, kibitz_reader::Kind::Go, table.size(), pixel)
                .ok_or(Error::NoBoard)?;
        let crossing = |square| sight.point_at(&seen.grid.pixel_of(square), table.squares.floor);
        let board_pose = lines::fit(table, &sight, &seen.reading.most_probable(), crossing);
        self.board_pose = Some(board_pose);

        let pieces = rims::find(table, &sight, &board_pose);
        let mut contents =
            Vec::from_iter(table.places().map(|place| content(table, &pieces, place, &board_pose)));
        self.known.resize(table.size().area(), None);
        let doubts = seen.reading.beliefs.iter().filter(|belief| belief.is_doubtful()).count();
        for (index, square) in table.size().squares().enumerate() {
            let belief = seen.reading.beliefs[index];
            let colour = colour_of(table, &sight, square, &board_pose);
            // The reader may take a thin shadow for something in the way. A hand hides more points.
            let is_read = |piece: &Owner| match belief.is_doubtful() {
                true => doubts == 1 && piece.is_none() && rims::is_wood(colour),
                false => belief.most_probable() == *piece,
            };
            contents[index] = contents[index].filter(is_read).filter(|&piece| {
                let before = self.known[index].replace((piece, colour));
                before.is_none_or(|(was, then)| was == piece || (colour - then).amax() > UNCHANGED)
            });
        }
        let belief = |content: &Option<Owner>| content.map_or(Belief::UNKNOWN, Belief::certain);
        let beliefs = contents[..table.size().area()].iter().map(belief).collect();
        let reading = Reading { size: table.size(), beliefs };
        let contents = contents.iter().map(|seen| seen.map(|own| own.map(Piece::plain))).collect();
        Ok(Scan {
            likeliest: reading.most_probable(),
            reading,
            survey: Survey { board_pose, contents, pieces },
            camera_pose: sight.pose,
            white: sight.white,
        })
    }
}

fn content(table: &Table, pieces: &[Sighting], place: Place, board: &BoardPose) -> Option<Owner> {
    let centre = table.locate(place, board);
    let [on, clear] = ASTRIDE.map(|radii| (radii * table.squares.radius).powi(2));
    let apart = |piece: &&Sighting| (piece.spot - centre).xy().norm_squared();
    match Vec::from_iter(pieces.iter().filter(|piece| apart(piece) < clear))[..] {
        [] => Some(None),
        [piece] => (apart(&piece) < on).then_some(piece.piece.owner()),
        _ => None,
    }
}

/// The mean between a point's lines, where a stone would be.
fn colour_of(table: &Table, sight: &Sight, square: Square, board: &BoardPose) -> Rgb {
    let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|way| {
        let point: Point2<f64> =
            table.on_board(square) + Vector2::from(way) * table.board.pitch / 5.0;
        sight.colour_of(board * point, table.squares.floor).unwrap_or_default()
    });
    corners.iter().sum::<Rgb>() / 4.0
}
