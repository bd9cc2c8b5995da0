//! The built-in games against OpenSpiel's, in the random games that `open_spiel/record.py` has recorded.
//! `KIBITZ_OPEN_SPIEL_GAMES` names another folder of them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use kibitz_board::{Board, Game, Outcome};
use kibitz_rules::BoardGame;

/// The rule by which OpenSpiel ends a game with these boards, where kibitz goes on.
fn rule_of_open_spiel(name: &str, boards: &[Board]) -> Option<&'static str> {
    let (last, earlier) = boards.split_last()?;
    let (turns, pieces) = (earlier.len(), |board: &Board| board.squares_with(None).count());
    match name.split(':').next()? {
        "checkers" if pieces(&boards[turns.checked_sub(40)?]) == pieces(last) => {
            Some("OpenSpiel draws after 40 turns with no capture")
        }
        "go" if turns == 2 * last.size().area() => Some("OpenSpiel stops after two turns a point"),
        "go" | "lines-of-action" if earlier.contains(last) => {
            Some("OpenSpiel draws when a board comes back")
        }
        "nine-mens-morris" if turns == 200 => Some("OpenSpiel draws after 200 turns"),
        "xiangqi" if turns == 500 => Some("OpenSpiel draws after 500 turns"),
        _ => None,
    }
}

/// Plays one recorded game, in which the moves must be the same throughout. It gives the difference
/// between the rules of ending that the game has run into, if any.
fn replay(name: &str, game: &BoardGame, line: &str) -> &'static str {
    let words = Vec::from_iter(line.split(' '));
    let (theirs, turns) = words.split_last().unwrap();
    let (mut state, mut difference) = (game.initial(), None);
    let mut boards = vec![state.board];
    for word in turns {
        let mut nexts = game.moves(&state);
        nexts.sort_by_cached_key(Board::to_string);
        let text = Vec::from_iter(nexts.iter().map(Board::to_string)).join(" ");
        let (place, checksum) = word.split_once(':').unwrap();
        assert_eq!(format!("{:x}", crc32fast::hash(text.as_bytes())), checksum, "{name}: {state}");
        if let Some(ours) = game.outcome(&state) {
            let times =
                boards.iter().rev().step_by(2).filter(|&board| *board == state.board).count();
            assert!(
                (name, ours) == ("xiangqi", Outcome::Draw) && times >= 3,
                "{name}: {ours} at {state}"
            );
            difference = Some("kibitz draws when a position comes for the third time");
        }
        state = game.play(&state, &nexts[place.parse::<usize>().unwrap()]);
        boards.push(state.board);
    }
    match game.outcome(&state) {
        Some(ours) if difference.is_none() => {
            assert_eq!(ours.to_string(), *theirs, "{name}: {state}")
        }
        Some(_) => {}
        None => {
            let rule = rule_of_open_spiel(name, &boards);
            difference =
                difference.or(Some(rule.unwrap_or_else(|| panic!("{name}: {theirs} at {state}"))));
        }
    }
    difference.unwrap_or("the same")
}

#[test]
fn the_moves_and_outcomes_are_open_spiels() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/open_spiel");
    let folder = env::var_os("KIBITZ_OPEN_SPIEL_GAMES").map_or(stored.into(), PathBuf::from);
    let mut compared = 0;
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let file = path.file_name().unwrap().to_str().unwrap();
        let Some(name) = file.strip_suffix(".txt").map(|name| name.replace('_', ":")) else {
            continue;
        };
        let game = kibitz_games::open(name.as_ref()).unwrap().game;
        let mut tally = BTreeMap::<_, u32>::new();
        for line in fs::read_to_string(&path).unwrap().lines() {
            *tally.entry(replay(&name, &game, line)).or_default() += 1;
            compared += 1;
        }
        println!("{name}: {tally:?}");
    }
    assert!(compared > 0);
}
