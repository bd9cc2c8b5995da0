//! The parameters behind an evaluation's weights, and how they are fitted.
//!
//! An entry's weight is a sum of parameters: its own, and one that it shares with the same contents in
//! every pattern of its shape. A single cell's also has one for its row and one for its column. The shared
//! ones are learned first, since they are met most: what a kind is worth, then where.

use std::sync::Arc;

use kibitz_board::Player;
use smallvec::{SmallVec, smallvec};

use crate::evaluation::{Features, Weight, added, dot, logistic};
use crate::profile::Image;

/// AdaGrad's rates for what a kind is worth; for a row, a column and mobility; for a cell; for a shape;
/// and for one pattern, when a cell holds one of three things.
const KIND_RATE: f32 = 0.25;
const LINE_RATE: f32 = 0.03;
const CELL_RATE: f32 = 0.02;
const SHAPE_RATE: f32 = 0.02;
const PATTERN_RATE: f32 = 0.03;
/// The sum of squared gradients that a parameter starts with, so that one seldom met moves little.
const INERTIA: f32 = 2.0;

/// A position, and what x can expect from it: 1 for a win, and 0 for a loss.
pub(super) struct Sample {
    pub board: Vec<u8>,
    pub to_move: Player,
    pub mobility: [f32; 2],
    pub target: f32,
}

pub(super) struct Weights {
    features: Arc<Features>,
    /// The fourth part of each is its sum of squared gradients.
    pub parameters: Vec<Weight>,
    rates: Vec<f32>,
    /// For each pattern, where each of its sets of parameters starts.
    starts: Vec<SmallVec<[usize; 4]>>,
    /// Of the present batch. The fourth part marks those that are in `touched`.
    gradients: Vec<Weight>,
    touched: Vec<usize>,
}

impl Weights {
    pub fn new(features: Arc<Features>) -> Self {
        let (patterns, size) = (&features.patterns, features.profile.size);
        let mut rates = vec![LINE_RATE; Features::OTHERS];
        let mut set = |count: usize, rate| {
            rates.extend(std::iter::repeat_n(rate, count));
            rates.len() - count
        };
        let rows = Vec::from_iter((0..size.rows()).map(|_| set(patterns.contents, LINE_RATE)));
        let cols = Vec::from_iter((0..size.cols()).map(|_| set(patterns.contents, LINE_RATE)));
        // With more kinds there are fewer examples of each way to fill a pattern, and less that it can show.
        let rarity = (3.0 / patterns.contents as f32).min(1.0);
        let (mut starts, mut shared) = (Vec::new(), (usize::MAX, 0));
        for pattern in &patterns.all {
            let ways = patterns.ways(pattern);
            if shared.0 != pattern.shape {
                shared = (
                    pattern.shape,
                    set(ways, if pattern.shape == 0 { KIND_RATE } else { SHAPE_RATE }),
                );
            }
            starts.push(match pattern.cells[..] {
                [cell] => smallvec![
                    shared.1,
                    rows[cell / cols.len()],
                    cols[cell % cols.len()],
                    set(ways, CELL_RATE)
                ],
                _ => smallvec![shared.1, set(ways, PATTERN_RATE * rarity)],
            });
        }
        let (parameters, gradients) = (vec![[0.0; 4]; rates.len()], vec![[0.0; 4]; rates.len()]);
        Self { features, parameters, rates, starts, gradients, touched: Vec::new() }
    }

    /// The weight of each entry.
    pub fn by_entry(&self) -> Vec<Weight> {
        let patterns = &self.features.patterns;
        let mut weights = Vec::with_capacity(patterns.entries + Features::OTHERS);
        for (pattern, starts) in patterns.all.iter().zip(&self.starts) {
            let sum = |way| {
                starts
                    .iter()
                    .fold([0.0; 4], |sum, start| added(sum, self.parameters[start + way], 1.0))
            };
            weights.extend((0..patterns.ways(pattern)).map(sum));
        }
        weights.extend(&self.parameters[..Features::OTHERS]);
        weights
    }

    /// One step of logistic regression on `batch` in all its symmetries, with the rates times `pace`.
    pub fn fit(&mut self, batch: &[Sample], pace: f32) {
        let (features, mut active) = (self.features.clone(), Vec::new());
        for sample in batch {
            for image in &features.profile.images {
                self.add_gradient(&turned(sample, image), &mut active);
            }
        }
        for index in self.touched.drain(..) {
            let (gradient, parameter) =
                (std::mem::take(&mut self.gradients[index]), &mut self.parameters[index]);
            let squares = parameter[3] + gradient[0] * gradient[0];
            *parameter =
                added(*parameter, gradient, pace * self.rates[index] / (INERTIA + squares).sqrt());
            parameter[3] = squares;
        }
    }

    fn add_gradient(
        &mut self,
        Sample { board, to_move, mobility, target }: &Sample,
        active: &mut Vec<(usize, f32)>,
    ) {
        let patterns = &self.features.patterns;
        active.clear();
        active.extend([(0, 1.0), (1, mobility[0]), (2, mobility[1])]);
        for (pattern, starts) in patterns.all.iter().zip(&self.starts) {
            // One piece alone is weighed only by its cell, so that its worth is in one place.
            let pieces = pattern.cells.iter().filter(|&&cell| board[cell] != 0).count();
            if pieces >= pattern.cells.len().min(2) {
                let way = patterns.way(pattern, board);
                active.extend(starts.iter().map(|start| (start + way, 1.0)));
            }
        }
        let pieces = board.iter().filter(|&&content| content != 0).count();
        let context = self.features.context(pieces, *to_move);
        let sum = active
            .iter()
            .fold([0.0; 4], |sum, &(index, times)| added(sum, self.parameters[index], times));
        let error = target - logistic(dot(sum, context));
        for &(index, times) in active.iter() {
            let gradient = &mut self.gradients[index];
            if gradient[3] == 0.0 {
                self.touched.push(index);
            }
            *gradient = added(*gradient, context, error * times);
            gradient[3] = 1.0;
        }
    }
}

fn turned(sample: &Sample, image: &Image) -> Sample {
    let mut board = vec![0; sample.board.len()];
    for (&content, &cell) in sample.board.iter().zip(&image.cells) {
        board[cell] = image.contents[usize::from(content)];
    }
    let &Sample { to_move, mobility: [x, o], target, .. } = sample;
    match image.swaps_sides {
        true => {
            Sample { board, to_move: to_move.opponent(), mobility: [o, x], target: 1.0 - target }
        }
        false => Sample { board, ..*sample },
    }
}
