//! The main job, from start to end.

use std::fs;

use kibitz_board::{Game, Outcome, Player};
use kibitz_learn::reply_by;
use kibitz_nodes::observer::Report;
use kibitz_play::is_legal;
use kibitz_records::log::{self, Log, Record};
use kibitz_records::{Answer, Reply};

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
        let (states, mut before) = (record.states(&truth), None);
        for state in &states {
            assert!(is_legal(&truth, before.replace(state), state), "{record:?}");
        }
        assert_eq!(record.outcome, truth.outcome(before.unwrap()));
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
    // Only a run with faults calibrates itself, and only such a run has to try again. Its mishaps also
    // depend on when messages come, and once in a long while one needs a person.
    let has_faults = scratch.path(out).join("calibration").exists();
    assert_eq!((report.misreadings, report.retries > 0), (0, has_faults));
    assert!(report.interventions <= usize::from(has_faults), "{report:?}");
    assert_eq!((report.games_watched, report.games_played_by_wannabe), (games.len(), 3));
    assert!(fs::read(scratch.path(out).join("table.png")).unwrap().starts_with(b"\x89PNG"));
    (games, report)
}

#[test]
fn it_watches_hexapawn_asks_until_no_question_is_open_and_then_plays_it() {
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
    let log = Log::read(&scratch.read("my run/games.jsonl")).unwrap();
    assert!(progress.contains("here?  No.") && !said.contains("Open questions"), "{progress}");
    let (_, report) = assert_good_run(&scratch, "my run", built_in("hexapawn"), 10);
    assert_eq!(report.questions_asked, log.answers.len());
    assert!(log.answers.iter().any(|answer| answer.reply == Reply::Refused));
    for Answer { asked, reply } in &log.answers {
        assert_eq!(reply_by(&game(built_in("hexapawn")), asked), *reply);
    }
    assert_eq!(
        Log::read(&scratch.succeeds(&["convert", "my run/bag"])).unwrap().answers,
        log.answers
    );
    for command in ["learn", "replay"] {
        assert_eq!(scratch.succeeds(&[command, "my run/bag"]), scratch.read("my run/rules.txt"));
    }
    assert_eq!(report.illegal_moves_by_wannabe, 0);
    assert_same_game(built_in("hexapawn"), &scratch.read("my run/rules.pl"));
    assert!(fs::metadata(scratch.path("my run/bag/bag_0.mcap")).unwrap().len() < 50_000_000);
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
    assert_eq!((&one, one.1.questions_asked), (&other, 0));
}

#[test]
fn another_table_and_arm_serve_a_game_of_another_size_and_keep_an_earlier_run() {
    let scratch = Scratch::new();
    let rules = built_in("hexapawn")
        .replace("x]", "x, x]")
        .replace("none]", "none, none]")
        .replace("o]", "o, o]");
    let rules = rules.replace("player_x", "player_o");
    scratch.write("wide.pl", &rules);
    fs::create_dir_all(scratch.path("out/bag")).unwrap();
    scratch.write("out/games.jsonl", "an earlier run's");
    scratch.write("out/bag/bag_1.mcap", "an earlier run's");
    scratch.write("out/notes.txt", "mine");

    let table = fixture("tables/gantry.toml");
    scratch.succeeds(&["demo", "wide.pl", "--table", &table, "--games", "3", "--out", "out"]);
    let (games, _) = assert_good_run(&scratch, "out", &rules, 3);
    assert_eq!(
        (games[0].first, games[0].boards[0].to_string()),
        (Player::O, "xxxx/..../oooo".into())
    );
    assert!(scratch.read("out/notes.txt") == "mine" && !scratch.path("out/unfinished").exists());
    assert!(!scratch.path("out/bag/bag_1.mcap").exists());
    for file in ["games.jsonl", "bag/bag_1.mcap"] {
        assert_eq!(scratch.read(&format!("out/earlier-1/{file}")), "an earlier run's");
    }
}

#[test]
fn rules_that_an_interpreter_runs_drive_the_robot() {
    let scratch = Scratch::new();
    scratch.succeeds(&["convert", "hexapawn", "-o", "own.scm"]);
    scratch.write("own.scm", scratch.read("own.scm") + "(define my-own 'addition)");
    scratch.succeeds(&["demo", "own.scm", "--games=2", "--out=out"]);
    assert_good_run(&scratch, "out", built_in("hexapawn"), 2);
}

#[test]
fn it_copes_with_realistic_faults_and_its_bag_can_be_read_afresh() {
    let scratch = Scratch::new();
    scratch.succeeds(&["demo", "hexapawn", "--faults=realistic", "--games=3", "--out=out"]);
    assert_good_run(&scratch, "out", built_in("hexapawn"), 3);
    assert_eq!(
        scratch.succeeds(&["replay", "out/bag"]),
        scratch.succeeds(&["learn", "out/games.jsonl"])
    );
}

#[test]
fn a_larger_game_gets_the_built_in_table_that_fits_it() {
    let scratch = Scratch::new();
    scratch.succeeds(&["demo", "octapawn", "--games=2", "--out=out"]);
    assert_eq!(
        assert_good_run(&scratch, "out", built_in("octapawn"), 2).0[0].boards[0].to_string(),
        "xxxx/..../..../oooo"
    );
}

/// It has a hole, a neutral piece, and a kind that another becomes.
pub const CROWNS: &str = r#"
piece_kind("pawn", "P", "p").
piece_kind("queen", "Q", "q").
neutral_kind("rock", "*").
diagram("P P P P P / . . * . . / # . . . . / p p p p p").
may(move_piece(your("pawn"), go(forward), empty)).
may(move_piece(your("pawn"), go(diagonally_forward), theirs)).
may(move_piece(your("queen"), go(any_way), theirs)).
promote(your("pawn"), far_row, become("queen")).
lose(stuck).
"#;

#[test]
fn a_game_with_kinds_and_holes_gets_a_table_of_its_own_which_a_replay_finds() {
    let scratch = Scratch::new();
    scratch.write("crowns.rules", CROWNS);
    let said = scratch.succeeds(&["demo", "crowns.rules", "--games=4", "--out=out"]);
    assert!(said.contains("table.toml   the table that was made"), "{said}");
    scratch.succeeds(&["convert", "crowns.rules", "-o", "crowns.pl"]);
    let (games, _) = assert_good_run(&scratch, "out", &scratch.read("crowns.pl"), 4);
    let boards =
        String::from_iter(games.iter().flat_map(|own| &own.boards).map(ToString::to_string));
    assert!(
        boards.starts_with("PPPPP/..*../#..../ppppp") && boards.contains(['Q', 'q']),
        "{boards}"
    );
    let learned = scratch.succeeds(&["learn", "out/games.jsonl"]);
    assert!(learned.starts_with(&scratch.read("out/rules.txt")), "{learned}");
    for command in ["learn", "replay"] {
        assert_eq!(scratch.succeeds(&[command, "out/bag"]), learned);
    }
    scratch.succeeds(&["table", "crowns.rules"]);
    assert_eq!(scratch.read("table.toml"), scratch.read("out/table.toml"));
}

#[test]
fn the_wannabe_plays_a_game_out_on_the_table_to_find_when_idle_play_is_drawn() {
    let scratch = Scratch::new();
    let rules = "diagram(\"x x . / . . . / . o o\").
        may(move_piece(yours, go(straight), empty_or_theirs)).
        lose(stuck).
        draw(turns_without(40, just_captured)).";
    scratch.write("idle.rules", rules);
    let output = scratch.run(&["demo", "idle.rules", "--out=out"], "");
    let progress = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(progress.contains("Yes, and it is a draw. That was turn 40."), "{progress}");
    let said = stdout(output);
    assert!(said.contains("The learned rules match") && said.contains("Misread: 0"), "{said}");
    assert_eq!(scratch.succeeds(&["learn", "out/bag"]), scratch.read("out/rules.txt"));
}

#[test]
fn the_shortest_arm_that_reaches_is_chosen_and_a_game_beyond_all_is_refused() {
    let scratch = Scratch::new();
    for (game, arm) in [("queens", "SO-101"), ("connect-four", "RA605")] {
        assert!(scratch.succeeds(&["table", game]).contains(arm), "{game}");
    }
    let many = String::from_iter(('A'..='J').map(|own| {
        format!("piece_kind(\"{own}\", \"{own}\", \"{}\").\n", own.to_ascii_lowercase())
    }));
    scratch
        .write("many.rules", many + "board(3, 3). may(place(any_kind, empty)). win(board_full).");
    for (command, cause) in [
        ("demo go", "no arm reaches all of its board"),
        ("table many.rules", "10 kinds of piece would have one colour"),
        ("demo checkers --table table.toml", "the board is 6×7, and the game needs 8×8"),
    ] {
        let message = scratch.fails(&Vec::from_iter(command.split(' ')), "");
        assert!(message.contains(cause), "{message}");
    }
}

/// With a cap on a file's size, the bag's writes fail as on a full disk.
#[test]
fn a_run_outlives_its_bag() {
    let scratch = Scratch::new();
    let line = "ulimit -f 1000; exec kibitz demo hexapawn --games=2 --out=out";
    let output = scratch.shell(line).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("the run goes on without it"));
    stdout(output);
    assert_good_run(&scratch, "out", built_in("hexapawn"), 2);
}
