//! `kibitz solve` and `kibitz play`.

use serde_json::{Value, json};

use crate::support::{Scratch, assert_says, stdout};

fn play(args: &[&str], typed: &str) -> String {
    stdout(Scratch::new().run(&[&["play", "--seed=1", "--time=600"], args].concat(), typed))
}

#[test]
fn solve_gives_the_value_and_a_line() {
    let scratch = Scratch::new();
    let text = scratch.succeeds(&["solve", "tictactoe", "--time=600"]);
    assert!(
        text.starts_with("With perfect play it is a draw. Play can reach 5478 positions.\n  1. x "),
        "{text}"
    );
    let solved = |args: &[&str]| {
        serde_json::from_str::<Value>(&scratch.succeeds(&[&["solve", "--json"], args].concat()))
            .unwrap()
    };
    assert_eq!(solved(&["hexapawn"])["outcome"], "o_wins");
    assert_eq!(
        solved(&["tictactoe", "--from=xx./oo./...", "--to-move=o"])["line"],
        json!(["xx./ooo/..."])
    );
    assert_eq!(solved(&["breakthrough", "--time=0.05"])["outcome"], Value::Null);
    assert_eq!(
        solved(&["nim", "--from=1000,2000,3000"])["line"][0],
        json!([1000, 2000, 1000 ^ 2000])
    );
    assert_eq!(solved(&["takeaway", "--from=21", "--misere"])["outcome"], "o_wins");
    assert!(
        scratch.fails(&["solve", "hexapawn", "--from=xx/oo"], "").contains("the game's is 3×3")
    );
    assert!(
        scratch
            .fails(&["solve", "northcott", "--from=5,2"], "")
            .contains("the first is the smaller")
    );
}

#[test]
fn a_person_can_slip_take_a_hint_undo_and_win() {
    let text = play(&["tictactoe", "--from=x.o/.../o.x"], "z9\nundo\nb1\nundo\nhint\n B2 \r\na2\n");
    let expected = [
        "That is not a legal move. You can play a2, b1, b2, b3, c2.",
        "You have not moved yet.",
        "kibitz plays b2.\n\n     a  b  c\n  1  x  x  o\n  2  . [o] .\n  3  o  .  x\n\nkibitz wins.",
        "Try b2. You can force a win.",
        "You win.",
        "The game is over.",
    ];
    assert_says(&text, &expected);
}

#[test]
fn moves_can_be_typed_in_short_and_every_level_plays() {
    for level in ["1", "2", "3", "4"] {
        let text = play(&["connect-four", "--level", level], "d\nquit\n");
        assert!(text.contains("kibitz plays") && !text.contains("not a legal"), "{text}");
    }
    for typed in ["b1b2", "b1 to b2", "B1-B2", "b2"] {
        assert!(play(&["hexapawn"], typed).contains("kibitz plays"), "{typed}");
    }
    assert!(play(&["hexapawn", "--side=o"], "").contains("kibitz plays"));
}

#[test]
fn nim_is_played_by_the_learned_formula() {
    let text = play(&["nim", "--from=3,4,5"], "hint\nc=0\n3 1 0\n0,1,0\n");
    for part in [
        "Try a=1. You can force a win.",
        "kibitz plays b=3.",
        "kibitz plays a=1.",
        "kibitz plays b=0.",
        "kibitz wins.",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(play(&["nim", "--from=5000000,7", "--side=o"], "").contains("kibitz plays a=7."));
    assert!(play(&["nimble", "--from=0,0,1"], "c-a\n").contains("You win."));
}
