//! Practice, the search that uses it, and the choice among searches.

mod practice;
mod searching;
mod thinking;

use std::sync::Arc;

use kibitz_engine::{Evaluation, Practice};
use kibitz_play::Budget;
use kibitz_rules::BoardGame;

const AMPLE: Budget = Budget::steps(10_000_000);

fn game(name: &str) -> BoardGame {
    kibitz_games::open(name.as_ref()).unwrap().game
}

fn small_games() -> impl Iterator<Item = BoardGame> {
    let games = kibitz_games::ALL.iter().filter(|own| own.rules().setting.size().area() == 9);
    games.map(|built_in| game(built_in.name))
}

/// After a brief practice.
fn practised(game: &BoardGame) -> Arc<Evaluation> {
    Practice::new(&game.evaluator().unwrap(), Budget::steps(150_000)).finish().into()
}
