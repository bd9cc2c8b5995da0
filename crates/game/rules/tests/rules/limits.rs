//! Rules that are too large are refused, and neither hang nor overflow the stack.

use kibitz_board::Game;
use kibitz_rules::{BoardGame, Rules};

use crate::support::{game, rules};

fn fault_in_text(text: &str) -> String {
    Rules::read(text, None).unwrap_err()[0].cause.clone()
}

fn fault_in_compiling(text: &str) -> String {
    BoardGame::new(&rules(text)).unwrap_err().cause
}

/// `a0` is `first`, and each next idea is two of the one before, joined by `sign`.
fn doubled(own_type: &str, first: &str, sign: &str, times: usize) -> String {
    let ideas = (0..times).map(|n| format!("{own_type} a{} = a{n} {sign} a{n}.\n", n + 1));
    format!("{own_type} a0 = {first}.\n{}", String::from_iter(ideas))
}

#[test]
fn a_text_that_nests_too_deep_is_refused() {
    for term in ["(".repeat(100_000), "!".repeat(100_000), "yes & ".repeat(100_000)] {
        assert_eq!(
            fault_in_text(&format!("win({term}yes).")),
            "this nests too deep: the limit is 200"
        );
    }
    let chain = String::from_iter((0..20_000).map(|n| format!("fact a{} = !a{n}.\n", n + 1)));
    assert!(fault_in_text(&format!("fact a0 = yes.\n{chain} win(a20000).")).contains("the limit"));
}

#[test]
fn ideas_that_multiply_are_refused() {
    assert!(fault_in_text(&(doubled("fact", "yes", "&", 60) + "win(a60).")).contains("too large"));
    let choices = doubled("move", "clear(corners) | put(you, any_kind, next_to(yours))", ";", 6);
    assert!(fault_in_compiling(&(choices + "may(a6).")).contains("too many cases"));
    let edits = doubled("move", "put(you, any_kind, next_to(yours))", ";", 11);
    assert!(fault_in_compiling(&(edits + "may(a11).")).contains("too many steps"));
    let directions = format!("win({}some(yours){}).", "along(any_way, ".repeat(12), ")".repeat(12));
    assert!(
        fault_in_compiling(&directions.replace("some(yours)", "some(empty)"))
            .contains("too many cases")
    );
}

#[test]
fn a_position_with_too_many_moves_is_a_fault_and_no_answer() {
    let put = "place(any_kind, empty)";
    for moves in [[put; 6].join("; "), format!("repeat({put})")] {
        let game = game(&format!("board(8, 8). may({moves})."));
        assert_eq!(game.check(), Ok(()));
        assert_eq!(game.moves(&game.initial()), []);
        assert!(game.check().unwrap_err().cause.contains("too many ways"));
    }
}
