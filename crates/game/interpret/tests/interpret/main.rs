//! Rules in every language: printed, read back, and run by others.

mod descriptions;
mod plain;
mod printing;
mod programs;
mod random_rules;
mod reading;
mod sandboxed;

use kibitz_board::{Game, Position};
use kibitz_dice::Seed;
use kibitz_languages::prolog;
use kibitz_play::random_states;
use kibitz_rules::BoardGame;
use kibitz_rules::form::{Facing, Rules};

/// The built-in games, and two that use every higher predicate, facing each way.
fn all_rules() -> Vec<(String, Rules)> {
    let mut all =
        Vec::from_iter(kibitz_games::ALL.iter().map(|game| (game.name.to_owned(), game.rules())));
    let odd = [
        ("enclosing", include_str!("../../../games/tests/programs/enclosing.pl").to_owned()),
        // A condition on the next board has no Scheme and no GDL.
        (
            "high-level",
            include_str!("../../../games/tests/programs/high-level.pl")
                .replace("line(P, N,", "line(P, B,"),
        ),
    ];
    for ((name, text), facing) in odd.iter().flat_map(|odd| Facing::ALL.map(|facing| (odd, facing)))
    {
        all.push((
            format!("{name}, {facing:?}"),
            Rules { facing, ..prolog::read(text).unwrap().rules },
        ));
    }
    all
}

fn built_in(name: &str) -> BoardGame {
    BoardGame::compile(&kibitz_games::find(name).unwrap().rules()).unwrap()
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
