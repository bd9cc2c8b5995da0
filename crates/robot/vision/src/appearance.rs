//! What a table looks like, and how that is learned.

use kibitz_board::Player;
use kibitz_files::Version;
use kibitz_reader::Belief;
use kibitz_reader::pixels::{Rgb, quantile};
use kibitz_table::{BoardPose, Place, Pose, Table, Trays, Vision};
use nalgebra::Point2;
use serde::{Deserialize, Serialize};

use crate::faces::Faces;
use crate::labels::{self, Labels, Shares};
use crate::landmarks::{Edges, Landmarks};
use crate::plan::Plan;
use crate::sight::Sight;
use crate::templates::{GATE, Template, to_hsv};
use crate::{Error, Shot, glare, grid, marks};

/// Neighbouring samples go wrong together, so all of a square's count as only this many.
const INDEPENDENT_SAMPLES: f64 = 20.0;
/// No colour is ever impossible in a square: edges blend, and pieces stand off centre.
const STRAY_SHARE: f64 = 0.02;
/// What a square looks like with something in front of it.
const HIDDEN: Shares = Shares::new(0.3, 0.1, 0.1, 0.5);
/// One in this many samples is enough for the colours of the table top.
const GROUND_STRIDE: usize = 7;

/// What vision has learned of a table.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Appearance {
    #[serde(default)]
    version: Version,
    /// Where the camera is, if there are no marks to say.
    pub(crate) camera: Option<Pose>,
    /// An empty square, for each kind of place.
    empties: [Template; 3],
    /// The usual darkness around each kind of place.
    darks: [f32; 3],
    pub(crate) pieces: [Template; 2],
    /// The colours of the board, and those of all else that is not a piece.
    pub(crate) grounds: [Vec<Template>; 2],
    /// The usual shares for each of [`Belief::STATES`].
    typical: [Shares; 3],
    pub(crate) landmarks: Landmarks,
    /// Whether a shadow could pass for a piece.
    #[serde(default)]
    pub(crate) is_faint: bool,
    #[serde(default, skip_serializing_if = "Faces::is_empty")]
    pub(crate) faces: Faces,
    /// Where things stand that look like pieces, such as the arm's own base.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) scenery: Vec<Point2<f64>>,
}

/// A picture, and places in it that hold one side's pieces.
pub(crate) struct Example<'a> {
    pub sight: Sight<'a>,
    pub places: Vec<Place>,
}

/// The two colours of a chequered board, and the caches.
fn kind(place: Place) -> usize {
    match place {
        Place::Board(square) => usize::from((square.row + square.col) % 2),
        Place::Cache(..) => 2,
    }
}

impl Appearance {
    /// Learns from a picture in which a board with white inserts is empty and the caches are full.
    pub fn calibrate(table: &Table, shot: &Shot) -> Result<Self, Error> {
        let sight = marks::locate(table, shot)?;
        let caches = Player::BOTH.map(|player| Example {
            sight,
            places: (0..table.cache(player).len()).map(|i| Place::Cache(player, i)).collect(),
        });
        let board = grid::find(table, &sight)?;
        let mut appearance = Self::learn(table, &sight, &board, &caches, GATE)?;
        if table.has_kinds() {
            let plan = Plan::of_table(table, &sight);
            let mut labels = Labels::new(table, &appearance, &plan, &board, sight.ceiling());
            let pieces = appearance.pieces(table, &plan, &mut labels, &board);
            appearance.faces = Faces::learn(table, &sight, &pieces).ok_or(Error::Indistinct)?;
        }
        Ok(appearance)
    }

    /// The one that `kibitz setup` made for `table`, if it made one; or what is wrong with it.
    pub fn taught(table: &Table) -> Result<Option<Self>, Error> {
        let Vision { taught: Some(file), appearance: Some(text), .. } = &table.vision else {
            return Ok(None);
        };
        let refuse = |cause| Error::Setup(format!("vision.taught: {file}: {cause}"));
        Version::in_json(text).map_err(refuse)?;
        match serde_json::from_str::<Self>(text).map_err(|error| refuse(error.to_string()))? {
            other if other.landmarks.squares() != table.size().area() => {
                Err(refuse("it is of a board of another size".into()))
            }
            appearance => Ok(Some(appearance)),
        }
    }

    /// That one, or else one from `shot`.
    pub fn taught_or_calibrated(table: &Table, shot: &Shot) -> Result<Self, Error> {
        Self::taught(table)?.map_or_else(|| Self::calibrate(table, shot), Ok)
    }

    /// The text that [`Appearance::taught`] reads.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it has only numbers and lists of them") + "\n"
    }

    /// `bare` shows the empty board at `board`, and the caches too if no example is in one. The pieces
    /// must stand out by `contrast` standard deviations.
    pub(crate) fn learn(
        table: &Table,
        bare: &Sight,
        board: &BoardPose,
        examples: &[Example; 2],
        contrast: f32,
    ) -> Result<Self, Error> {
        let plan = Plan::of_table(table, bare);
        let is_free = |place: &Place| {
            matches!(place, Place::Board(_)) || examples.iter().all(|e| !e.places.contains(place))
        };
        let of_kind = |wanted| {
            Vec::from_iter(table.places().filter(|&own| kind(own) == wanted && !table.is_hole(own)))
        };
        let empty = |wanted| {
            Template::of_most(&clearest(
                table,
                &plan,
                board,
                &Vec::from_iter(of_kind(wanted).into_iter().filter(is_free)),
            ))
        };
        // Holes may leave a board with squares of only one of the two colours.
        let (even, odd) = (empty(0), empty(1));
        let (even, odd) = even.or(odd).zip(odd.or(even)).ok_or(Error::NoGrid)?;
        let empties = [even, odd, empty(2).unwrap_or(even)];
        let darks = [0, 1, 2].map(|wanted| {
            let darks =
                of_kind(wanted).into_iter().filter_map(|p| glare::darkness(table, &plan, p, board));
            quantile(darks, 0.4).unwrap_or(0.0)
        });

        let plans = examples.each_ref().map(|example| Plan::of_table(table, &example.sight));
        let piece = |side: usize| {
            let (places, mut samples) = (&examples[side].places, Vec::new());
            samples.extend(clearest(table, &plans[side], board, places));
            samples.retain(|&colour| {
                places.iter().all(|&p| empties[kind(p)].distance(&to_hsv(colour)) > contrast)
            });
            Template::of_most(&samples).ok_or(Error::Indistinct)
        };
        let pieces = [piece(0)?, piece(1)?];
        let is_distinct = |a: &Template, b: &Template| a.distance(&b.mean) > contrast;
        if !is_distinct(&pieces[0], &pieces[1])
            || !pieces.iter().all(|p| is_distinct(&even, p) && is_distinct(&odd, p))
        {
            return Err(Error::Indistinct);
        }

        let mut appearance = Self {
            version: Version,
            camera: table.marks.places.is_empty().then(|| bare.pose.into()),
            grounds: grounds(
                table,
                &plan,
                board,
                &Vec::from_iter(table.places().filter(|p| !is_free(p))),
            ),
            landmarks: Landmarks::new(table, &Edges::new(&plan)?, board),
            typical: [Shares::zeros(); 3],
            is_faint: contrast < GATE,
            faces: Faces::default(),
            scenery: Vec::new(),
            empties,
            darks,
            pieces,
        };
        let squares = Vec::from_iter(table.empty_board().cells().map(Place::Board));
        let [x, o] =
            [0, 1].map(|side| (&plans[side], &examples[side].sight, &examples[side].places));
        let seen = [(&plan, bare, &squares), x, o].map(|(plan, sight, places)| {
            let labels = Labels::new(table, &appearance, plan, board, sight.ceiling());
            Vec::from_iter(
                places.iter().map(|&place| labels.shares(labels::core(table, plan, place, board))),
            )
        });
        appearance.typical = seen.each_ref().map(|seen| {
            let usual = Shares::from_fn(|i, _| {
                quantile(seen.iter().map(|shares| shares[i] as f32), 0.5).unwrap_or(0.0).into()
            });
            usual.add_scalar(STRAY_SHARE) / usual.add_scalar(STRAY_SHARE).sum()
        });
        let is_mostly_right = |(seen, state): (&Vec<Shares>, _)| {
            2 * seen
                .iter()
                .filter(|shares| appearance.believe(shares).sure() == Some(state))
                .count()
                > seen.len()
        };
        match seen.iter().zip(Belief::STATES).all(is_mostly_right) {
            true => Ok(appearance),
            false => Err(Error::Indistinct),
        }
    }

    /// Notes what passes for a piece in `bare`, which shows none, away from the places.
    pub(crate) fn note_scenery(&mut self, table: &Table, bare: &Sight, board: &BoardPose) {
        let plan = Plan::of_table(table, bare);
        let mut labels = Labels::new(table, self, &plan, board, bare.ceiling());
        let spots =
            self.pieces(table, &plan, &mut labels, board).into_iter().map(|seen| seen.spot.xy());
        let is_apart = |spot: &Point2<f64>| {
            table
                .places()
                .all(|place| (table.locate(place, board).xy() - spot).norm() > table.board.pitch)
        };
        self.scenery = spots.filter(is_apart).collect();
    }

    /// Whether a piece of `owner` can be told from an empty square of a cache.
    pub fn shows_in_cache(&self, owner: Player) -> bool {
        self.empty(Place::Cache(owner, 0)).distance(&self.pieces[owner.index()].mean) > GATE
    }

    pub(crate) fn empty(&self, place: Place) -> Template {
        self.empties[kind(place)]
    }

    pub(crate) fn dark(&self, place: Place) -> f32 {
        self.darks[kind(place)]
    }

    /// The share of its middle that a piece of `owner` fills.
    pub(crate) fn fill(&self, owner: Player) -> f64 {
        self.typical[1 + owner.index()][1 + owner.index()]
    }

    pub(crate) fn believe(&self, seen: &Shares) -> Belief {
        let likelihood =
            |expected: &Shares| (INDEPENDENT_SAMPLES * seen.dot(&expected.map(f64::ln))).exp();
        // A hidden square is as likely to hold one thing as another.
        let weights =
            self.typical.each_ref().map(|typical| likelihood(typical) + likelihood(&HIDDEN) / 3.0);
        Belief(weights.map(|weight| weight / weights.iter().sum::<f64>()))
    }
}

/// The colours in the middles of that half of `places` which has least glare. On a flat board glare
/// cannot be told from the lack of a shadow, and the brighter half is taken.
fn clearest(table: &Table, plan: &Plan, board: &BoardPose, places: &[Place]) -> Vec<Rgb> {
    let murk = |&place: &Place| {
        let murk = if table.is_flat() {
            let core = labels::core(table, plan, place, board).filter_map(|i| plan.colours[i]);
            quantile(core.map(|colour| -colour.max()), 0.5)
        } else {
            glare::darkness(table, plan, place, board)
        };
        murk.unwrap_or(f32::MAX)
    };
    let most = quantile(places.iter().map(murk), 0.5).unwrap_or(0.0);
    let samples = places.iter().filter(|place| murk(place) <= most);
    samples
        .flat_map(|&place| labels::core(table, plan, place, board))
        .filter_map(|i| plan.colours[i])
        .collect()
}

/// The colours on the board and off it, away from the `taken` places.
fn grounds(table: &Table, plan: &Plan, board: &BoardPose, taken: &[Place]) -> [Vec<Template>; 2] {
    let tray = &Trays::new(table, board).0[0];
    let pieces =
        Vec::from_iter(taken.iter().map(|&place| plan.apparent(table.locate(place, board))));
    let is_clear = |index: &usize| {
        pieces.iter().all(|piece| (plan.point(*index) - piece).norm() > table.pieces.width)
    };
    let samples = (0..plan.colours.len()).step_by(GROUND_STRIDE).filter(is_clear);
    let (on, off): (Vec<_>, Vec<_>) =
        samples.partition(|&index| tray.covers(plan.point(index), 0.0));
    let [on, off] = [on, off].map(|indices| {
        Template::palette(indices.iter().filter_map(|&i| plan.colours[i]).collect())
    });
    // A cache is of the board's stuff, and the board's edge is never known exactly.
    [on.clone(), [off, on].concat()]
}
