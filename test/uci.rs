//! `kibitz uci` and `kibitz practise`.

use std::fs;

use kibitz_board::Symmetry;

use crate::support::{KIBITZ, Scratch, assert_says, fixture, python, stdout};

fn chess() -> String {
    kibitz_games::find("chess").unwrap().rules().to_string()
}

#[test]
fn python_chess_plays_and_analyses_with_it() {
    let (scratch, mut client) = (Scratch::new(), python());
    scratch.succeeds(&["practise", "chess", "--time=5"]);
    client
        .args([&fixture("uci_client.py"), KIBITZ, "uci", "chess"])
        .env("XDG_STATE_HOME", scratch.state());
    assert_eq!(stdout(client.output().unwrap()), "all is well\n");
}

#[test]
fn rules_with_the_board_another_way_round_and_other_letters_play_the_same_game() {
    let (scratch, mut rules) = (Scratch::new(), kibitz_games::find("chess").unwrap().rules());
    let start = &mut rules.setting.initial.board;
    *start = Symmetry { quarter_turns: 2, ..Symmetry::default() }.of_board(start);
    rules.setting.facing = rules.setting.facing.opposite();
    let letters = |text: &str| {
        String::from_iter(text.chars().map(|c| match c {
            'K' => 'Q',
            'k' => 'q',
            'Q' => 'A',
            'q' => 'a',
            other => other,
        }))
    };
    let text = rules.to_string();
    let renamed = text.split('"').map(|part| match part.len() == 1 || part.contains('/') {
        true => letters(part),
        false => part.into(),
    });
    scratch.write("turned.rules", Vec::from_iter(renamed).join("\""));
    let talk = "position startpos moves f2f3 e7e5 g2g4\ngo depth 2\n";
    assert!(
        stdout(scratch.run(&["uci", "turned.rules"], talk)).ends_with("pv d8h4\nbestmove d8h4\n")
    );
}

#[test]
fn where_its_rules_are_not_chess_it_says_so_and_does_not_forfeit() {
    let scratch = Scratch::new();
    scratch.write("wrong.rules", chess().replace("steps(2, forward)", "steps(3, forward)"));
    let talk = "position startpos moves e2e4\ngo depth 1 searchmoves a7a4\n\
                setoption name KeepToChess value false\ngo depth 1 searchmoves a7a4\n";
    let said = stdout(scratch.run(&["uci", "wrong.rules"], talk));
    assert_says(
        &said,
        &["my rules do not allow e2e4", "my rules allow a7a4, but chess does not", "bestmove 0000"],
    );
    assert!(said.ends_with("bestmove a7a4\n"), "{said}");
    assert_says(&scratch.fails(&["uci", "checkers"], ""), &["UCI is for chess"]);
}

#[test]
fn a_bad_command_gets_a_message_and_never_a_move_in_another_position() {
    let talk = "\u{feff}hello uci\r\nposition startpos moves e2e5\ngo depth 1\nposition fen 8/8 w\ngo\nstop\n\
                position startpos\ngo depth deep\nsetoption name Threads value 0\n";
    let said = stdout(Scratch::new().run(&["uci", "chess"], talk));
    assert_says(
        &said,
        &["uciok", "e2e5 is no legal move", "no FEN", "depth needs a whole number", "from 1 to 64"],
    );
    assert_eq!(
        Vec::from_iter(said.lines().filter(|line| line.starts_with("bestmove"))),
        ["bestmove 0000"; 3]
    );
}

#[test]
fn practice_is_shown_and_kept_and_a_damaged_one_is_done_again() {
    let scratch = Scratch::new();
    assert_says(&scratch.succeeds(&["practise", "tictactoe"]), &["small enough to solve"]);
    let said = scratch.succeeds(&["practise", "checkers", "--time=1"]);
    assert_says(&said, &["man (M), to Black: ", "king (K), to Black: ", "against itself"]);
    let path = said.trim_end().rsplit_once("Saved in ").unwrap().1;
    fs::write(path, &fs::read(path).unwrap()[..100]).unwrap();
    let game = scratch.run(&["play", "checkers", "--level=3", "--side=white"], "quit\n");
    assert_says(&stdout(game), &["kibitz plays"]);
}
