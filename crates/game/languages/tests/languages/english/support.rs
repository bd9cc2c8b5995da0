use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use kibitz_board::{Board, Game};
use kibitz_languages::english;
use kibitz_rules::{BoardGame, Rules};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// The parts of a file of these tests that lines of `====` separate, each cut at its line of `----`.
pub fn cases(name: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(path("tests/languages/english").join(name)).unwrap();
    let halves = text.split("\n====\n").map(|case| case.split_once("\n----\n").unwrap());
    halves.map(|(text, expected)| (text.into(), expected.into())).collect()
}

pub fn read(text: &str) -> Rules {
    english::read(text).unwrap_or_else(|faults| panic!("{text}\n{faults:#?}"))
}

pub fn rules(text: &str) -> Rules {
    Rules::read(text, None).unwrap_or_else(|faults| panic!("{text}\n{faults:#?}"))
}

/// The first position, in some random games, where the two differ.
pub fn difference(one: &BoardGame, other: &BoardGame, games: u64, turns: usize) -> Option<String> {
    if *one.initial() != *other.initial() {
        return Some(format!("they start at {} and {}", *one.initial(), *other.initial()));
    }
    for seed in 0..games {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (mut ours, mut theirs) = (one.initial(), other.initial());
        for _ in 0..turns {
            let (outcome, moves) = (one.outcome(&ours), one.moves(&ours));
            let other_view = (other.outcome(&theirs), other.moves(&theirs));
            let set = |moves: &[Board]| HashSet::<Board>::from_iter(moves.iter().copied());
            if outcome != other_view.0 || outcome.is_none() && set(&moves) != set(&other_view.1) {
                let counts = (moves.len(), other_view.1.len());
                return Some(format!(
                    "at {}: {outcome:?} and {:?}, {counts:?} moves",
                    *ours, other_view.0
                ));
            }
            let Some(next) = moves.choose(&mut rng).filter(|_| outcome.is_none()) else { break };
            (ours, theirs) = (one.play(&ours, next), other.play(&theirs, next));
        }
    }
    None
}

pub fn play_differs(one: &Rules, other: &Rules, games: u64) -> Option<String> {
    difference(&BoardGame::new(one).unwrap(), &BoardGame::new(other).unwrap(), games, 80)
}
