use kibitz_board::{Size, Square};
use kibitz_games::Go;
use kibitz_recorder::{Correction, Refusal, Review};
use kibitz_records::Transcript;

use crate::frame;

fn review(frames: &[&str]) -> Review {
    let rows = Vec::from_iter(frames[0].split('/'));
    let frames = frames.iter().flat_map(|text| [text; 3]).map(|text| frame("", text));
    Review::of(Size::new(rows.len(), rows[0].len()).unwrap(), frames.collect()).unwrap()
}

fn game(review: &Review) -> Transcript {
    review.games(&Go::new(review.size()).unwrap()).remove(0)
}

/// Each move's column and row, with `?` if it is in doubt and `!` if it was told.
fn moves(review: &Review) -> String {
    let name = |turn: kibitz_records::Turn| {
        let point = turn
            .square
            .map_or("--".into(), |at| format!("{}{}", char::from(b'a' + at.col), at.row + 1));
        point + if turn.is_told { "!" } else { turn.doubt.map_or("", |_| "?") }
    };
    Vec::from_iter(game(review).turns.into_iter().map(name)).join(" ")
}

fn correct(review: &mut Review, number: usize, correction: Correction) -> Result<String, Refusal> {
    review.correct(&Go::new(review.size()).unwrap(), &game(review), number - 1, correction)?;
    Ok(moves(review))
}

fn at(name: &str) -> Correction {
    Correction::At(Some(Square { row: name.as_bytes()[1] - b'1', col: name.as_bytes()[0] - b'a' }))
}

#[test]
fn one_move_put_in_its_place_orders_the_others_and_can_be_undone() {
    let review = &mut review(&[
        "......../........",
        "x......./........",
        "x.o...../........",
        "x.ox...x/......o.",
    ]);
    assert_eq!(moves(review), "a1 c1 d1? g2 h1?");
    assert_eq!(correct(review, 3, at("h1")).unwrap(), "a1 c1 h1! g2 d1");
    review.undo();
    assert_eq!(correct(review, 3, at("d1")).unwrap(), "a1 c1 d1! g2 h1");
}

#[test]
fn a_stone_that_was_read_one_point_off_moves_for_good_and_then_captures() {
    let review = &mut review(&[
        "...../...../.....",
        ".x.../...../.....",
        "ox.../...../.....",
        "ox.../...../x....",
        ".x.../...../x...o",
        ".x..x/...../x...o",
    ]);
    assert_eq!(correct(review, 3, at("a2")).unwrap(), "b1 a1 a2! e3 e1");
    assert_eq!(game(review).turns[4].board.to_string(), ".x..x/x..../....o");
    assert_eq!(game(review).unexplained, []);
}

#[test]
fn a_stone_that_no_picture_shows_takes_the_place_of_a_pass() {
    let review = &mut review(&[
        "...../.....",
        "x..../.....",
        "x...o/.....",
        "x...o/x....",
        "x.x.o/x....",
        "x.x.o/x...o",
    ]);
    assert!(moves(review).contains("--?"));
    assert_eq!(correct(review, 4, Correction::NoMove), Err(Refusal::NoPiece));
    assert_eq!(correct(review, 4, at("d2")).unwrap(), "a1 e1 a2 d2! c1 e2");
}

#[test]
fn a_later_correction_outlasts_an_earlier_one_that_renumbers_it() {
    let review = &mut review(&[
        "......../........",
        "x......./........",
        "x.o...../........",
        "x.o...../o.......",
        "x.o...../o...x...",
        "x.o.o.../o...x...",
        "x.o.o..x/o...x...",
    ]);
    assert_eq!(correct(review, 7, at("h2")).unwrap(), "a1 c1 --? a2 e2 e1 h2!");
    assert_eq!(correct(review, 4, Correction::NoMove).unwrap(), "a1 c1 e2 e1 h2!");
}

#[test]
fn a_correction_that_cannot_be_changes_nothing() {
    let review = &mut review(&[".../...", "X../...", "X.o/...", "X.o/.x."]);
    for (number, correction, refusal) in [
        (3, at("a1"), Refusal::Illegal),
        (3, at("t9"), Refusal::Illegal),
        (4, at("a2"), Refusal::NoSuchMove),
    ] {
        assert_eq!(correct(review, number, correction), Err(refusal));
        assert_eq!((moves(review).as_str(), review.corrections().len()), ("a1 c1 b2", 0));
    }
}

#[test]
fn a_move_under_a_hand_is_checked_by_the_frame_that_first_shows_it() {
    let review = review(&["...../.....", "??.../??...", "??..o/??...", "x...o/....."]);
    let game = game(&review);
    assert_eq!(Vec::from_iter(game.turns.iter().map(|turn| review.witness(&game, turn).0)), [9, 6]);
}

#[test]
fn a_correction_outlasts_the_confirming_of_an_earlier_move_in_its_picture() {
    let review = &mut review(&["......../........", "x......./........", "x.ox...x/......o."]);
    let second = moves(review)[3..5].to_owned();
    let corrected = correct(review, 3, at("d2")).unwrap();
    assert_eq!(correct(review, 2, at(&second)).unwrap(), corrected);
    assert!(corrected.contains("d2!"), "{corrected}");
}
