//! `kibitz convert`, and rules in each language through the other commands.

use std::io::Write;
use std::thread::sleep;
use std::time::{Duration, Instant};

use kibitz_languages::clauses::BACKGROUND;

use crate::support::{PATIENCE, Process, Scratch, assert_says, built_in, fixture, signal, stdout};

/// Tic-tac-toe in which only rows count, outside the typed form.
const OWN: &str =
    "initial_board([[none, none, none], [none, none, none], [none, none, none]], player_x).
legal_move(P, B, N) :- owns(P, Piece), select(Row, B, New, N), select(none, Row, Piece, New).
outcome(_, B, O) :- member([P, P, P], B), owns_piece(O, P).";

/// What kibitz says of a file that it refuses, in however many lines.
fn faults(scratch: &Scratch, file: &str) -> String {
    let run = scratch.run(&["query", file], "{}");
    assert_eq!(run.status.code(), Some(1));
    String::from_utf8(run.stderr).unwrap()
}

#[test]
fn rules_go_through_every_language_and_stay_the_same() {
    let scratch = Scratch::new();
    for pair in ["othello", "a.txt", "b.SCM", "c.kif", "c.rules", "d.pl"].windows(2) {
        let run = scratch.run(&["convert", pair[0], "-o", pair[1]], "");
        assert_eq!(String::from_utf8_lossy(&run.stderr), "");
    }
    assert!(
        scratch
            .succeeds(&["compare", "othello", "d.pl", "--positions=2000"])
            .starts_with("They agree")
    );
    assert_eq!(scratch.succeeds(&["convert", "d.pl"]), scratch.read("a.txt"));
}

#[test]
fn a_teacher_changes_one_sentence_and_gets_the_changed_game() {
    let scratch = Scratch::new();
    let text = scratch.succeeds(&["convert", "hexapawn"]);
    scratch.write("mine.txt", text.replace("one step forward", "one step forward or backward"));
    assert!(
        scratch.succeeds(&["compare", "mine.txt", "hexapawn-c"]).starts_with("They agree in all")
    );
    let slips = text.replace("one step forward", "one step foward").replace("far row", "far rwo");
    scratch.write("slip.txt", &slips);
    let line = |word| slips.lines().position(|line| line.contains(word)).unwrap() + 1;
    let [first, second] = ["foward", "rwo"].map(|word| format!("line {}: ", line(word)));
    let message = faults(&scratch, "slip.txt");
    assert_says(&message, &["slip.txt", &first, "foward", "forward", &second, "rwo"]);
}

#[test]
fn all_faults_of_a_rules_file_are_told_at_once() {
    let scratch = Scratch::new();
    scratch.write("slip.rules", "may(plaec(any_kind, empty)).\n\nwin(line(yours, 3)).");
    let message = faults(&scratch, "slip.rules");
    assert_says(
        &message,
        &["slip.rules: there are 2 faults", "line 1: plaec", "line 3: line takes"],
    );
}

#[test]
fn clauses_over_rows_and_columns_are_put_into_few_words() {
    let scratch = Scratch::new();
    scratch.write(
        "paper.pl",
        "initial_board([[none, none, none], [none, none, none], [none, none, none]], player_x).
         legal_move(P, B, N) :- owns(P, Own), at(R, C, B, none), at(R, C, N, Own), frame(R, C, B, N).
         outcome(_, B, O) :- win_outcome(O), owns_piece(O, Own), linear(R1, C1, R2, C2, R3, C3),
             at(R1, C1, B, Own), at(R2, C2, B, Own), at(R3, C3, B, Own).",
    );
    assert_eq!(
        scratch.succeeds(&["convert", "paper.pl"]),
        scratch.succeeds(&["convert", "tictactoe"])
    );
}

#[test]
fn a_person_s_own_program_is_run_solved_and_put_into_english() {
    let scratch = Scratch::new();
    scratch.write("own.pl", OWN);
    let run = scratch.run(&["query", "own.pl"], r#"{"board": "xxx/oo./...", "to_move": "o"}"#);
    assert!(String::from_utf8_lossy(&run.stderr).contains("so SWI-Prolog runs these rules"));
    assert!(stdout(run).contains("\"x_wins\""));
    assert!(scratch.succeeds(&["solve", "own.pl", "--time=600"]).contains("it is a draw"));
    assert!(scratch.succeeds(&["convert", "own.pl"]).contains("three in a row, across."));
}

#[test]
fn a_program_that_fails_later_gives_no_result() {
    let scratch = Scratch::new();
    let game = std::fs::read_to_string(fixture("stored/rules.scm")).unwrap();
    scratch.write(
        "late.scm",
        game.replace("(first-of\n", "(first-of (list (and (eq? mover 'o) (car 0)))\n"),
    );
    scratch.write("kept.txt", "as it was");
    let commands: [&[&str]; 5] = [
        &["solve", "late.scm"],
        &["selfplay", "late.scm"],
        &["compare", "late.scm", "hexapawn"],
        &["convert", "late.scm", "-o", "kept.txt"],
        &["demo", "late.scm"],
    ];
    for command in commands {
        assert!(scratch.fails(command, "").contains("o to move)"), "{command:?}");
    }
    assert_eq!(scratch.read("kept.txt"), "as it was");
}

#[test]
fn rules_that_cannot_be_put_into_words_are_refused() {
    let scratch = Scratch::new();
    scratch.write(
        "odd.pl",
        OWN.replace("member([P, P, P], B)", "B = [[P, Q, R], [R, _, P], [_, P, Q]]"),
    );
    let run = scratch.run(&["convert", "odd.pl", "-o", "odd.txt"], "");
    assert!(String::from_utf8_lossy(&run.stderr).contains("cannot learn them from their play"));
    assert!(!run.status.success() && !scratch.path("odd.txt").exists());
    assert!(
        scratch
            .fails(&["convert", "hexapawn", "-o", "rules.doc"], "")
            .contains("must end in .rules")
    );
}

#[test]
fn an_ending_that_can_never_apply_is_pointed_out() {
    let run = Scratch::new().run(&["convert", &fixture("inputs/shadowed-ending.txt")], "");
    assert!(String::from_utf8_lossy(&run.stderr).contains("the last ending can never apply"));
}

#[test]
fn a_win_for_both_sides_means_what_it_does_in_swi_prolog() {
    let scratch = Scratch::new();
    scratch.succeeds(&["convert", "tictactoe", "-o", "printed.pl"]);
    let guarded = format!("{}x_faces(down).\n{BACKGROUND}", built_in("tictactoe"));
    assert!(guarded.contains("    win_outcome(Outcome),\n"));
    scratch.write("guarded.pl", &guarded);
    scratch.write("edited.pl", guarded.replacen("    win_outcome(Outcome),\n", "", 1));
    for (board, rows) in [
        ("ooo/.../xxx", "[[o,o,o],[none,none,none],[x,x,x]]"),
        ("xxx/.../ooo", "[[x,x,x],[none,none,none],[o,o,o]]"),
    ] {
        for file in ["printed.pl", "guarded.pl", "edited.pl"] {
            let goal = format!("swipl -g 'outcome(player_x, {rows}, O), write(O)' -t halt {file}");
            let theirs = stdout(scratch.shell(&goal).output().unwrap());
            let question = format!(r#"{{"board": "{board}", "to_move": "x"}}"#);
            let ours = stdout(scratch.run(&["query", file], &question));
            assert!(ours.contains(&format!(r#""outcome":"{theirs}""#)), "{file}: {ours}: {theirs}");
        }
    }
}

#[test]
fn an_interpreter_does_not_outlive_kibitz() {
    for name in ["TERM", "KILL"] {
        let scratch = Scratch::new();
        let mut kibitz =
            scratch.command(&["query", &fixture("inputs/endless.pl")]).spawn().unwrap();
        kibitz.stdin.as_mut().unwrap().write_all(b"{}\n").unwrap();
        let deadline = Instant::now() + PATIENCE;
        let wait = || {
            assert!(Instant::now() < deadline);
            sleep(Duration::from_millis(20));
        };
        while !Process::children(kibitz.id()).iter().any(|child| child.mentions("swipl")) {
            wait();
        }
        sleep(Duration::from_secs(1));
        let children = Process::children(kibitz.id());
        signal(name, kibitz.id());
        kibitz.wait().unwrap();
        while children.iter().any(Process::lives) {
            wait();
        }
    }
}
