//! Reinforcement learning from nothing but the rules. In each round the search plays itself; then
//! the policy learns its moves, and the value learns how the games went on.

mod fit;
mod selfplay;

use std::collections::VecDeque;

use kibitz_dice::Seed;
use kibitz_play::Budget;
use rand::Rng;

use self::fit::Adam;
use self::selfplay::TrainingExample;
pub use self::selfplay::opening;
use crate::model::Model;

/// The examples of the latest games are kept, up to this share of all, and this many.
const KEPT_SHARE: f64 = 0.6;
const MOST_KEPT: usize = 1_000_000;
const BATCH: usize = 256;
/// How many examples the value is shown for each new one. The small policy needs fewer.
const VALUE_REUSE: usize = 24;
const POLICY_EVERY: usize = 16;
const RATE: f32 = 0.01;
/// The policy takes fewer steps, so each is this many times as long.
const POLICY_STRIDE: f32 = 2.0;
/// The games of a round are played in so many threads.
const THREADS: u32 = 2;

/// A model in training. The same seed and rounds give the same model.
pub struct Training {
    /// The weights so far.
    pub model: Model,
    seed: Seed,
    round: u32,
    seen: usize,
    examples: VecDeque<TrainingExample>,
    adams: [Adam; 2],
}

/// How a round went.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Round {
    /// The positions that its games gave.
    pub examples: usize,
    /// The value's mean cross-entropy.
    pub value_loss: f32,
    /// The policy's mean cross-entropy.
    pub policy_loss: f32,
}

impl Training {
    /// Starts from small random weights.
    pub fn new(seed: u64) -> Self {
        let (seed, mut model) = (Seed(seed), Model::untrained());
        let mut roll = seed.for_part("weights").dice(0, 0);
        model.value.as_flattened_mut().fill_with(|| roll.random_range(-0.1..0.1));
        let adams = [model.value.as_flattened().len(), model.policy.len()].map(Adam::new);
        Self { model, seed, round: 0, seen: 0, examples: VecDeque::new(), adams }
    }

    /// Plays about `games` with `budget` for each move, and learns from them and from earlier ones.
    pub fn round(&mut self, games: usize, budget: Budget) -> Round {
        self.round += 1;
        let (model, games) = (&self.model, games.div_ceil(THREADS as usize));
        let new: Vec<TrainingExample> = std::thread::scope(|scope| {
            let threads = Vec::from_iter((1..=THREADS).map(|thread| {
                let mut dice = self.seed.dice(self.round, thread);
                scope.spawn(move || selfplay::play(model, games, budget, &mut dice))
            }));
            threads.into_iter().flat_map(|thread| thread.join().expect("self-play ended")).collect()
        });
        let examples = new.len();
        self.seen += examples;
        self.examples.extend(new);
        let kept = ((self.seen as f64 * KEPT_SHARE) as usize).min(MOST_KEPT).max(examples);
        self.examples.drain(..self.examples.len().saturating_sub(kept));

        let mut dice = self.seed.dice(self.round, 0);
        let steps = (examples * VALUE_REUSE).div_ceil(BATCH);
        let [mut value_loss, mut policy_loss] = [0.0; 2];
        for step in 0..steps {
            let pick = |_| &self.examples[dice.random_range(0..self.examples.len())];
            let batch = Vec::from_iter((0..BATCH).map(pick));
            let rate = RATE * (1.0 - step as f32 / steps as f32);
            value_loss += fit::value(&mut self.model, &mut self.adams[0], &batch, rate);
            if step.is_multiple_of(POLICY_EVERY) {
                policy_loss +=
                    fit::policy(&mut self.model, &mut self.adams[1], &batch, POLICY_STRIDE * rate);
            }
        }
        value_loss /= steps as f32;
        policy_loss /= steps.div_ceil(POLICY_EVERY) as f32;
        Round { examples, value_loss, policy_loss }
    }
}
