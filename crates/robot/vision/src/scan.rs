//! Reading a picture of a table whose appearance is known.

use std::cell::LazyCell;

use kibitz_board::{Board, Content, Piece, Player, Square};
use kibitz_reader::pixels::Rgb;
use kibitz_reader::{Belief, Reading};
use kibitz_table::{BoardPose, Emblem, Place, Recognition, Sighting, Survey, Table};
use nalgebra::{Isometry3, Point2, Vector3};

use crate::labels::{self, Harm, Labels, label_of};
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
    /// The colour on each square of the board. A square is in doubt too if the kind of its piece is.
    pub reading: Reading,
    /// The most probable board, with its kinds and holes.
    pub likeliest: Board,
    /// The whole table, for the arm.
    pub survey: Survey,
    /// From the optical frame to the table's.
    pub camera_pose: Isometry3<f64>,
    pub(crate) white: Rgb,
}

impl Scan {
    /// The board, or else every square that is in doubt.
    pub fn board(&self) -> Result<Board, Vec<Square>> {
        self.reading.board().map(|_| self.likeliest)
    }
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
        let cells = table.empty_board().cells().count();
        if 2 * in_sight.iter().filter(|&&is_in_sight| is_in_sight).count() <= cells {
            return Err(Error::NoBoard);
        }
        let mut labels = Labels::new(table, self, &plan, &board_pose, sight.ceiling());
        let mut pieces = self.pieces(table, &plan, &mut labels, &board_pose);
        let unknown = self.tell_kinds(table, &sight, &mut pieces);
        let piece_on = |pieces: &[Sighting], place| {
            let (centre, reach) =
                (table.locate(place, &board_pose), ASTRIDE[0] * table.squares.radius);
            pieces
                .iter()
                .find(|seen| (seen.spot - centre).xy().norm() < reach)
                .map(|seen| seen.piece)
        };

        // On a flat board, a square that is out of a shadow looks as if it had glare. Glare can wash out a
        // piece's colour but not its shape, so there the board reader is asked too.
        let by_shape = LazyCell::new(|| faint::shapes(table, &sight, &board_pose));
        let is_spoilt = |index: usize, place: Place| {
            let is_taken = piece_on(&pieces, place).is_some();
            let shape = || faint::is_taken(by_shape.as_ref()?.beliefs[index]);
            match (labels.glares[index], place) {
                (harm, _) if !table.is_flat() => harm == Harm::WashedOut,
                // Its caches are printed on paper, which mirrors no lamp.
                (Harm::None, _) | (_, Place::Cache(..)) => false,
                (Harm::Veiled, _) => shape() == Some(!is_taken),
                (Harm::WashedOut, _) => shape() != Some(is_taken),
            }
        };
        let belief = |(index, place): (usize, Place)| {
            if table.is_hole(place) {
                return Ok(Belief::certain(None));
            }
            let centre = table.locate(place, &board_pose);
            let radii =
                |piece: &&Sighting| (piece.spot - centre).xy().norm() / table.squares.radius;
            let is_astride =
                pieces.iter().any(|piece| (ASTRIDE[0]..ASTRIDE[1]).contains(&radii(&piece)));
            let is_hidden = in_sight.get(index) == Some(&false);
            let is_unknown = piece_on(&unknown, place).is_some();
            if is_astride || is_hidden || is_unknown || is_spoilt(index, place) {
                return Ok(Belief::UNKNOWN);
            }
            if table.vision.method == Recognition::Ellipses && matches!(place, Place::Board(_)) {
                return ellipses::believe(table, &sight, plan.apparent(centre));
            }
            // The colours in the square and the piece that was found there must tell one story.
            let belief =
                self.believe(&labels.shares(labels::core(table, &plan, place, &board_pose)));
            let found = piece_on(&pieces, place).map(|piece| table.colour_of(piece));
            Ok(if belief.sure().is_some_and(|piece| piece != found) {
                Belief::UNKNOWN
            } else {
                belief
            })
        };
        let mut beliefs = table.places().enumerate().map(belief).collect::<Result<Vec<_>, _>>()?;
        if self.is_faint {
            let shapes = by_shape.as_ref().ok_or(Error::NoBoard)?;
            let by_shape = faint::read(self, table, shapes, &plan, &labels, &board_pose);
            beliefs[..by_shape.len()].copy_from_slice(&by_shape);
            pieces.retain(|piece| !faint::is_shadow(table, &board_pose, &by_shape, piece));
        }
        let with_kind = |place, colour: Player| match table.has_kinds() {
            true => piece_on(&pieces, place).unwrap_or_else(|| table.kinds_of(colour)[0]),
            false => Piece::plain(colour),
        };
        let (mut contents, mut likeliest) = (Vec::new(), table.empty_board());
        for (place, belief) in table.places().zip(&beliefs) {
            let piece = belief.most_probable().map(|colour| with_kind(place, colour));
            contents.push(belief.sure().map(|_| piece));
            if let (Place::Board(square), Some(piece)) = (place, piece) {
                likeliest.set(square, Content::Piece(piece));
            }
        }
        beliefs.truncate(table.size().area());
        Ok(Scan {
            reading: Reading { size: table.size(), beliefs },
            likeliest,
            survey: Survey { board_pose, contents, pieces },
            camera_pose: sight.pose,
            white: sight.white,
        })
    }

    /// Gives each of `pieces` its likeliest kind, and returns those whose kind is in doubt.
    fn tell_kinds(&self, table: &Table, sight: &Sight, pieces: &mut [Sighting]) -> Vec<Sighting> {
        let mut unknown = Vec::new();
        for seen in pieces.iter_mut().filter(|_| table.has_kinds()) {
            let read = self.faces.read(table, sight, seen);
            seen.piece = read.kind;
            unknown.extend((!read.is_sure).then_some(*seen));
        }
        unknown
    }

    /// The pieces near `aim` in a picture from the palm camera, as plain ones of their colours, where
    /// they would be if the hand were where it is thought to be. The light and the board's pose are taken from `latest`.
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
        self.pieces(
            table,
            &plan,
            &mut Labels::new(table, self, &plan, board, sight.ceiling()),
            board,
        )
    }

    /// The pieces, as plain ones of their colours. It labels each one's emblem as a part of it.
    pub(crate) fn pieces(
        &self,
        table: &Table,
        plan: &Plan,
        labels: &mut Labels,
        board: &BoardPose,
    ) -> Vec<Sighting> {
        let find = |labels: &Labels| {
            let found = Player::BOTH
                .map(|side| pieces::find(table, plan, labels, board, side, self.fill(side)));
            let mut found = found.concat();
            found.retain(|seen| {
                self.scenery.iter().all(|at| (seen.spot.xy() - at).norm() > table.pieces.width)
            });
            found
        };
        let rough = find(labels);
        if !table.has_kinds() {
            return rough;
        }
        // Seen from the side, an emblem is a gap in the far part of a piece, and so draws its centroid nearer.
        for seen in rough {
            let top = plan.apparent(seen.spot + Vector3::z() * table.pieces.height);
            let label = label_of(table.colour_of(seen.piece));
            let emblem = plan.disc(top, Emblem::REACH * table.pieces.width / 2.0);
            emblem.for_each(|index| labels.labels[index] = label);
        }
        find(labels)
    }
}
