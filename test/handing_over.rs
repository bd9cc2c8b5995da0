//! `kibitz` without the robot's libraries, and what it logs.

use std::fs;
use std::process::Command;

use kibitz_bus::Policy;
use serde_json::{Map, Value, json};

use crate::support::{KIBITZ, KIBITZ_ROBOT, Scratch, assert_says, fixture, stdout};

#[test]
fn only_the_second_program_loads_opencv_and_holds_zenoh() {
    for (program, is_robots) in [(KIBITZ, false), (KIBITZ_ROBOT, true)] {
        let libraries = stdout(Command::new("ldd").arg(program).output().unwrap());
        let symbols = stdout(Command::new("nm").arg(program).output().unwrap());
        assert_eq!(
            [libraries.contains("opencv"), symbols.contains("zenoh")],
            [is_robots; 2],
            "{program}"
        );
    }
}

#[test]
fn alone_it_learns_and_helps_and_names_the_program_that_the_rest_needs() {
    let scratch = Scratch::new();
    fs::copy(KIBITZ, scratch.path("kibitz")).unwrap();
    let run = |line: &str| scratch.shell(&format!("./kibitz {line}")).output().unwrap();
    stdout(run("selfplay hexapawn -o games.jsonl"));
    assert_says(&stdout(run("learn games.jsonl")), &["On your turn"]);
    assert_says(&stdout(run("node vision --help")), &["--table"]);
    for line in [
        "demo",
        "doctor",
        "learn a.mcap",
        "watch a.mcap",
        "play hexapawn --table so101",
        "teach --table so101",
    ] {
        let output = run(line);
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert_says(
            &String::from_utf8(output.stderr).unwrap(),
            &["kibitz-robot, which is missing"],
        );
    }
}

#[test]
fn a_command_that_is_handed_over_warns_once() {
    let scratch = Scratch::new();
    scratch.write("rules.pl", format!("{}\nidle(r0).", crate::support::built_in("hexapawn")));
    for line in ["play rules.pl --table gomoku", "transcribe a.mcap --rules rules.pl"] {
        let output = scratch.run(&Vec::from_iter(line.split(' ')), "");
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(said.matches("idle/1").count(), 1, "{line}: {said}");
    }
}

#[test]
fn rust_log_adds_details_and_hides_warnings_only_if_it_names_kibitz() {
    let scratch = Scratch::new();
    scratch.succeeds(&["selfplay", "hexapawn", "-o", "games.jsonl"]);
    for (filter, warns, has_details) in [
        ("", true, false),
        ("error", true, false),
        ("other=trace", true, false),
        ("a=b=c", true, false),
        ("debug", true, true),
        ("kibitz_learn=debug", true, true),
        ("kibitz=error", false, false),
    ] {
        let mut learn = scratch.command(&["learn", "games.jsonl", "--timeout", "0"]);
        let said =
            String::from_utf8(learn.env("RUST_LOG", filter).output().unwrap().stderr).unwrap();
        let found = ["warning: the time ran out", "log: DEBUG kibitz_learn"]
            .map(|line| said.contains(line));
        assert_eq!(found, [warns, has_details], "{filter}: {said}");
    }
}

/// After a change to the games, the tables or the policy, `UPDATE_EXPECT=1` writes the file anew.
#[test]
fn what_the_page_says_of_the_robot_is_what_the_configs_say() {
    let games = kibitz_games::ALL.iter().filter(|game| {
        kibitz_launcher::choose_table(&kibitz_games::open(game.name.as_ref()).unwrap().game, None)
            .is_ok()
    });
    let hearing = Policy::built_in().roles.into_iter().map(|(role, grants)| {
        (role, json!(Vec::from_iter(grants.subscribe.into_iter().map(|channel| channel.name))))
    });
    let about = json!({"games": Vec::from_iter(games.map(|game| game.name)), "hearing": Map::from_iter(hearing)});
    match std::env::var_os("UPDATE_EXPECT") {
        Some(_) => fs::write(fixture("../crates/robot/run/src/about.json"), format!("{about:#}\n"))
            .unwrap(),
        None => assert_eq!(serde_json::from_str::<Value>(kibitz_run::ABOUT).unwrap(), about),
    }
}
