use kibitz_table::{BoardPose, Place, Table};
use nalgebra::{Vector3, Vector4};
use serde::{Deserialize, Serialize};

use crate::sight::Sight;
use crate::templates::{Hsv, Template, to_hsv};
use crate::{Belief, Error, Reading, Shot, grid, marks};

/// How much of a square has the colour of each of [`Belief::STATES`], and how much has none of them.
type Shares = Vector4<f64>;

/// Samples are taken on a disc this many steps in radius: about one for every second pixel.
const SAMPLE_RADIUS: i32 = 7;
/// Neighbouring samples go wrong together, so all of a square's count as only this many.
const INDEPENDENT_SAMPLES: f64 = 20.0;
/// No colour is ever impossible in a square: edges blend, and pieces stand off centre.
const STRAY_SHARE: f64 = 0.02;
/// What a square looks like with something in front of it.
const HIDDEN: Shares = Shares::new(0.3, 0.1, 0.1, 0.5);

/// What vision has learned of the table from one viewpoint.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Calibration {
    board_pose: BoardPose,
    /// These two have an entry for each of [`Belief::STATES`].
    templates: [Template; 3],
    typical: [Shares; 3],
}

impl Calibration {
    /// Calibrates on a picture in which the board is empty and the caches are full.
    pub fn new(table: &Table, shot: &Shot) -> Result<Self, Error> {
        let sight = marks::locate(table, shot)?;
        let board_pose = grid::find(table, &sight)?;
        let mut squares: [Vec<Vec<Hsv>>; 3] = Default::default();
        for place in table.places() {
            let state = match place {
                Place::Board(_) => 0,
                Place::Cache(player, _) => 1 + player.index(),
            };
            squares[state].push(sample(table, &sight, place, &board_pose)?);
        }

        let empty = Template::of(&squares[0].concat()).ok_or(Error::Indistinct)?;
        let piece = |state: usize| {
            let not_insert =
                squares[state].iter().flatten().filter(|c| empty.distance(c).is_none());
            Template::of_most(not_insert.copied().collect()).ok_or(Error::Indistinct)
        };
        let templates = [empty.clone(), piece(1)?, piece(2)?];
        let typical = squares.each_ref().map(|squares| {
            let padded = shares(&templates, &squares.concat()).add_scalar(STRAY_SHARE);
            padded / padded.sum()
        });

        let calibration = Self { board_pose, templates, typical };
        let is_mostly_right = |(squares, state): (&Vec<Vec<Hsv>>, _)| {
            let right = squares.iter().filter(|s| calibration.believe(s).sure() == Some(state));
            2 * right.count() > squares.len()
        };
        match squares.iter().zip(Belief::STATES).all(is_mostly_right) {
            true => Ok(calibration),
            false => Err(Error::Indistinct),
        }
    }

    /// Where the board lies.
    pub fn board_pose(&self) -> BoardPose {
        self.board_pose
    }

    /// Reads a picture taken from about the same viewpoint.
    pub fn read(&self, table: &Table, shot: &Shot) -> Result<Reading, Error> {
        let sight = marks::locate(table, shot)?;
        let belief = |square| {
            Ok(self.believe(&sample(table, &sight, Place::Board(square), &self.board_pose)?))
        };
        Ok(Reading {
            size: table.size(),
            beliefs: table.size().squares().map(belief).collect::<Result<_, Error>>()?,
        })
    }

    fn believe(&self, samples: &[Hsv]) -> Belief {
        let seen = shares(&self.templates, samples);
        let likelihood =
            |expected: &Shares| (INDEPENDENT_SAMPLES * seen.dot(&expected.map(f64::ln))).exp();
        // A hidden square is as likely to hold one thing as another.
        let weights =
            self.typical.each_ref().map(|typical| likelihood(typical) + likelihood(&HIDDEN) / 3.0);
        Belief(weights.map(|weight| weight / weights.iter().sum::<f64>()))
    }
}

/// The colours on a level disc through the middle of where a piece at `place` would be.
fn sample(
    table: &Table,
    sight: &Sight,
    place: Place,
    board: &BoardPose,
) -> opencv::Result<Vec<Hsv>> {
    let centre = table.locate(place, board) + Vector3::z() * table.pieces.height / 2.0;
    let step = 0.45 * table.pieces.width / f64::from(SAMPLE_RADIUS);
    let range = || -SAMPLE_RADIUS..=SAMPLE_RADIUS;
    let disc = range().flat_map(|i| range().map(move |j| (i, j)));
    let disc = disc.filter(|(i, j)| i * i + j * j <= SAMPLE_RADIUS * SAMPLE_RADIUS);
    let points = disc.map(|(i, j)| centre + Vector3::new(i.into(), j.into(), 0.0) * step);
    to_hsv(&Vec::from_iter(points.map(|point| sight.colour_of(&point))))
}

/// Gives each sample to the template that is nearest by Mahalanobis distance.
fn shares(templates: &[Template; 3], samples: &[Hsv]) -> Shares {
    let mut counts = Shares::zeros();
    for sample in samples {
        let distances = (0..3).filter_map(|i| Some((i, templates[i].distance(sample)?)));
        counts[distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(3, |(i, _)| i)] += 1.0;
    }
    counts / samples.len() as f64
}
