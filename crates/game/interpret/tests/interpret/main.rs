//! Rules in every language: printed, read back, and run by others.

mod clauses;
mod clingo;
mod descriptions;
mod kinds;
mod plain;
mod printing;
mod programs;
mod random_rules;
mod reading;
mod sandboxed;

use kibitz_board::{Game, Position};
use kibitz_dice::Seed;
use kibitz_play::random_states;
use kibitz_rules::{BoardGame, Rules};

/// The games of the test clauses: small ones, and some that use every predicate.
fn all_rules() -> Vec<(String, Rules)> {
    let mut all = Vec::new();
    for entry in std::fs::read_dir("../../../test/clauses").unwrap() {
        let path = entry.unwrap().path();
        let file = kibitz_languages::clauses::read(&std::fs::read_to_string(&path).unwrap());
        all.push((path.file_stem().unwrap().display().to_string(), file.unwrap().rules));
    }
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}

fn built_in(name: &str) -> BoardGame {
    BoardGame::new(&kibitz_games::find(name).unwrap().rules()).unwrap()
}

/// So many positions, spread over several random games, with those in which the games end.
fn positions(game: &BoardGame, count: usize) -> Vec<Position> {
    let all = random_states(game, Seed(3), 300);
    let ends = all.iter().filter(|position| game.outcome(position).is_some()).take(count / 3);
    ends.chain(all.iter().step_by(300 / count + 1)).map(|state| state.position()).collect()
}

fn assert_alike(truth: &BoardGame, other: &BoardGame, count: usize, name: &str) {
    assert_eq!(other.initial().position(), truth.initial().position(), "{name}");
    for position in positions(truth, count) {
        let says = |game: &BoardGame| {
            let state = game.state(position);
            game.outcome(&state).ok_or_else(|| game.moves(&state))
        };
        assert_eq!((says(other), other.check()), (says(truth), Ok(())), "{name}: {position}");
    }
}
