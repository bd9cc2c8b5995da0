//! One file of each stored format, as a release wrote it. These files are never changed.

use std::fs;

use kibitz_drivers::Robot;
use kibitz_nodes::observer::Report;

use crate::support::{Scratch, assert_same_game, built_in, fixture, stdout};

fn with_stored_files() -> Scratch {
    let scratch = Scratch::new();
    stdout(scratch.shell("cp -r \"$0\"/. .").arg(fixture("stored")).output().unwrap());
    scratch
}

#[test]
fn games_and_rules_still_open() {
    let scratch = with_stored_files();
    scratch.succeeds(&["learn", "watched.jsonl", "-o", "learned.pl"]);
    assert_same_game(built_in("tictactoe"), &scratch.read("learned.pl"));
    for games in ["games.jsonl", "bag"] {
        scratch.succeeds(&["learn", games, "-o", "learned.pl"]);
        assert_same_game(built_in("hexapawn"), &scratch.read("learned.pl"));
    }
    // The Prolog holds every definition of the background, so none can change unnoticed.
    for rules in ["rules.pl", "rules.txt", "rules.scm", "rules.kif"] {
        let compared = scratch.run(&["compare", "hexapawn", rules], "");
        assert_eq!(String::from_utf8_lossy(&compared.stderr), "");
        assert_eq!(stdout(compared), "They agree in all 135 reachable positions.\n");
    }
    let report: Report = serde_json::from_str(&scratch.read("report.json")).unwrap();
    assert_eq!(report.games_played_by_wannabe, 3);
}

#[test]
fn strategies_and_models_still_open() {
    let scratch = with_stored_files();
    scratch.succeeds(&["strategy", "check", "nim", "strategy.pl"]);
    assert!(scratch.succeeds(&["strategy", "learn", "examples.csv"]).contains("xor(h) = 0"));
    let answers =
        scratch.run(&["gomocup", "--model=gomoku.json"], "START 15\nINFO timeout_turn 50\nBEGIN\n");
    assert!(stdout(answers).ends_with("7,7\n"));
}

#[test]
fn a_robot_and_a_taught_table_still_open() {
    let scratch = with_stored_files();
    assert!(Robot::read(&scratch.path("robot.toml")).unwrap().camera.device.ends_with("video0"));
    let command =
        ["transcribe", "table/board.jpg", "--rules=tictactoe", "--table=table/table.toml"];
    let sgf = scratch.succeeds(&command);
    assert!(sgf.contains("AB[aa][bb][cc]AW[ba][cb][ac]"), "{sgf}");
    scratch.write("table/appearance.json", "");
    let message = scratch.fails(&command, "");
    assert!(message.contains("appearance.json: EOF while parsing"), "{message}");
}

#[test]
fn a_file_of_a_later_version_is_refused_as_such_and_one_may_state_version_1() {
    let taught = "transcribe table/board.jpg --rules=tictactoe --table=table/table.toml";
    let cases = [
        ("games.jsonl", "{", "{\"version\": N, ", "learn games.jsonl"),
        (
            "bag/metadata.yaml",
            "custom_data: null",
            "custom_data: {kibitz_version: 'N'}",
            "learn bag",
        ),
        ("rules.pl", "", "% kibitz format N\n", "convert rules.pl"),
        ("rules.txt", "", "# kibitz format N\n", "convert rules.txt"),
        ("rules.scm", "", ";; kibitz format N\n", "convert rules.scm"),
        ("rules.kif", "", "; kibitz format N\n", "convert rules.kif"),
        ("examples.csv", "", "# kibitz format N\n", "strategy learn examples.csv"),
        ("strategy.pl", "", "% kibitz format N\n", "strategy check nim strategy.pl"),
        ("gomoku.json", "{", "{\"version\": N, ", "gomocup --model=gomoku.json"),
        ("table/table.toml", "", "version = N\n", taught),
        ("table/appearance.json", "\"version\":1", "\"version\":N", taught),
    ];
    let scratch = with_stored_files();
    for (file, old, new, command) in cases {
        let (text, command) = (scratch.read(file), Vec::from_iter(command.split(' ')));
        scratch.write(file, text.replacen(old, &new.replace('N', "2"), 1));
        let message = scratch.fails(&command, "");
        assert!(message.contains("this kibitz cannot read version 2"), "{file}: {message}");
        scratch.write(file, text.replacen(old, &new.replace('N', "1"), 1));
        scratch.succeeds(&command);
    }
    let robot = scratch.path("robot.toml");
    fs::write(&robot, format!("version = 2\narms = 2\n{}", scratch.read("robot.toml"))).unwrap();
    assert!(Robot::read(&robot).unwrap_err().to_string().contains("cannot read version 2"));
}
