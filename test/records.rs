//! People's records, through `kibitz learn` and `kibitz convert`.

use std::fs;

use kibitz_records::log;

use crate::support::{Scratch, assert_says, fixture, python, stdout};

fn boards(log: &str) -> Vec<Vec<String>> {
    let games = log::read(log).unwrap();
    games.iter().map(|game| game.boards.iter().map(ToString::to_string).collect()).collect()
}

#[test]
fn python_chess_reads_what_kibitz_writes_and_kibitz_reads_what_it_writes() {
    let scratch = Scratch::new();
    scratch.succeeds(&["selfplay", "chess", "--games=3", "-o", "games.jsonl"]);
    scratch.succeeds(&["convert", "games.jsonl", "-o", "ours.pgn"]);
    let files = ["ours.pgn", "theirs.pgn"].map(|name| scratch.path(name));
    let output = python().arg(fixture("check_pgn.py")).args(files).output().unwrap();
    let theirs: Vec<Vec<String>> = serde_json::from_str(&stdout(output)).unwrap();
    assert_eq!(theirs, boards(&scratch.read("games.jsonl")));
    assert_eq!(theirs, boards(&scratch.succeeds(&["convert", "theirs.pgn"])));
}

#[test]
fn checkers_is_learned_from_a_folder_of_records_in_its_own_words() {
    let scratch = Scratch::new();
    fs::create_dir(scratch.path("club")).unwrap();
    scratch.succeeds(&["selfplay", "checkers", "--games=60", "-o", "games.jsonl"]);
    scratch.succeeds(&["convert", "games.jsonl", "-o", "club/good.pdn"]);
    scratch.write("club/broken.pdn", "1. 11-15 24-20 2. 15-22 0-1");
    let output = scratch.run(&["learn", "club", "-o", "rules.txt"], "");
    let warning = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(
        warning.contains("broken.pdn: line 1: game 1 is read up to turn 2: 15-22 is no legal move"),
        "{warning}"
    );
    assert_says(
        &stdout(output),
        &[
            "Black",
            "A man that reaches the far row becomes a king.",
            "If you can capture, you must.",
        ],
    );
    assert_eq!(
        scratch.succeeds(&["perft", "rules.txt", "7"]),
        scratch.succeeds(&["perft", "checkers", "7"])
    );
}

#[test]
fn convert_loses_no_input_and_says_what_a_format_cannot_hold() {
    let scratch = Scratch::new();
    scratch.write("a.pgn", "1. e4 e5 1-0");
    for (args, cause) in [
        (["a.pgn", "-o", "a.pgn"], "would overwrite this input"),
        (["a.pgn", "-o", "a.pl"], "must end in .jsonl or .pgn"),
        (["a.pgn", "-o", "a.sgf"], "which SGF has not"),
        (["a.pgn", "-o", "a.pdn"], "only for checkers"),
    ] {
        let message = scratch.fails(&[&["convert"], &args[..]].concat(), "");
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
}
