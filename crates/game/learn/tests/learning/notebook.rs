//! From notes to game records.

use kibitz_board::{Outcome, Player};
use kibitz_learn::{Closed, Notebook};
use kibitz_records::Reply;

fn notes(turns: &[u32]) -> Notebook {
    let mut notebook = Notebook::default();
    notebook.note_label(1, 2, Reply::Ends(Outcome::Draw));
    for &turn in turns {
        notebook.note_board(1, turn, ["..", "o.", "ox"][turn as usize].parse().unwrap(), &[]);
        notebook.note_side(1, turn, Player::O.after(turn as usize));
    }
    notebook
}

fn line(mut notebook: Notebook) -> String {
    notebook.close(1, Closed::Game);
    notebook.log().games.iter().map(|game| game.record.to_line()).collect()
}

#[test]
fn order_and_repeats_do_not_matter() {
    let expected = "{\"first\":\"o\",\"boards\":[\"..\",\"o.\",\"ox\"],\"outcome\":\"draw\"}\n";
    assert_eq!(line(notes(&[2, 0, 2, 1])), expected);
}

#[test]
fn a_gap_leaves_an_unfinished_game_not_a_wrong_one() {
    assert_eq!(line(notes(&[0, 2])), "{\"first\":\"o\",\"boards\":[\"..\"],\"outcome\":null}\n");
    assert_eq!(line(notes(&[1, 2])), "");
}

#[test]
fn a_game_under_way_is_no_record() {
    assert_eq!(notes(&[0, 1, 2]).log().games, []);
}

#[test]
fn a_question_needs_both_its_boards_and_its_answer() {
    let text = |turns: &[u32], answered_at| {
        let mut notebook = notes(turns);
        notebook.note_label(1, answered_at, Reply::Refused);
        notebook.close(1, Closed::Question);
        notebook.log().to_text()
    };
    assert_eq!(
        text(&[1, 0], 1),
        "{\"asked\":{\"first\":\"o\",\"boards\":[\"..\",\"o.\"]},\"legal\":false}\n"
    );
    assert_eq!([text(&[0], 1), text(&[1], 1), text(&[0, 1], 0)], ["", "", ""]);
}
