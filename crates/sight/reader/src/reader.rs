//! What the reader says of a grid's points, and of those just beyond them.

use image::RgbImage;
use kibitz_board::Size;
use nalgebra::{Point2, Vector2, Vector4};

use crate::grid::{Grid, symmetries};
use crate::lattice::Match;
use crate::network::{Network, probability};
use crate::plan::{MARGIN, redraw};
use crate::tensor::Tensor;
use crate::{Belief, GO_SIZES, Kind, Reading};

/// The board's symmetries. Each is a second opinion.
pub(crate) const ALL_VIEWS: usize = 8;
/// Opposite turns come in pairs, since they err in opposite ways.
const VIEW_ORDER: [usize; ALL_VIEWS] = [0, 2, 5, 7, 1, 3, 4, 6];
/// A belief that has less risk than this needs no more opinions.
const SETTLED: f64 = 0.05;
/// An edge must be this much likelier to be on the board than a line that is taken to be off it.
const SLIP_MARGIN: f32 = 0.15;
/// Where a point's outputs are, after the logits of its four states. `train/reader.py` describes them.
const ON_BOARD: usize = 4;
const WAY: usize = 5;
const LOOK: usize = 7;

pub(crate) struct Glance {
    kind: Kind,
    pub size: Size,
    /// Row by row.
    pub spots: Vec<Spot>,
    /// What the network was given.
    pub plan: Tensor,
}

/// One point of the grid, or one beyond it.
pub(crate) struct Spot {
    /// The column and the row.
    pub place: Vector2<i32>,
    /// The log odds that it is a point of a board.
    pub on_board: f32,
    pub is_in_picture: bool,
    /// The probabilities of no piece, a dark one, a light one, and something in the way.
    pub states: Vector4<f32>,
    /// On a board of cells, where its piece lies in a space in which the pieces of a side lie close together.
    pub look: Vector4<f32>,
    /// How far from it the point really is, in pitches.
    miss: f64,
    /// The pixel where it is.
    pixel: Point2<f64>,
}

/// How much of a board a grid must hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// It may go on beyond the picture.
    Part,
}

impl Spot {
    /// Off the board this means nothing: the network was never told what is there.
    fn is_covered(&self) -> bool {
        self.is_in_picture && self.states.w > 0.5
    }

    fn is_plainly_a_point(&self) -> bool {
        self.is_in_picture && !self.is_covered() && probability(self.on_board) > 0.5
    }

    pub fn belief(&self) -> Belief {
        match self.is_in_picture && !self.is_covered() {
            true => Belief(self.states.xyz().add_scalar(self.states.w / 3.0).cast().into()),
            false => Belief::UNKNOWN,
        }
    }
}

impl Glance {
    /// The mean over so many `views`, or over fewer that leave no point in question.
    pub fn new(picture: &RgbImage, grid: &Grid, views: usize) -> Self {
        let network = Network::reader(grid.kind());
        let plan = redraw(picture, grid, network.stride());
        let mut glance = Self { kind: grid.kind(), size: grid.size(), spots: Vec::new(), plan };
        let mut mean: Option<Tensor> = None;
        for (count, view) in (1..=views).zip(VIEW_ORDER) {
            let symmetry = symmetries()[view];
            let mut output =
                network.run(glance.plan.turned(&symmetry)).turned(&symmetry.transpose());
            let ways = symmetry.cast::<f32>() * output.values.fixed_rows::<2>(WAY);
            output.values.fixed_rows_mut::<2>(WAY).copy_from(&ways);
            if let Some(before) = mean.take() {
                output.values = (before.values * (count - 1) as f32 + output.values) / count as f32;
            }
            glance.spots = spots(picture, grid, mean.insert(output));
            if count.is_multiple_of(2) && glance.own().all(|spot| spot.belief().risk() < SETTLED) {
                break;
            }
        }
        glance
    }

    fn counts(&self) -> Vector2<i32> {
        Vector2::new(self.size.cols(), self.size.rows()).cast()
    }

    /// The grid's own points, row by row.
    pub fn own(&self) -> impl Iterator<Item = &Spot> {
        self.spots
            .iter()
            .filter(|spot| spot.place >= Vector2::zeros() && spot.place < self.counts())
    }

    /// The points with this `number` along `axis`, as far as the grid reaches the other way.
    fn line(&self, axis: usize, number: i32) -> impl Iterator<Item = &Spot> {
        let own = 0..self.counts()[1 - axis];
        self.spots
            .iter()
            .filter(move |spot| spot.place[axis] == number && own.contains(&spot.place[1 - axis]))
    }

    /// The board's points and their pixels, numbered from `origin`.
    pub fn matches(&self, origin: Vector2<i32>) -> Vec<Match> {
        let seen = self.spots.iter().filter(|spot| spot.is_plainly_a_point());
        seen.map(|spot| ((spot.place - origin).cast().into(), spot.pixel)).collect()
    }

    /// How far the grid is from the board's points, in pitches, for all but the worst tenth.
    pub fn misfit(&self) -> f64 {
        let seen = self.spots.iter().filter(|spot| spot.is_plainly_a_point());
        let mut misses = Vec::from_iter(seen.map(|spot| spot.miss));
        misses.sort_by(f64::total_cmp);
        misses.get(misses.len() * 9 / 10).copied().unwrap_or(f64::INFINITY)
    }

    /// From 0 to 1, how well the worst line agrees that the grid is the board: its own lines by
    /// lying on one, and the four next to it by not doing so. One of them may be under an arm.
    pub fn agreement(&self, extent: Extent) -> f32 {
        self.agreement_without(extent, |spot| {
            spot.is_covered() && (0.1..0.9).contains(&probability(spot.on_board))
        })
    }

    /// The same for a grid that is known to be of the right size. A sleeve can then be told from the
    /// table beyond the board, since a grid that had slipped would have a line too many on its far side.
    pub fn agreement_in_place(&self, extent: Extent) -> f32 {
        self.agreement_without(extent, Spot::is_covered)
    }

    /// Whether a grid of cells that was right in the last frame still is: its own lines lie on a board, and
    /// each edge more plainly than the line beyond the opposite one, which it would have if it had slipped.
    pub fn is_in_place(&self) -> bool {
        let line = |axis: usize, number: i32| {
            let votes = self.line(axis, number).map(|spot| probability(spot.on_board));
            votes.sum::<f32>() / self.counts()[1 - axis] as f32
        };
        (0..2).all(|axis| {
            let end = self.counts()[axis];
            (0..end).all(|number| line(axis, number) > 0.5)
                && line(axis, 0) > line(axis, end) + SLIP_MARGIN
                && line(axis, end - 1) > line(axis, -1) + SLIP_MARGIN
        })
    }

    fn agreement_without(&self, extent: Extent, abstains: impl Fn(&Spot) -> bool) -> f32 {
        let own = |axis: usize| 0..self.counts()[axis];
        let line = |axis: usize, number: i32| {
            let vote = |spot: &Spot| {
                let on_board = probability(spot.on_board);
                match own(axis).contains(&number) {
                    _ if abstains(spot) => None,
                    true => Some(on_board),
                    false if spot.is_in_picture => Some(1.0 - on_board),
                    false if extent == Extent::Part => None,
                    false if self.kind == Kind::Cells => Some(1.0 - on_board),
                    // A small board at the picture's edge must plainly end there, or it is part of a larger.
                    false => (own(axis).end < GO_SIZES[3].into()).then(|| (1.0 - on_board).powi(4)),
                }
            };
            let votes = Vec::from_iter(self.line(axis, number).filter_map(vote));
            let enough = (own(1 - axis).len() / 2 + 1).min(3);
            (votes.len() >= enough).then(|| votes.iter().sum::<f32>() / votes.len() as f32)
        };
        let of_axis = |axis| match [0, own(axis).end - 1].map(|edge| line(axis, edge)) {
            [None, None] => 0.0,
            _ => (-1..=own(axis).end).filter_map(|number| line(axis, number)).fold(1.0, f32::min),
        };
        // Squared paper has no edge at all.
        let edges = (0..2).flat_map(|axis| [-1, own(axis).end].map(|beyond| line(axis, beyond)));
        let is_bounded = extent == Extent::Whole || edges.flatten().count() > 0;
        if is_bounded { of_axis(0).min(of_axis(1)) } else { 0.0 }
    }

    pub fn reading(&self) -> Reading {
        Reading { size: self.size, beliefs: self.own().map(Spot::belief).collect() }
    }
}

fn spots(picture: &RgbImage, grid: &Grid, outputs: &Tensor) -> Vec<Spot> {
    let spots = outputs.values.column_iter().enumerate().map(|(index, output)| {
        let place = Vector2::new(index % outputs.width, index / outputs.width);
        let place = place.map(|at| at as i32 - MARGIN as i32);
        let (point, way) =
            (Point2::from(place.cast()), output.fixed_rows::<2>(WAY).into_owned().cast());
        let logits = output.fixed_rows::<4>(0);
        let odds = logits.add_scalar(-logits.max()).map(f32::exp);
        Spot {
            place,
            on_board: output[ON_BOARD],
            is_in_picture: is_in(picture, grid.pixel(point)),
            states: odds / odds.sum(),
            look: Vector4::from_fn(|row, _| output.get(LOOK + row).copied().unwrap_or_default()),
            miss: way.norm(),
            pixel: grid.pixel(point + way),
        }
    });
    spots.collect()
}

/// A piece is still plain to see when its point is just beyond the picture's edge.
fn is_in(picture: &RgbImage, pixel: Point2<f64>) -> bool {
    let is_within = |at: f64, length: u32| (-0.01..1.01).contains(&(at / f64::from(length)));
    is_within(pixel.x, picture.width()) && is_within(pixel.y, picture.height())
}
