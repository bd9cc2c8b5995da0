//! Finds the board again in every picture, by the edges that it had when it was empty.

use kibitz_table::{BoardPose, Place, Table};
use nalgebra::{Isometry2, Point2, Translation2, Vector2, Vector3};
use opencv::core::{Mat, Size};
use opencv::imgproc;
use opencv::prelude::*;
use serde::{Deserialize, Serialize};

use crate::plan::Plan;

/// An edge is what differs from its neighbourhood of this many samples, in log brightness.
const NEIGHBOURHOOD: i32 = 5;
/// No edge counts for more than this, so that a piece's cannot outweigh the board's.
const STRONGEST: f32 = 0.35;
/// The landmarks that a square keeps.
const PER_SQUARE: usize = 96;
/// The board is looked for this many pitches, and radians, from its place in the config.
const MAX_SHIFT: f64 = 0.36;
pub(crate) const MAX_TURN: f64 = 0.16;
/// From one turn of the coarse search to the next, the furthest landmark moves this many samples.
const TURN_STRIDE: f64 = 2.0;
/// A square whose edges correlate less than this with those of so many squares, counting from itself,
/// is hidden or elsewhere.
const LEAST_CORRELATION: f32 = 0.4;
const STAND_INS: usize = 5;
/// The fine search ends at a stride of this many.
const FINEST: f64 = 0.1;

/// How much brighter than its neighbourhood each sample of a plan is.
pub(crate) struct Edges<'a> {
    plan: &'a Plan,
    strengths: Vec<f32>,
}

impl<'a> Edges<'a> {
    pub fn new(plan: &'a Plan) -> opencv::Result<Self> {
        let brightness =
            |colour: &Option<Vector3<f32>>| colour.map_or(0.0, |c| (c.sum() + 0.15).ln());
        let mut strengths = Vec::from_iter(plan.colours.iter().map(brightness));
        let (mut around, [width, height]) = (Mat::default(), plan.size.map(|side| side as i32));
        let all = Mat::new_rows_cols_with_data(height, width, &strengths)?;
        imgproc::blur_def(&all, &mut around, Size::new(NEIGHBOURHOOD, NEIGHBOURHOOD))?;
        for (strength, mean) in strengths.iter_mut().zip(around.data_typed::<f32>()?) {
            *strength = (*strength - mean).clamp(-STRONGEST, STRONGEST);
        }
        Ok(Self { plan, strengths })
    }

    /// The best agreement with `landmarks` as the board is shifted from `pose` by whole samples, up
    /// to `reach` of them each way; and that shift.
    fn best_shift(
        &self,
        pose: &BoardPose,
        landmarks: &[[f32; 3]],
        reach: usize,
    ) -> (f32, Vector2<f64>) {
        let (side, [width, height]) = (2 * reach + 1, self.plan.size);
        let mut agreements = vec![0.0_f32; side * side];
        for &[x, y, then] in landmarks {
            let at =
                self.plan.position(pose * Point2::new(x, y).cast()).add_scalar(0.5 - reach as f64);
            if at.min() >= 0.0 && at.x as usize + side <= width && at.y as usize + side <= height {
                let rows = self.strengths[at.y as usize * width + at.x as usize..].chunks(width);
                for (sums, row) in agreements.chunks_exact_mut(side).zip(rows) {
                    sums.iter_mut().zip(row).for_each(|(sum, now)| *sum += now * then);
                }
            }
        }
        let best =
            (0..side * side).max_by(|&a, &b| agreements[a].total_cmp(&agreements[b])).unwrap_or(0);
        (
            agreements[best],
            Vector2::new(best % side, best / side).cast().add_scalar(-(reach as f64))
                * self.plan.step,
        )
    }

    /// The strength at each of `landmarks` if the board is at `pose`, with the one that it had.
    fn pairs(
        &self,
        pose: &BoardPose,
        landmarks: impl Iterator<Item = [f32; 3]>,
    ) -> impl Iterator<Item = (f32, f32)> {
        let origin = self.plan.position(pose.translation.vector.into()).cast::<f32>();
        let turn = (pose.rotation.to_rotation_matrix().into_inner() / self.plan.step).cast::<f32>();
        let [width, height] = self.plan.size;
        landmarks.map(move |[x, y, then]| {
            let at = origin + turn * Vector2::new(x, y);
            let (column, row) = ((at.x as usize).min(width - 2), (at.y as usize).min(height - 2));
            let blend = |a: f32, b: f32, share: f32| a + (b - a) * share.clamp(0.0, 1.0);
            let along =
                |i: usize| blend(self.strengths[i], self.strengths[i + 1], at.x - column as f32);
            let index = row * width + column;
            (blend(along(index), along(index + width), at.y - row as f32), then)
        })
    }
}

/// For each square, its strongest edges: x and y in the board's frame, and the strength.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Landmarks(Vec<Vec<[f32; 3]>>);

impl Landmarks {
    /// Those of the empty board at `pose`, where no piece will cover them.
    pub fn new(table: &Table, edges: &Edges, pose: &BoardPose) -> Self {
        let (plan, pitch) = (edges.plan, table.board.pitch);
        let of_square = |square| {
            if table.is_hole(Place::Board(square)) {
                return Vec::new();
            }
            let centre = table.on_board(square);
            let landmarks = plan.disc(pose * centre, pitch).filter_map(|index| {
                let point = pose.inverse_transform_point(&plan.point(index));
                let is_margin = (point - centre).amax() < pitch / 2.0 + 2.0 * plan.step
                    && (point - centre).norm() > table.pieces.width / 2.0;
                is_margin.then(|| [point.x as f32, point.y as f32, edges.strengths[index]])
            });
            let mut landmarks = Vec::from_iter(landmarks);
            landmarks.sort_by(|a, b| b[2].abs().total_cmp(&a[2].abs()));
            landmarks.truncate(PER_SQUARE);
            landmarks
        };
        Self(table.size().squares().map(of_square).collect())
    }

    pub fn squares(&self) -> usize {
        self.0.len()
    }

    /// The pose at which they best agree with `edges`. Nothing is carried over from other pictures.
    pub fn track(&self, table: &Table, edges: &Edges) -> BoardPose {
        let all = self.0.concat();
        let radius =
            all.iter().map(|&[x, y, _]| f64::from(x.hypot(y))).fold(table.board.pitch, f64::max);
        // The third coordinate is a turn, as the way that it takes the furthest landmark.
        let pose = |at: &Vector3<f64>| {
            Isometry2::new(Point2::from(table.board.centre).coords + at.xy(), at.z / radius)
        };
        let agreement = |at: Vector3<f64>| {
            let pose = pose(&at);
            (edges.pairs(&pose, all.iter().copied()).map(|(now, then)| now * then).sum::<f32>(), at)
        };
        let better = |a: (f32, Vector3<f64>), b: (f32, Vector3<f64>)| if b.0 > a.0 { b } else { a };

        let step = edges.plan.step;
        let turns = (MAX_TURN * radius / (TURN_STRIDE * step)).round() as i32;
        let coarse = (-turns..=turns).map(|n| {
            let turn = Vector3::z() * f64::from(n) * TURN_STRIDE * step;
            let (score, shift) = edges.best_shift(
                &pose(&turn),
                &all,
                (MAX_SHIFT * table.board.pitch / step) as usize,
            );
            (score, turn + shift.push(0.0))
        });
        let (mut best, mut stride) =
            (agreement(coarse.reduce(better).unwrap_or_default().1), step / 2.0);
        while stride > FINEST * step {
            let neighbours = (0..6).map(|n| best.1 + Vector3::ith(n / 2, [-stride, stride][n % 2]));
            match neighbours.map(agreement).fold(best, better) {
                next if next.0 > best.0 => best = next,
                _ => stride /= 2.0,
            }
        }
        pose(&best.1)
    }

    /// For each square, whether its edges are those that it had. If glare or a shadow spoiled its
    /// landmarks, another square's will do.
    pub fn in_sight(&self, table: &Table, edges: &Edges, pose: &BoardPose) -> Vec<bool> {
        let centres = Vec::from_iter(table.size().squares().map(|square| table.on_board(square)));
        let is_like = |square: usize, other: usize| {
            let pose = pose * Translation2::from(centres[square] - centres[other]);
            let pairs = edges.pairs(&pose, self.0[other].iter().copied());
            let sums: Vector3<f32> =
                pairs.map(|(now, then)| Vector3::new(now * then, now * now, then * then)).sum();
            sums.x > LEAST_CORRELATION * (sums.y * sums.z).sqrt()
        };
        let count = centres.len();
        (0..count)
            .map(|square| (0..count.min(STAND_INS)).any(|n| is_like(square, (square + n) % count)))
            .collect()
    }
}
