//! `kibitz play --table`, `kibitz teach` and `kibitz gomocup`.

use std::io::{BufRead, BufReader, Write};

use kibitz_board::{Outcome, Player};
use kibitz_records::{Reply, log};
use kibitz_sim::World;
use kibitz_stand_ins::webcam::FakeWebcam;
use kibitz_table::{Eye, Faults, Table};

use crate::support::{Scratch, assert_says, stdout};

#[test]
fn the_arm_answers_a_hand_and_slips_are_put_right() {
    let args = ["play", "gomoku", "--table=gomoku", "--pace=0", "--seed=1", "--method=weights"];
    let text = stdout(Scratch::new().run(&args, "h8 a1\n-a1\nh8-a1\na1-h8\n"));
    let parts = [
        "That is 2 moves: a1 and h8. Take back all but one.",
        "kibitz plays h7.",
        "Your move.",
        "That is not a legal move. Please move the x from a1 to h8.",
    ];
    assert_says(&text, &parts);
}

#[test]
fn people_teach_a_game_by_hand_are_asked_about_it_and_are_played() {
    let (scratch, args) = (Scratch::new(), ["teach", "--table=so101", "--pace=0", "-o", "lesson"]);
    let text = stdout(scratch.run(&args, "\nx:a1\no:b1\nx:a2\no:c1\nc1-b2\nx:a3\nx\nplay\nb2\n"));
    assert_says(
        &text,
        &["  5. xo./xo./x..", "After 1 game, these are the rules", "You are x", "kibitz plays"],
    );
    let games = log::read(&scratch.read("lesson/games.jsonl")).unwrap();
    assert_eq!((games[0].boards.len(), games[0].outcome), (6, Some(Outcome::Win(Player::X))));

    // The lesson goes on, from games that leave it open who wins when o is stuck.
    let won = r#"{"first":"x","boards":["xxx/.../ooo",".xx/x../ooo",".xx/xo./o.o",".x./xx./o.o",".x./xxo/o..",".x./x.o/ox."],"outcome":"x_wins"}"#;
    scratch.write("lesson/games.jsonl", won);
    let text = stdout(scratch.run(&args, "ask\nx\nskip\nforget\n"));
    let parts = ["kibitz wonders", "cannot move here", "watching", "and 1 answer", "and 2 answers"];
    assert_says(&text, &parts);
    let answers = log::Log::read(&scratch.read("lesson/games.jsonl")).unwrap().answers;
    assert_eq!(
        Vec::from_iter(answers.iter().map(|own| own.reply)),
        [Reply::Ends(Outcome::Win(Player::X))]
    );
}

#[test]
fn with_only_a_webcam_it_is_taught_and_says_its_moves() {
    let (scratch, devices) = (Scratch::new(), tempfile::tempdir().unwrap());
    let webcam = FakeWebcam::new(devices.path(), "video0", [640, 480]);
    let table = Table::built_in("so101-webcam").unwrap();
    let mut world = World::new(table, Faults::default(), 1).unwrap();
    let mut show = |board: &str| {
        world.arrange(&board.parse().unwrap());
        webcam.show(&world.photograph(Eye::Main).unwrap());
    };
    show(".../.../...");
    let mut command = scratch.command(&["teach", "--table=so101-webcam", "--webcam"]);
    let mut kibitz = command.arg(&webcam.device).env("PATH", webcam.path()).spawn().unwrap();
    let (mut keys, mut said) =
        (kibitz.stdin.take().unwrap(), BufReader::new(kibitz.stdout.take().unwrap()).lines());
    let mut hear = |words: &str| {
        let lines = said.by_ref().map(Result::unwrap).inspect(|line| println!("{line}"));
        assert!(lines.into_iter().any(|line| line.contains(words)), "{words}");
    };

    hear("press Enter");
    writeln!(keys).unwrap();
    hear("watching");
    for board in ["x../.../...", "x../o../...", "xx./o../...", "xx./oo./...", "xxx/oo./..."] {
        show(board);
        hear(board);
    }
    writeln!(keys, "x").unwrap();
    hear("After 1 game");
    show(".../.../...");
    hear("watching");
    writeln!(keys, "play").unwrap();
    hear("Your move.");
    show("x../.../...");
    hear("kibitz plays");
    hear("Please put an o on");
    writeln!(keys, "quit").unwrap();
    stdout(kibitz.wait_with_output().unwrap());
    assert_eq!(log::read(&scratch.read("kibitz-lesson/games.jsonl")).unwrap()[0].boards.len(), 6);
}

#[test]
fn an_arm_is_not_shared_without_a_guard_that_sees_enough() {
    let scratch = Scratch::new();
    scratch.write("bare.toml", "based_on = 'so101'\nwithout = ['guard']");
    scratch.write("slow.toml", "based_on = 'so101'\nguard.braking = 1.0");
    for (table, cause) in
        [("bare.toml", "has no [guard]"), ("slow.toml", "does not see"), ("gomoku", "15×15")]
    {
        let message = scratch.fails(&["play", "hexapawn", "--table", table], "");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn gomocup_answers_by_either_method() {
    for method in ["--method=weights", "--method=search"] {
        let lines = "START 20\r\nINFO timeout_turn 50\r\nBOARD\r\n0,0,2\r\n0,1,2\r\n0,2,2\r\n0,3,2\r\nDONE\r\n";
        assert_eq!(stdout(Scratch::new().run(&["gomocup", method], lines)), "OK\n0,4\n");
    }
}
