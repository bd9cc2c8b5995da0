//! Gradient descent on examples.

use super::selfplay::{Move, TrainingExample};
use crate::model::{CROSS_FEATURES, DISTANCES, FEATURE_SCALE, FEATURES, HIDDEN, Model};

/// Adam's running means of the gradient, and of its square.
pub(super) struct Adam(Vec<(f32, f32)>);

impl Adam {
    pub fn new(weights: usize) -> Self {
        Self(vec![(0.0, 0.0); weights])
    }

    fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        // The least size keeps a rare feature from leaping on its first few examples.
        const LEAST_SIZE: f32 = 0.02;
        // The running means remember about 10 steps, and 100.
        const MEAN_RATE: f32 = 0.1;
        const SQUARE_RATE: f32 = 0.01;
        for ((weight, &slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(&mut self.0)
        {
            *mean += MEAN_RATE * (slope - *mean);
            *square += SQUARE_RATE * (slope * slope - *square);
            *weight -= rate * *mean / (square.sqrt() + LEAST_SIZE);
        }
    }
}

/// Takes one step for the value, and gives the mean cross-entropy before it.
pub(super) fn value(
    model: &mut Model,
    adam: &mut Adam,
    batch: &[&TrainingExample],
    rate: f32,
) -> f32 {
    let (biases, output) = (2 * FEATURES, 2 * FEATURES + 1);
    let mut gradient = vec![[0.0; HIDDEN]; model.value.len()];
    let mut loss = 0.0;
    for example in batch {
        let inputs = example.features.iter();
        let inputs =
            inputs.map(|&(row, count)| (usize::from(row), FEATURE_SCALE * f32::from(count)));
        let inputs = inputs.chain([(biases, 1.0)]);
        let mut hidden = [0.0; HIDDEN];
        inputs.clone().for_each(|(row, input)| add(&mut hidden, input, &model.value[row]));
        let hidden = hidden.map(|sum| sum.max(0.0));
        let log_odds: f32 = hidden.iter().zip(model.value[output]).map(|(h, w)| h * w).sum();
        loss += log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p() - example.chance * log_odds;

        let error = 1.0 / (1.0 + (-log_odds).exp()) - example.chance;
        add(&mut gradient[output], error, &hidden);
        let back = std::array::from_fn(|i| f32::from(hidden[i] > 0.0) * model.value[output][i]);
        inputs.for_each(|(row, input)| add(&mut gradient[row], error * input, &back));
    }
    adam.step(model.value.as_flattened_mut(), gradient.as_flattened(), rate);
    loss / batch.len() as f32
}

#[inline]
fn add(sums: &mut [f32; HIDDEN], factor: f32, row: &[f32; HIDDEN]) {
    sums.iter_mut().zip(row).for_each(|(sum, term)| *sum += factor * term);
}

/// Takes one step for the policy, and gives the mean cross-entropy before it.
pub(super) fn policy(
    model: &mut Model,
    adam: &mut Adam,
    batch: &[&TrainingExample],
    rate: f32,
) -> f32 {
    let mut gradient = vec![0.0; model.policy.len()];
    let (mut loss, mut count) = (0.0, 0_u16);
    for example in batch.iter().filter(|example| example.moves.len() > 1) {
        let logit = |option| weights_of(option).map(|weight| model.policy[weight]).sum::<f32>();
        let odds = Vec::from_iter(example.moves.iter().map(|option| logit(option).exp()));
        let total: f32 = odds.iter().sum();
        loss += (total / odds[0]).ln();
        count += 1;
        for (place, (option, odds)) in example.moves.iter().zip(odds).enumerate() {
            let error = odds / total - f32::from(place == 0);
            weights_of(option).for_each(|weight| gradient[weight] += error);
        }
    }
    adam.step(&mut model.policy, &gradient, rate);
    loss / f32::from(count.max(1))
}

fn weights_of(option: &Move) -> impl Iterator<Item = usize> {
    (0..2).flat_map(move |i| {
        let features = CROSS_FEATURES[usize::from(option.crosses[i])].iter();
        let distance = 2 * FEATURES + i * DISTANCES + usize::from(option.distances[i]);
        features.map(move |feature| i * FEATURES + feature).chain([distance])
    })
}
