//! Learning an evaluation by self-play, in rounds. It ends with a match between the two searches.

mod duel;
mod saved;
mod selfplay;
mod weights;

use std::sync::Arc;
use std::time::{Duration, Instant};

use kibitz_board::{Game, Player};
use kibitz_dice::Seed;
use kibitz_play::Budget;
use kibitz_rules::Evaluator;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use self::weights::{Sample, Weights};
use crate::evaluation::Features;
use crate::profile::Captures;
use crate::{CORES, Evaluation, Style};

/// Self-play takes this share of the budget, and the match at most the rest.
const SELFPLAY: f32 = 0.85;
/// For this share of self-play it looks one turn ahead, to see many games, and then further.
const SHALLOW: f32 = 0.3;
const DEPTH: u32 = 2;
/// In a round, each core plays games until it has seen so many positions or made so many samples.
const ROUND: (u64, usize) = (30_000, 1500);
const BATCH: usize = 8;
/// The rates fall to this share of the first by the end.
const LAST_PACE: f32 = 0.3;
/// In the match a move gets one part in so many of the whole budget, and a lead of so many games decides.
const MOVE_PARTS: u32 = 6000;
const LEAD: i32 = 6;

/// Learns to play one game.
///
/// ```
/// use kibitz_board::{Piece, Player};
/// use kibitz_engine::Practice;
/// use kibitz_play::Budget;
///
/// let game = kibitz_games::open("breakthrough".as_ref())?.game.evaluator().unwrap();
/// let evaluation = Practice::new(&game, Budget::steps(300_000)).finish();
/// assert!(evaluation.worth(Piece::plain(Player::X)) > 0.0);
/// # anyhow::Ok(())
/// ```
pub struct Practice {
    game: Evaluator,
    features: Arc<Features>,
    budget: Budget,
    weights: Weights,
    /// Of the last round. They are fitted while the next is played.
    samples: Vec<Sample>,
    record: Record,
}

/// How far a practice has come.
#[derive(Clone, Copy, Default)]
struct Record {
    /// The share of the budget.
    spent: f32,
    rounds: u32,
    games: u32,
    /// Of alpha-beta over tree search, in games.
    lead: i32,
}

impl Practice {
    /// The usual length, on [`CORES`] cores.
    pub const TIME: Duration = Duration::from_secs(90);

    /// With nothing learned. The steps of `budget` are positions, and with steps alone the result is always
    /// the same.
    pub fn new(game: &Evaluator, budget: Budget) -> Self {
        let features = Arc::new(Features::new(game));
        let (weights, record) = (Weights::new(features.clone()), Record::default());
        Self { game: game.clone(), features, budget, weights, samples: Vec::new(), record }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.record.lead.abs() >= LEAD { 1.0 } else { self.record.spent.min(1.0) }
    }

    /// How many games of self-play it has learned from.
    pub fn games(&self) -> u32 {
        self.record.games
    }

    /// What it has learned so far.
    pub fn evaluation(&self) -> Evaluation {
        let is_tactical = self.features.profile.captures != Captures::Unremarkable
            && self.game.contents(&self.game.initial()).any(|own| own != 0);
        let prefers_alpha_beta =
            if self.record.lead == 0 { is_tactical } else { self.record.lead > 0 };
        let style = if prefers_alpha_beta { Style::AlphaBeta } else { Style::Mcts };
        Evaluation::new(self.features.clone(), self.weights.by_entry(), style)
    }

    /// Does all that is left, on [`CORES`] cores.
    pub fn finish(&mut self) -> Evaluation {
        while self.progress() < 1.0 {
            self.round(CORES);
        }
        self.evaluation()
    }

    /// A fraction of a second's work. On one core it takes longer, and gives the same.
    pub fn round(&mut self, cores: usize) {
        let (start, evaluation, Record { spent, rounds, .. }) =
            (Instant::now(), self.evaluation(), self.record);
        let rng = |part: usize| SmallRng::seed_from_u64(Seed(0).for_turn(rounds, part as u32));
        let (weights, samples) = (&mut self.weights, &mut self.samples);
        let fit = || {
            samples.shuffle(&mut rng(CORES));
            let pace = 1.0 - (1.0 - LAST_PACE) * (spent / SELFPLAY).min(1.0);
            std::mem::take(samples).chunks(BATCH).for_each(|batch| weights.fit(batch, pace));
        };
        let mut steps = 0_u64;
        if spent < SELFPLAY {
            let depth = if spent < SHALLOW * SELFPLAY { 1 } else { DEPTH };
            let play = |game: &Evaluator, part| {
                let (mut samples, mut games, mut steps, rng) = (Vec::new(), 0, 0, &mut rng(part));
                while steps < ROUND.0 && samples.len() < ROUND.1 {
                    steps += selfplay::play(game, &evaluation, depth, rng, &mut samples);
                    games += 1;
                }
                (samples, games, steps)
            };
            for (samples, games, own_steps) in on_cores(&self.game, cores, play, fit) {
                self.samples.extend(samples);
                self.record.games = self.record.games.saturating_add(games);
                steps += own_steps;
            }
        } else {
            let left = Budget::time(self.budget.time.mul_f32((1.0 - spent).clamp(0.0, 0.5)));
            let budgets = [self.budget.divided(MOVE_PARTS), left];
            let play = |game: &Evaluator, part| {
                duel::play(game, &evaluation, Player::X.after(part), budgets, &mut rng(part))
            };
            for (lead, own_steps) in on_cores(&self.game, cores, play, fit) {
                self.record.lead += lead;
                steps = steps.saturating_add(own_steps + 1);
            }
        }
        let time = start.elapsed().mul_f32(cores.min(CORES) as f32 / CORES as f32);
        let by_steps = if self.budget.steps == u64::MAX {
            0.0
        } else {
            steps as f32 / self.budget.steps as f32
        };
        self.record.spent += time.div_duration_f32(self.budget.time).max(by_steps);
        self.record.rounds += 1;
    }
}

/// What `play` gives for each of [`CORES`] parts. `beside` runs meanwhile.
fn on_cores<T: Send>(
    game: &Evaluator,
    cores: usize,
    play: impl Fn(&Evaluator, usize) -> T + Sync,
    beside: impl FnOnce(),
) -> Vec<T> {
    if cores == 1 {
        beside();
        return (0..CORES).map(|part| play(game, part)).collect();
    }
    std::thread::scope(|scope| {
        let start = |part| {
            let (game, play) = (game.clone(), &play);
            scope.spawn(move || play(&game, part))
        };
        let threads = Vec::from_iter((0..CORES).map(start));
        beside();
        threads.into_iter().map(crate::joined).collect()
    })
}
