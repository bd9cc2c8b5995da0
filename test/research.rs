//! The commands for a researcher: `selfplay`, `compare`, `export`, and `learn`'s options.

use serde_json::Value;

use crate::support::{Scratch, built_in};

#[test]
fn a_noisy_log_from_selfplay_teaches_rules_that_compare_finds_the_same() {
    let scratch = Scratch::new();
    scratch.succeeds(&["selfplay", "hexapawn", "--games", "60", "--noise", "0.05", "-o", "log"]);
    assert_eq!(
        scratch.succeeds(&["selfplay", "hexapawn", "--games", "60", "--noise", "0.05"]),
        scratch.read("log")
    );
    let warned = scratch.run(&["learn", "log", "-o", "rules.pl"], "").stderr;
    assert!(String::from_utf8_lossy(&warned).contains("is probably misread at r"));
    assert_eq!(
        scratch.succeeds(&["compare", "hexapawn", "rules.pl"]),
        "They agree in all 135 reachable positions.\n"
    );
}

#[test]
fn compare_shows_a_difference_or_how_far_it_searched() {
    let scratch = Scratch::new();
    scratch.write("five.pl", built_in("connect-four").replace("4, any", "5, any"));
    let cases: [(&[&str], &str); 4] = [
        (
            &["hexapawn", "hexapawn-a"],
            "at xxx/.../ooo, x to move.\n  hexapawn: also allows .xx/x../ooo, ",
        ),
        (&["hexapawn", "gomoku"], "differ at the start"),
        (&["connect-four", "five.pl", "--positions", "500"], "_wins\n  five.pl: the game goes on"),
        (
            &["othello", "othello", "--positions", "500"],
            "the 500 positions nearest the start, and in 500 of",
        ),
    ];
    for (args, expected) in cases {
        let said = scratch.succeeds(&[&["compare"], args].concat());
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn learn_gives_its_account_as_json() {
    let scratch = Scratch::new();
    scratch.succeeds(&["selfplay", "hexapawn-d", "--games", "10", "--noise", "0.1", "-o", "log"]);
    let account: Value =
        serde_json::from_str(&scratch.succeeds(&["learn", "log", "--json"])).unwrap();
    let (clause, doubt, question) =
        (&account["clauses"][0], &account["doubts"][0], &account["open_questions"][0]);
    assert!(
        clause["prolog"].as_str().unwrap().starts_with("rule(may(")
            && clause["support"].as_u64() > Some(5)
    );
    assert!(doubt["seen"].is_string() && doubt["seen"] != doubt["meant"]);
    let english = scratch.succeeds(&["learn", "log"]);
    // Among the other rules a move's sentence begins with "On your turn," or "Or".
    let deed = clause["english"].as_str().unwrap().strip_prefix("You may ");
    for part in [deed, question["question"].as_str(), question["board"].as_str()] {
        assert!(english.contains(part.unwrap()), "{english}");
    }

    let hasty: Value =
        serde_json::from_str(&scratch.succeeds(&["learn", "log", "--json", "--timeout", "0"]))
            .unwrap();
    assert_eq!(
        (&account["timed_out"], &hasty["timed_out"]),
        (&Value::Bool(false), &Value::Bool(true))
    );
}

#[test]
fn a_background_takes_the_place_of_a_predicate_that_is_taken_away() {
    let scratch = Scratch::new();
    scratch.succeeds(&["selfplay", "tictactoe", "-o", "log"]);
    let lacking = scratch.succeeds(&["learn", "log", "--without", "line/4", "--json"]);
    assert!(lacking.contains("the outcome is") && !lacking.contains("line("), "{lacking}");

    let three = "three(P, B) :- owns(P, A), at(R1, C1, B, A), at(R2, C2, B, A), at(R3, C3, B, A), linear(R1, C1, R2, C2, R3, C3).";
    scratch.write("mine.pl", three);
    scratch.succeeds(&[
        "learn",
        "log",
        "--without",
        "line",
        "--background",
        "mine.pl",
        "-o",
        "rules.pl",
    ]);
    assert!(scratch.succeeds(&["compare", "tictactoe", "rules.pl"]).contains("all 5478"));

    for (text, cause) in [
        ("\nodd(S) :- prime(S).", "mine.pl: line 2: unknown predicate prime/1"),
        ("n(1).", "there is none"),
    ] {
        scratch.write("mine.pl", text);
        assert!(scratch.fails(&["learn", "log", "--background", "mine.pl"], "").contains(cause));
    }
}

#[test]
fn swi_prolog_finds_that_the_true_rules_solve_the_tasks_exported_for_popper() {
    let scratch = Scratch::new();
    scratch.succeeds(&["selfplay", "hexapawn", "-o", "log"]);
    assert_eq!(
        scratch.succeeds(&["export", "--popper", "log", "-o", "tasks"]),
        "tasks/legal\ntasks/lost\n"
    );
    let answers = [
        (
            "legal",
            "move_piece_yours_go_forward_empty(E) ; move_piece_yours_go_diagonally_forward_theirs(E)",
        ),
        ("lost", "now_opponent_reaches_yours_far_row(E) ; now_stuck(E)"),
    ];
    for (task, body) in answers {
        let goal = format!(
            "pos(_), neg(_), forall(pos({task}(E)), ({body})), \\+ (neg({task}(E)), ({body}))"
        );
        let mut swipl = std::process::Command::new("swipl");
        swipl.args([
            "-q",
            "--on-error=status",
            "-g",
            &goal,
            "-t",
            "halt",
            "bias.pl",
            "bk.pl",
            "exs.pl",
        ]);
        assert!(swipl.current_dir(scratch.path("tasks").join(task)).status().unwrap().success());
    }
}

#[test]
fn long_games_are_played_to_their_end() {
    let scratch = Scratch::new();
    let rules = crate::support::fixture("inputs/long-race.txt");
    scratch.succeeds(&["selfplay", &rules, "--games=3", "-o", "games.jsonl"]);
    let games = kibitz_records::log::read(&scratch.read("games.jsonl")).unwrap();
    assert_eq!(games.len(), 3);
    assert!(games.iter().all(|game| game.outcome.is_some() && game.boards.len() > 300));
}

#[test]
fn games_of_another_game_are_named_and_left_out() {
    let scratch = Scratch::new();
    let [most, others] = [["tictactoe", "--games=30"], ["hexapawn", "--games=2"]]
        .map(|[game, count]| scratch.succeeds(&["selfplay", game, count]));
    scratch.write("pure.jsonl", &most);
    scratch.write("mixed.jsonl", others + &most);
    let output = scratch.run(&["learn", "mixed.jsonl"], "");
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    crate::support::assert_says(&said, &["game 1: ", "left out", "game 2: ", "left out"]);
    assert_eq!(crate::support::stdout(output), scratch.succeeds(&["learn", "pure.jsonl"]));
}
