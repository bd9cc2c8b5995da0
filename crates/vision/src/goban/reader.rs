//! What the reader says of a grid's points, and of those just beyond them.

use std::sync::LazyLock;

use image::RgbImage;
use kibitz_rules::Size;
use nalgebra::{DMatrix, Point2, Vector2, Vector4};

use super::cells::Cells;
use super::grid::{Grid, symmetries};
use super::lattice::Match;
use super::network::{Network, probability};
use crate::sight::colour_at;
use crate::{Belief, Reading};

pub(super) const WEIGHTS: &[u8] = include_bytes!("../../models/reader.safetensors");
static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::load(WEIGHTS));

/// The board's symmetries. Each is a second opinion.
pub(super) const ALL_VIEWS: usize = 8;
/// Opposite turns come in pairs, since they err in opposite ways.
const VIEW_ORDER: [usize; ALL_VIEWS] = [0, 2, 5, 7, 1, 3, 4, 6];
/// A belief that has less risk than this needs no more opinions.
const SETTLED: f64 = 0.05;
const LARGEST: u8 = super::SIZES[3];
/// The pixels to a pitch in what the network gets.
const PITCH: usize = 16;
/// So many lines beyond the grid are read too, to see that the board ends.
const MARGIN: usize = 2;
/// Up to so many of the picture's pixels may lie between two samples.
const SAMPLE_SPACING: f64 = 1.3;
/// Bounds the work for a grid that reaches the horizon.
const MAX_SAMPLES: usize = 6;

pub(super) struct Glance {
    lines: u8,
    /// Row by row.
    pub spots: Vec<Spot>,
}

/// One point of the grid, or one beyond it.
pub(super) struct Spot {
    /// The column and the row.
    pub place: Vector2<i32>,
    /// The log odds that it is a point of a board.
    pub on_board: f32,
    is_in_picture: bool,
    /// The probabilities of no stone, black, white, and something in the way.
    states: Vector4<f32>,
    /// How far from it the lines really cross, in pitches.
    miss: f64,
    /// The pixel where they do.
    crossing: Point2<f64>,
}

impl Spot {
    /// Off the board this means nothing: the network was never told what is there.
    fn is_covered(&self) -> bool {
        self.is_in_picture && self.states.w > 0.5
    }

    fn is_plainly_a_point(&self) -> bool {
        self.is_in_picture && !self.is_covered() && probability(self.on_board) > 0.5
    }
}

impl Glance {
    /// The mean over so many `views`, or over fewer that leave no point in question.
    pub fn new(picture: &RgbImage, grid: &Grid, views: usize) -> Self {
        let side = usize::from(grid.lines()) + 2 * MARGIN;
        let plan = redraw(picture, grid, side);
        let (mut sum, mut count) = (DMatrix::zeros(7, side * side), 0);
        loop {
            let symmetry = symmetries()[VIEW_ORDER[count]];
            let mut output =
                NETWORK.run(plan.turned(&symmetry)).turned(&symmetry.transpose()).values;
            let ways = symmetry.cast::<f32>() * output.fixed_rows::<2>(5);
            output.fixed_rows_mut::<2>(5).copy_from(&ways);
            (sum, count) = (sum + output, count + 1);
            let glance = Self::of_outputs(picture, grid, &(&sum / count as f32));
            let is_settled = || glance.reading().beliefs.iter().all(|b| b.risk() < SETTLED);
            if count == views || count.is_multiple_of(2) && is_settled() {
                return glance;
            }
        }
    }

    fn of_outputs(picture: &RgbImage, grid: &Grid, outputs: &DMatrix<f32>) -> Self {
        let side = usize::from(grid.lines()) + 2 * MARGIN;
        let spots = outputs.column_iter().enumerate().map(|(index, output)| {
            let place =
                Vector2::new(index % side, index / side).map(|at| at as i32 - MARGIN as i32);
            let (point, way) =
                (Point2::from(place.cast()), output.fixed_rows::<2>(5).into_owned().cast());
            let logits = output.fixed_rows::<4>(0);
            let odds = logits.add_scalar(-logits.max()).map(f32::exp);
            Spot {
                place,
                on_board: output[4],
                is_in_picture: is_in(picture, grid.pixel(point)),
                states: odds / odds.sum(),
                miss: way.norm(),
                crossing: grid.pixel(point + way),
            }
        });
        Self { lines: grid.lines(), spots: spots.collect() }
    }

    /// The board's points and their pixels, numbered from `origin`.
    pub fn matches(&self, origin: Vector2<i32>) -> Vec<Match> {
        let seen = self.spots.iter().filter(|spot| spot.is_plainly_a_point());
        seen.map(|spot| ((spot.place - origin).cast().into(), spot.crossing)).collect()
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
    pub fn agreement(&self) -> f32 {
        self.agreement_without(|spot| {
            spot.is_covered() && (0.1..0.9).contains(&probability(spot.on_board))
        })
    }

    /// The same for a grid that is known to be of the right size. A sleeve can then be told from the
    /// table beyond the board, since a grid that had slipped would have a line too many on its far side.
    pub fn agreement_in_place(&self) -> f32 {
        self.agreement_without(Spot::is_covered)
    }

    fn agreement_without(&self, abstains: impl Fn(&Spot) -> bool) -> f32 {
        let own = 0..i32::from(self.lines);
        let line = |axis: usize, number: i32| {
            let is_on_line =
                |spot: &&Spot| spot.place[axis] == number && own.contains(&spot.place[1 - axis]);
            let vote = |spot: &Spot| {
                let on_board = probability(spot.on_board);
                match own.contains(&number) {
                    _ if abstains(spot) => None,
                    true => Some(on_board),
                    false if spot.is_in_picture => Some(1.0 - on_board),
                    // A small board at the picture's edge must plainly end there, or it is part of a larger.
                    false => (self.lines < LARGEST).then(|| (1.0 - on_board).powi(4)),
                }
            };
            let votes = Vec::from_iter(self.spots.iter().filter(is_on_line).filter_map(vote));
            (votes.len() > 2).then(|| votes.iter().sum::<f32>() / votes.len() as f32)
        };
        let of_axis = |axis| match [0, own.end - 1].map(|edge| line(axis, edge)) {
            [None, None] => 0.0,
            _ => (-1..=own.end).filter_map(|number| line(axis, number)).fold(1.0, f32::min),
        };
        of_axis(0).min(of_axis(1))
    }

    pub fn reading(&self) -> Reading {
        let own = 0..i32::from(self.lines);
        let points = self.spots.iter().filter(|spot| spot.place.iter().all(|at| own.contains(at)));
        let belief = |spot: &Spot| match spot.is_in_picture && !spot.is_covered() {
            true => Belief(spot.states.xyz().add_scalar(spot.states.w / 3.0).cast().into()),
            false => Belief::UNKNOWN,
        };
        let size = Size::new(self.lines.into(), self.lines.into());
        Reading { size: size.expect("a board's grid"), beliefs: points.map(belief).collect() }
    }
}

/// A stone is still plain to see when its point is just beyond the picture's edge.
fn is_in(picture: &RgbImage, pixel: Point2<f64>) -> bool {
    let is_within = |at: f64, length: u32| (-0.01..1.01).contains(&(at / f64::from(length)));
    is_within(pixel.x, picture.width()) && is_within(pixel.y, picture.height())
}

/// `side` by `side` points as if from above, and black where the picture ends.
fn redraw(picture: &RgbImage, grid: &Grid, side: usize) -> Cells {
    let width = PITCH * (side - 1) + 1;
    let mut pixels = vec![0.0; 3 * width * width];
    for (column, row) in (0..side).flat_map(|row| (0..side).map(move |column| (column, row))) {
        let [a, b, c, d] = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[right, down]| {
            grid.pixel(Point2::new(column + right, row + down).map(|at| at as f64 - MARGIN as f64))
        });
        let [across, down] = [b - a, c - a].map(|step| {
            ((step.norm() / SAMPLE_SPACING / PITCH as f64).ceil() as usize).clamp(1, MAX_SAMPLES)
        });
        let share = |pixel: usize, part: usize, parts: usize| {
            ((pixel % PITCH) as f64 + (part as f64 + 0.5) / parts as f64 - 0.5) / PITCH as f64
        };
        let span = |cell: usize| cell * PITCH..width.min((cell + 1) * PITCH);
        for (y, part) in span(row).flat_map(|y| (0..down).map(move |part| (y, part))) {
            let [left, right] =
                [a.lerp(&c, share(y, part, down)), b.lerp(&d, share(y, part, down))];
            for (x, part) in span(column).flat_map(|x| (0..across).map(move |part| (x, part))) {
                let colour = colour_at(picture, left.lerp(&right, share(x, part, across)));
                let colour = colour.unwrap_or_default() / (across * down) as f32;
                let pixel = &mut pixels[3 * (y * width + x)..][..3];
                pixel.iter_mut().zip(&colour).for_each(|(sum, level)| *sum += level);
            }
        }
    }
    Cells::of_pixels(width, pixels)
}
