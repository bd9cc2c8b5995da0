//! No command loses a person's work.

use std::fs;

use crate::support::{Scratch, fixture, stdout};

fn with_games() -> Scratch {
    let scratch = Scratch::new();
    for (stored, name) in
        [("stored/games.jsonl", "games.jsonl"), ("stored/watched.jsonl", "other.jsonl")]
    {
        fs::copy(fixture(stored), scratch.path(name)).unwrap();
    }
    scratch
}

#[test]
fn a_command_replaces_its_own_output_and_keeps_an_edited_one() {
    let scratch = with_games();
    for (first, second, name) in [
        ("learn games.jsonl", "learn other.jsonl", "a.pl"),
        ("convert hexapawn", "convert tictactoe", "b.txt"),
        ("selfplay hexapawn", "selfplay tictactoe", "c.jsonl"),
        ("strategy examples nim", "strategy examples nimble", "d.csv"),
        ("strategy learn nim", "strategy learn takeaway", "e.pl"),
    ] {
        let run =
            |command| scratch.succeeds(&Vec::from_iter(format!("{command} -o {name}").split(' ')));
        let kept = name.replace('.', "-earlier-1.");
        run(second);
        run(first);
        assert!(!scratch.path(&kept).exists(), "{first}");
        let edited = scratch.read(name) + "\nmy own line\n";
        scratch.write(name, &edited);
        run(first);
        assert_eq!(scratch.read(&kept), edited);
    }
}

#[test]
fn a_file_of_another_kind_is_not_written_over() {
    let scratch = with_games();
    stdout(
        scratch
            .shell("cp -r \"$0\" bag; cp games.jsonl b.jsonl")
            .arg(fixture("stored/bag"))
            .output()
            .unwrap(),
    );
    scratch.write("notes.md", "mine");
    for command in [
        "learn bag -o bag/bag.mcap",
        "learn games.jsonl -o b.jsonl",
        "learn games.jsonl -o games.jsonl",
        "selfplay hexapawn -o notes.md",
        "strategy examples nim -o b.jsonl",
        "strategy learn nim -o b.jsonl",
    ] {
        let words = Vec::from_iter(command.split(' '));
        let contents = || fs::read(scratch.path(words[words.len() - 1])).unwrap();
        let before = contents();
        assert!(scratch.fails(&words, "").contains("would overwrite"), "{command}");
        assert_eq!(contents(), before, "{command}");
    }
}

#[test]
fn recorded_games_are_kept_beside_random_ones() {
    let scratch = with_games();
    let recorded = scratch.read("games.jsonl");
    scratch.succeeds(&["selfplay", "tictactoe", "-o", "games.jsonl"]);
    assert_eq!(scratch.read("games-earlier-1.jsonl"), recorded);
}

#[test]
fn a_lesson_that_is_only_opened_keeps_its_edited_rules() {
    let scratch = with_games();
    scratch.write("rules.txt", "my own words");
    let output = scratch.run(&["teach", "--table=so101", "--pace=0", "-o", "."], "quit\n");
    assert!(stdout(output).contains("On your turn"));
    assert_eq!(scratch.read("rules.txt"), "my own words");
}

#[test]
fn an_export_keeps_an_edited_bias_and_leaves_no_stale_task() {
    let scratch = with_games();
    scratch.succeeds(&["export", "--popper", "games.jsonl", "-o", "tasks"]);
    assert!(scratch.path("tasks/lost").exists());
    scratch.write("tasks/legal/bias.pl", "max_vars(3).");
    let tasks = scratch.succeeds(&["export", "--popper", "other.jsonl", "-o", "tasks"]);
    assert_eq!(scratch.read("tasks/legal/bias-earlier-1.pl"), "max_vars(3).");
    assert_eq!(tasks.lines().count(), 2);
    assert_eq!(fs::read_dir(scratch.path("tasks")).unwrap().count(), 2);
}
