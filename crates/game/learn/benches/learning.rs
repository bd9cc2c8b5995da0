//! How often, and how fast, each built-in game is learned exactly: `cargo bench -p kibitz-learn`.
//! Arguments after `--` choose games by name.

use std::time::{Duration, Instant};

use kibitz_dice::Seed;
use kibitz_learn::{Learned, learn};
use kibitz_play::{Selfplay, disagreement};
use kibitz_rules::BoardGame;

const POSITIONS_COMPARED: usize = 6000;

#[derive(Default)]
struct Trials {
    times: Vec<Duration>,
    /// Results by whether they are exact, and whether they list a question.
    counts: [[usize; 2]; 2],
}

impl Trials {
    fn run(truth: &BoardGame, games: u32, like_people: bool, noise: f64) -> Self {
        let mut trials = Self::default();
        for seed in 0..if truth.size().area() <= 9 { 100 } else { 10 } {
            let log = Vec::from_iter(
                Selfplay { seed: Seed(seed), like_people, noise }.games(truth, games),
            );
            let start = Instant::now();
            let learned = learn(&log).ok();
            trials.times.push(start.elapsed());
            let compiled = learned.as_ref().and_then(|learned| BoardGame::new(&learned.rules).ok());
            let is_exact = compiled
                .is_some_and(|game| disagreement(truth, &game, POSITIONS_COMPARED).is_none());
            let asks = learned.is_some_and(|Learned { questions, .. }| !questions.is_empty());
            trials.counts[usize::from(is_exact)][usize::from(asks)] += 1;
        }
        trials.times.sort();
        trials
    }

    fn exact(&self) -> usize {
        self.counts[1].iter().sum()
    }

    /// The exact results, and the inexact ones that list a question, as two cells.
    fn cells(&self) -> String {
        format!("{} | {}", self.exact(), self.counts[0][1])
    }

    fn median(&self) -> Duration {
        self.times[self.times.len() / 2]
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let names = Vec::from_iter(std::env::args().skip(1).filter(|arg| !arg.starts_with('-')));
    println!(
        "| Game | Logs | 10 games: exact | wrong, but asks | 100 games: exact | wrong, but asks | exact, but asks \
         | 30 misread: exact | wrong, but asks | 30 like people: exact | wrong, but asks | Time, 10 | Time, 100 |"
    );
    // The games from chess on take seconds each, and have a benchmark of their own.
    for game in kibitz_games::ALL
        .iter()
        .take_while(|game| game.name != "chess")
        .filter(|game| names.is_empty() || names.iter().any(|name| name == game.name))
    {
        let truth = BoardGame::new(&game.rules())?;
        let [few, many] = [10, 100].map(|games| Trials::run(&truth, games, false, 0.0));
        let (noisy, biased) =
            (Trials::run(&truth, 30, false, 0.05), Trials::run(&truth, 30, true, 0.0));
        println!(
            "| {} | {} | {} | {} | {} | {} | {} | {:.1?} | {:.1?} |",
            game.name,
            few.times.len(),
            few.cells(),
            many.cells(),
            many.counts[1][1],
            noisy.cells(),
            biased.cells(),
            few.median(),
            many.median()
        );
    }
    Ok(())
}
