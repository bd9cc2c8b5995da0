//! Trains the Gomoku model by self-play: `train OUTPUT.json ROUNDS`.

use std::time::Instant;

use anyhow::{Result, bail};
use kibitz_gomoku::Training;
use kibitz_play::Budget;

const GAMES_A_ROUND: usize = 1000;

fn main() -> Result<()> {
    let [output, rounds] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        bail!("usage: train OUTPUT.json ROUNDS");
    };
    let (mut training, start) = (Training::new(0), Instant::now());
    for round in 1..=rounds.parse()? {
        // A weak model learns as much from a short search.
        let steps = (200 * round).min(2000);
        let report = training.round(GAMES_A_ROUND, Budget::steps(steps));
        println!("round {round}, {:.0?}: {report:.3?}", start.elapsed());
        std::fs::write(output, training.model.to_json())?;
    }
    Ok(())
}
