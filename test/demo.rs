//! The main job, from start to end.

use std::fs;

use kibitz_nodes::observer::Report;
use kibitz_play::is_legal;
use kibitz_rules::log::{self, Record};
use kibitz_rules::{Game, Outcome, Player};

use crate::support::{Scratch, assert_same_game, built_in, fixture, game, stdout};

/// Holds the files in `out` against the true rules, and gives the games and the report.
fn assert_good_run(
    scratch: &Scratch,
    out: &str,
    truth: &str,
    decisive: usize,
) -> (Vec<Record>, Report) {
    let (truth, games) =
        (game(truth), log::read(&scratch.read(&format!("{out}/games.jsonl"))).unwrap());
    for record in &games {
        let mut before = None;
        for position in record.positions() {
            assert!(is_legal(&truth, before.replace(position).as_ref(), &position), "{record:?}");
        }
        assert_eq!(record.outcome, truth.outcome(&before.unwrap()));
    }
    assert_eq!(
        games.iter().filter(|game| game.outcome.is_some_and(Outcome::is_decisive)).count(),
        decisive
    );

    let report: Report =
        serde_json::from_str(&scratch.read(&format!("{out}/report.json"))).unwrap();
    let boards: usize = games.iter().map(|game| game.boards.len()).sum();
    assert!(
        report.readings >= 2 * boards && report.manipulations >= 2 * (boards - games.len()),
        "{report:?}"
    );
    assert_eq!((report.misreadings, report.retries, report.interventions), (0, 0, 0));
    assert_eq!((report.games_watched, report.games_played_by_wannabe), (games.len(), 3));
    assert!(fs::read(scratch.path(out).join("table.png")).unwrap().starts_with(b"\x89PNG"));
    (games, report)
}

#[test]
fn it_watches_hexapawn_until_no_question_is_open_and_then_plays_it() {
    let scratch = Scratch::new();
    let output = scratch.run(&["demo", "hexapawn", "--seed", "4", "--out", "my run"], "");
    let progress = String::from_utf8_lossy(&output.stderr).into_owned();
    let said = stdout(output);
    assert!(
        progress.contains("game  1, turn  0  xxx/.../ooo") && !progress.contains("warning"),
        "{progress}"
    );
    assert!(
        said.starts_with(&scratch.read("my run/rules.txt")) && said.contains("all 135 reachable"),
        "{said}"
    );
    // Ten games leave a question open here, so it watches on until there is none.
    let watched = scratch.read("my run/games.jsonl").lines().count();
    assert!(
        watched > 10 && progress.contains("to settle this") && !said.contains("Open questions"),
        "{progress}"
    );
    let (_, report) = assert_good_run(&scratch, "my run", built_in("hexapawn"), watched);
    assert_eq!(report.illegal_moves_by_wannabe, 0);
    assert_same_game(built_in("hexapawn"), &scratch.read("my run/rules.pl"));
}

#[test]
fn two_demos_run_at_once_and_one_seed_gives_the_same_games() {
    let scratch = Scratch::new();
    let demos =
        [0, 1].map(|_| scratch.command(&["demo", "tictactoe", "--games", "2"]).spawn().unwrap());
    for demo in demos {
        stdout(demo.wait_with_output().unwrap());
    }
    let [one, other] = ["kibitz-demo", "kibitz-demo-2"]
        .map(|out| assert_good_run(&scratch, out, built_in("tictactoe"), 2));
    assert_eq!(one, other);
}

#[test]
fn another_table_and_arm_serve_a_game_of_another_size_and_replace_an_earlier_run() {
    let scratch = Scratch::new();
    let rules = built_in("hexapawn")
        .replace("x]", "x, x]")
        .replace("none]", "none, none]")
        .replace("o]", "o, o]");
    let rules = rules.replace("player_x", "player_o");
    scratch.write("wide.pl", &rules);
    fs::create_dir(scratch.path("out")).unwrap();
    scratch.write("out/games.jsonl", "an earlier run's");
    scratch.write("out/notes.txt", "mine");

    let table = fixture("tables/gantry.toml");
    scratch.succeeds(&["demo", "wide.pl", "--table", &table, "--games", "3", "--out", "out"]);
    let (games, _) = assert_good_run(&scratch, "out", &rules, 3);
    assert_eq!(
        (games[0].first, games[0].boards[0].to_string()),
        (Player::O, "xxxx/..../oooo".into())
    );
    assert!(scratch.read("out/notes.txt") == "mine" && !scratch.path("out/unfinished").exists());
}
