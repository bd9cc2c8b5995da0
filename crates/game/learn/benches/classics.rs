//! Checkers and chess from misread boards, and from more games: `cargo bench -p kibitz-learn --bench classics`.

use std::collections::BTreeSet;
use std::time::Instant;

use kibitz_board::Game;
use kibitz_dice::Seed;
use kibitz_play::Selfplay;
use kibitz_records::log::Record;
use kibitz_rules::BoardGame;

/// A game is cut off after so many turns.
const TURNS: usize = 200;
const JUDGED_GAMES: u32 = 40;
/// How many games to learn from, and the share of their boards with a wrong cell.
const LOGS: [(u32, f64); 3] = [(100, 0.0), (100, 0.02), (1000, 0.0)];

fn games(game: &BoardGame, seed: u64, count: u32, noise: f64) -> Vec<Record> {
    let cut = |mut record: Record| {
        record.outcome = record.outcome.filter(|_| record.boards.len() <= TURNS + 1);
        record.boards.truncate(TURNS + 1);
        // The draws by a count of moves or by repetition are no part of this.
        record.outcome = record.outcome.filter(|own| own.is_decisive());
        record
    };
    let selfplay = Selfplay { seed: Seed(seed), like_people: false, noise };
    selfplay.games(game, count).take(count as usize).map(cut).collect()
}

/// The share of the positions of other games in which `learned` has just the moves of `truth`.
fn agreement(truth: &BoardGame, learned: &BoardGame) -> f64 {
    let (mut same, mut all) = (0, 0);
    for record in games(truth, 0, JUDGED_GAMES, 0.0) {
        for (theirs, ours) in record.states(truth).iter().zip(&record.states(learned)) {
            let moves = |game: &BoardGame, state| BTreeSet::from_iter(game.moves(state));
            same += u32::from(moves(truth, theirs) == moves(learned, ours));
            all += 1;
        }
    }
    f64::from(same) / f64::from(all)
}

fn main() -> anyhow::Result<()> {
    println!(
        "| Game | Games | Misread | Positions right | Boards in doubt | Unexplained | Seconds |"
    );
    for game in kibitz_games::ALL.iter().filter(|own| ["checkers", "chess"].contains(&own.name)) {
        let truth = BoardGame::new(&game.rules())?;
        for (count, noise) in LOGS {
            let (log, start) = (games(&truth, 1, count, noise), Instant::now());
            let (learned, seconds) = (kibitz_learn::learn(&log)?, start.elapsed().as_secs_f64());
            println!(
                "| {} | {count} | {:.0}% | {:.2}% | {} | {} | {seconds:.1} |",
                game.name,
                100.0 * noise,
                100.0 * agreement(&truth, &BoardGame::new(&learned.rules)?),
                learned.doubts.len(),
                learned.unexplained.len()
            );
        }
    }
    Ok(())
}
