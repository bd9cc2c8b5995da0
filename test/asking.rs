//! `kibitz learn --teacher`, `--ask`, and `kibitz answer`.

use serde_json::Value;

use crate::support::{KIBITZ, Scratch, assert_same_game, assert_says, built_in, fixture, stdout};

fn few_games(name: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.succeeds(&["selfplay", name, "--games=3", "--seed=2", "-o", "games.jsonl"]);
    scratch
}

#[test]
fn a_program_is_asked_so_often_and_its_answers_give_the_same_rules_again() {
    let scratch = few_games("hexapawn-d");
    let (games, teacher) =
        (scratch.read("games.jsonl"), format!("tee asked | '{KIBITZ}' answer hexapawn-d"));
    let args = [
        "learn",
        "games.jsonl",
        "--teacher",
        &teacher,
        "--questions=20",
        "--answers=said.jsonl",
        "-o",
        "a.pl",
    ];
    let english = scratch.succeeds(&args);
    assert_same_game(built_in("hexapawn-d"), &scratch.read("a.pl"));
    assert_eq!((scratch.read("asked").lines().count(), scratch.read("games.jsonl")), (20, games));
    for line in scratch.read("asked").lines() {
        let question: Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            (question.as_object().unwrap().len(), &question["boards"][0]),
            (2, &"xxx/.../ooo".into())
        );
    }
    assert_eq!(scratch.succeeds(&["learn", "games.jsonl", "said.jsonl"]), english);
    assert_ne!(scratch.succeeds(&["learn", "games.jsonl"]), english);
}

#[test]
fn a_teacher_that_fails_is_named_and_one_that_will_not_say_changes_nothing() {
    let scratch = few_games("hexapawn");
    let args = |teacher| ["learn", "games.jsonl", "-o", "a.pl", "--teacher", teacher];
    for (teacher, cause) in [
        ("true", "the teacher has ended without an answer to question 1"),
        ("echo yes", "the teacher's answers: line 1"),
        (r#"echo '{"lgeal": true}'"#, "legal"),
        (r#"echo '{"legal": false, "outcome": "draw"}'"#, "only a legal turn has an outcome"),
    ] {
        let message = scratch.fails(&args(teacher), "");
        assert!(message.contains(cause) && !scratch.path("a.pl").exists(), "{message}");
    }
    let silent = args(r#"while read -r _; do echo '{"legal": null}'; done"#);
    assert_eq!(scratch.succeeds(&silent), scratch.succeeds(&["learn", "games.jsonl"]));
}

#[test]
fn a_person_is_asked_at_the_terminal_and_the_answers_stay_in_the_log() {
    let scratch = Scratch::new();
    let won = r#"{"first":"x","boards":["xxx/.../ooo",".xx/x../ooo",".xx/xo./o.o",".x./xx./o.o",".x./xxo/o..",".x./x.o/ox."],"outcome":"x_wins","mine":1}"#;
    scratch.write("games.jsonl", won);
    let said = stdout(
        scratch.run(&["learn", "games.jsonl", "--ask"], "what?\r\n No.\r\nskip\r\nquit\r\n"),
    );
    assert_says(
        &said,
        &[
            "Question 1",
            "Question 3",
            "kibitz has added 2 answers to games.jsonl",
            "The 3 by 3 board",
        ],
    );
    let log = scratch.read("games.jsonl");
    let lines = Vec::from_iter(log.lines());
    assert!(lines.len() == 3 && lines[0] == won && lines[2].ends_with(r#""legal":null}"#), "{log}");
}

#[test]
fn answer_follows_the_protocol() {
    let games = [
        "xxx/.../ooo .xx/x../ooo",
        "xxx/.../ooo .xx/x../ooo .xx/xo./o.o .x./xox/o.o",
        "xxx/.../ooo .xx/.x./ooo",
        "xxx/.../ooo .xx/.x./ooo .xx/ox./.oo",
    ];
    let line = |game: &str| {
        format!("{{\"first\":\"x\",\"boards\":{:?}}}\n", Vec::from_iter(game.split(' ')))
    };
    assert_eq!(
        stdout(Scratch::new().run(&["answer", "hexapawn"], &games.map(line).concat())),
        "{\"legal\":true,\"outcome\":null}\n{\"legal\":true,\"outcome\":\"x_wins\"}\n{\"legal\":false}\n{\"legal\":null}\n"
    );
}

#[test]
fn a_stored_log_with_answers_still_opens() {
    let (scratch, log) = (Scratch::new(), fixture("stored/answers.jsonl"));
    scratch.succeeds(&["learn", &log, "-o", "a.pl"]);
    assert_same_game(built_in("hexapawn-d"), &scratch.read("a.pl"));
}
