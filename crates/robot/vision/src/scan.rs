//! Reading a picture of a table whose appearance is known.

use kibitz_board::Player;
use kibitz_reader::pixels::Rgb;
use kibitz_reader::{Belief, Reading};
use kibitz_table::{BoardPose, Place, Recognition, Sighting, Survey, Table};
use nalgebra::{Isometry3, Point2};

use crate::labels::{self, Labels};
use crate::landmarks::Edges;
use crate::plan::Plan;
use crate::sight::Sight;
use crate::{Appearance, Error, Shot, ellipses, faint, marks, pieces};

/// A piece between these many radii from a place's centre is neither clearly on it nor off it.
const ASTRIDE: [f64; 2] = [0.7, 1.3];
/// The palm camera looks for pieces up to this many of their widths from where it is aimed.
const PALM_REACH: f64 = 1.5;

/// What one picture from above says.
#[derive(Debug, Clone)]
pub struct Scan {
    /// The board, for the players.
    pub reading: Reading,
    /// The whole table, for the arm.
    pub survey: Survey,
    /// From the optical frame to the table's.
    pub camera_pose: Isometry3<f64>,
    pub(crate) white: Rgb,
}

impl Appearance {
    /// Reads a picture from any viewpoint above the table.
    pub fn read(&self, table: &Table, shot: &Shot) -> Result<Scan, Error> {
        let sight = match self.camera {
            Some(pose) => Sight { pose: pose.into(), ..marks::bare(shot) },
            None => marks::locate(table, shot)?,
        };
        let plan = Plan::of_table(table, &sight);
        let edges = Edges::new(&plan)?;
        let board_pose = self.landmarks.track(table, &edges);
        let in_sight = self.landmarks.in_sight(table, &edges, &board_pose);
        if 2 * in_sight.iter().filter(|&&is_in_sight| is_in_sight).count() <= in_sight.len() {
            return Err(Error::NoBoard);
        }
        let labels = Labels::new(table, self, &plan, &board_pose, sight.ceiling());
        let mut pieces = self.pieces(table, &plan, &labels, &board_pose);

        let belief = |(index, place): (usize, Place)| {
            let centre = table.locate(place, &board_pose);
            let radii =
                |piece: &&Sighting| (piece.spot - centre).xy().norm() / table.squares.radius;
            let is_astride =
                pieces.iter().any(|piece| (ASTRIDE[0]..ASTRIDE[1]).contains(&radii(&piece)));
            let is_hidden = in_sight.get(index) == Some(&false);
            if is_astride || is_hidden || labels.washed_out[index] {
                return Ok(Belief::UNKNOWN);
            }
            if table.vision.method == Recognition::Ellipses && matches!(place, Place::Board(_)) {
                return ellipses::believe(table, &sight, plan.apparent(centre));
            }
            // The colours in the square and the piece that was found there must tell one story.
            let belief =
                self.believe(&labels.shares(labels::core(table, &plan, place, &board_pose)));
            let found =
                pieces.iter().find(|piece| radii(piece) < ASTRIDE[0]).map(|piece| piece.owner);
            Ok(if belief.sure().is_some_and(|piece| piece != found) {
                Belief::UNKNOWN
            } else {
                belief
            })
        };
        let mut beliefs = table.places().enumerate().map(belief).collect::<Result<Vec<_>, _>>()?;
        if self.is_faint {
            let by_shape = faint::read(self, table, &sight, &plan, &labels, &board_pose)?;
            beliefs[..by_shape.len()].copy_from_slice(&by_shape);
            pieces.retain(|piece| !faint::is_shadow(table, &board_pose, &by_shape, piece));
        }
        let contents = beliefs.iter().map(Belief::sure).collect();
        beliefs.truncate(table.size().area());
        Ok(Scan {
            reading: Reading { size: table.size(), beliefs },
            survey: Survey { board_pose, contents, pieces },
            camera_pose: sight.pose,
            white: sight.white,
        })
    }

    /// The pieces near `aim` in a picture from the palm camera, where they would be if the hand
    /// were where it is thought to be. The light and the board's pose are taken from `latest`.
    pub fn read_palm(
        &self,
        table: &Table,
        shot: &Shot,
        aim: Point2<f64>,
        latest: &Scan,
    ) -> Vec<Sighting> {
        let (sight, board) =
            (Sight { white: latest.white, ..marks::bare(shot) }, &latest.survey.board_pose);
        let plan = Plan::close_up(table, &sight, aim, PALM_REACH * table.pieces.width);
        self.pieces(table, &plan, &Labels::new(table, self, &plan, board, sight.ceiling()), board)
    }

    fn pieces(
        &self,
        table: &Table,
        plan: &Plan,
        labels: &Labels,
        board: &BoardPose,
    ) -> Vec<Sighting> {
        Player::BOTH
            .map(|owner| pieces::find(table, plan, labels, board, owner, self.fill(owner)))
            .concat()
    }
}
