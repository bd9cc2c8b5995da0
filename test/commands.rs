//! `learn` and `query`, and what every command refuses.

use kibitz_dice::Seed;
use kibitz_play::random_games;

use crate::support::{Scratch, assert_same_game, built_in, game, stdout};

fn hexapawn_log() -> String {
    random_games(&game(built_in("hexapawn")), Seed(1), 20).iter().map(|g| g.to_line()).collect()
}

#[test]
fn learn_writes_prolog_and_prints_english_from_a_log_however_it_was_saved() {
    let scratch = Scratch::new();
    scratch.write("clean.jsonl", hexapawn_log());
    let english = scratch.succeeds(&["learn", "clean.jsonl", "-o", "clean.pl"]);
    assert!(english.contains("You lose if you cannot move."), "{english}");
    assert_same_game(built_in("hexapawn"), &scratch.read("clean.pl"));

    scratch.write(
        "my games.txt",
        format!("\u{feff}{}", hexapawn_log().replace('x', "X").replace('\n', "\r\n\r\n")),
    );
    assert_eq!(scratch.succeeds(&["learn", "my games.txt", "-o", "my rules.pl"]), english);
    assert_eq!(scratch.read("my rules.pl"), scratch.read("clean.pl"));
}

#[test]
fn a_bad_log_gets_one_message_and_leaves_the_old_rules() {
    let (scratch, good) = (Scratch::new(), hexapawn_log());
    let with = |boards: &str| {
        format!("{good}{{\"first\":\"x\",\"boards\":[{boards}],\"outcome\":null}}").into_bytes()
    };
    let senseless = r#"{"first":"x","boards":["xxx/.../ooo","o.x/xo./.xo","..o/oox/x..","xo./.../.ox"],"outcome":null}"#;
    let cases = [
        (with("\"xxx/../ooo\""), "bad.jsonl: line 21: board 0: ragged board"),
        (with("\"xx/oo\""), "bad.jsonl: line 21: boards of two sizes"),
        (senseless.into(), "bad.jsonl: no rules that kibitz can state fit"),
        (Vec::new(), "bad.jsonl: there is no game"),
        (format!("\u{feff}{good}").encode_utf16().flat_map(u16::to_le_bytes).collect(), "UTF-8"),
    ];
    scratch.write("rules.pl", "precious");
    for (log, cause) in cases {
        scratch.write("bad.jsonl", log);
        let message = scratch.fails(&["learn", "bad.jsonl", "-o", "rules.pl"], "");
        assert!(message.contains(cause), "{message}");
        assert_eq!(scratch.read("rules.pl"), "precious");
    }
}

#[test]
fn learn_names_a_path_that_it_cannot_use() {
    let scratch = Scratch::new();
    scratch.write("games.jsonl", hexapawn_log());
    std::fs::create_dir(scratch.path("empty")).unwrap();
    scratch.write("broken.mcap", "not a bag at all");
    scratch.write("broken.db3", "not a bag at all".repeat(100));
    let cases: [(&[&str], &str); 7] = [
        (&["learn", "none.jsonl"], "none.jsonl: No such file"),
        (
            &["learn", "empty"],
            "empty: the folder has no .pgn, .pdn, .sgf or .jsonl file, and is no bag",
        ),
        (&["learn", "broken.db3"], "broken.db3: file is not a database"),
        (&["replay", "games.jsonl"], "games.jsonl: not a bag's folder"),
        (&["learn", "broken.mcap"], "broken.mcap: it is not an MCAP file"),
        (&["learn", "games.jsonl", "-o", "no/rules.pl"], "cannot write no/rules.pl"),
        (&["learn", "games.jsonl", "-o", "./games.jsonl"], "would overwrite this input"),
    ];
    for (args, cause) in cases {
        let message = scratch.fails(args, "");
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(scratch.read("games.jsonl"), hexapawn_log());
}

#[test]
fn no_command_writes_over_the_rules_that_it_reads() {
    let scratch = Scratch::new();
    scratch.write("own.pl", built_in("hexapawn"));
    for command in ["selfplay", "convert"] {
        let message = scratch.fails(&[command, "own.pl", "-o", "own.pl"], "");
        assert!(message.contains("would overwrite this input"), "{message}");
    }
    assert_eq!(scratch.read("own.pl"), built_in("hexapawn"));
}

#[test]
fn query_answers_a_line_for_each_question() {
    let questions = "\u{feff}{}\r\n\n{\"board\": \"X../o.x/...\", \"to_move\": \"O\"}\n{\"board\":\"x../o../...\",\"to_move\":\"x\"}";
    assert_eq!(
        stdout(Scratch::new().run(&["query", "hexapawn"], questions)),
        "{\"board\":\"xxx/.../ooo\",\"to_move\":\"x\",\"moves\":[\".xx/x../ooo\",\"x.x/.x./ooo\",\"xx./..x/ooo\"],\"outcome\":null}\n\
         {\"board\":\"x../o.x/...\",\"to_move\":\"o\",\"moves\":[],\"outcome\":\"x_wins\"}\n\
         {\"board\":\"x../o../...\",\"to_move\":\"x\",\"moves\":[],\"outcome\":\"o_wins\"}\n"
    );
}

#[test]
fn query_names_the_place_of_a_bad_question_or_rule() {
    let scratch = Scratch::new();
    scratch.write("typo.pl", built_in("tictactoe").replace("vacant", "vacnt"));
    let cases = [
        (
            "tictactoe",
            "{}\n{\"board\":\"x./..\",\"to_move\":\"x\"}",
            "input: line 2: the board is 2×2",
        ),
        ("tictactoe", "{\"board\":\"x../.../...\"}", "input: line 1: a question needs both"),
        ("tictactoe", "{\"bord\":\"x../.../...\"}", "input: line 1: a question needs both"),
        ("tictactoe", "x../.../...", "input: line 1: not one line of JSON"),
        ("typo.pl", "{}", "typo.pl: line 9: unknown predicate vacnt/2"),
        (
            "shogi",
            "{}",
            "shogi: neither a rules file (.rules, .txt, .pl, .scm or .kif) nor a built-in game (tic",
        ),
    ];
    for (rules, input, cause) in cases {
        let message = scratch.fails(&["query", rules], input);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_demo_refuses_a_game_that_does_not_fit_its_table_and_says_why() {
    let (scratch, tictactoe) = (Scratch::new(), built_in("tictactoe"));
    let cases = [
        (tictactoe.replace("none]", "none, none]"), "the board is 3×3, and the game needs 3×4"),
        (
            tictactoe.replace("    vacant(Board, To),\n", "").replace("3, any", "3, row"),
            "x has 6 pieces, and the game can need 7",
        ),
        (tictactoe.replace("3, any", "4, any"), "no one can ever win"),
        (tictactoe.replace("none", "x"), "over before it begins"),
    ];
    for (rules, cause) in cases {
        scratch.write("game.pl", rules);
        let message = scratch.fails(&["demo", "game.pl", "--table=so101", "--out", "out"], "");
        assert!(message.contains("game.pl: ") && message.contains(cause), "{message}");
        assert!(!scratch.path("out").exists());
    }
}
