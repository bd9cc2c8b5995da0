use kibitz_records::sgf::{self, Header};

use crate::go_games;

/// Each game's set-up and moves in SGF, with `?` after a move in doubt.
fn recorded(frames: &[&str]) -> String {
    let brief = |game| {
        let text = sgf::write(game, sgf::Kind::Go, &Header::default());
        let (_, rest) = text.split_once("AP[").unwrap().1.split_once(']').unwrap();
        let node = |line: &str| {
            line.split_once("C[").map_or(line.into(), |(before, _)| format!("{before}?"))
        };
        String::from_iter(rest.lines().map(node)).replace(')', "")
    };
    Vec::from_iter(go_games(frames).iter().map(brief)).join(" ")
}

/// As in a video.
fn thrice<'a>(frames: &[&'a str]) -> Vec<&'a str> {
    frames.iter().flat_map(|&frame| [frame; 3]).collect()
}

#[test]
fn a_move_under_a_hand_keeps_its_place_in_the_order() {
    let frames =
        ["...../.....", "??.../??...", "??..o/??...", "??..o/??..x", "??.oo/??..x", "x..oo/....x"];
    assert_eq!(recorded(&frames), ";B[aa];W[ea];B[eb];W[da]");
}

#[test]
fn moves_in_one_frame_are_in_doubt_only_if_their_order_is() {
    assert_eq!(recorded(&["......./.......", "x...o../......."]), ";B[aa];W[ea]");
    let three =
        ["......../........", "o......./........", "o.x...../........", "o.xo...o/......x."];
    assert_eq!(recorded(&three), "PL[W];W[aa];B[ca];W[da]?;B[gb];W[ha]?");
}

#[test]
fn a_captured_stone_may_lie_there_while_play_goes_on() {
    let frames = [
        "ox.../...../...../....o",
        "ox.../x..../...../....o",
        "ox.../x..../...../...oo",
        "ox.../x..../..x../...oo",
        ".x.../x..../..x.o/...oo",
    ];
    assert_eq!(recorded(&frames), "AB[ba]AW[aa][ed]PL[B];B[ab];W[dd];B[cc];W[ec]");
    assert_eq!(go_games(&frames[..4])[0].unexplained, []);
}

#[test]
fn a_ko_fight_is_followed() {
    let frames = [
        ".xo../xo.o./.xo../...../.....",
        ".xo../x.xo./.xo../...../.....",
        ".xo../x.xo./.xo../...../o....",
        ".xo../xo.o./.xo../...../ox...",
    ];
    assert!(recorded(&frames).ends_with("PL[B];B[cb];W[ae];B[be];W[bb]"));
}

#[test]
fn a_stone_that_was_taken_before_any_frame_showed_it_is_inferred() {
    let frames = thrice(&[
        ".o.../...../..x../x....",
        ".o.../...../..x../x...o",
        ".o.../o..../..x../x...o",
        ".o.../o..../..xx./x...o",
    ]);
    assert!(
        recorded(&frames).ends_with("PL[W];W[ed];B[aa]?;W[ab];B[dc]?"),
        "{}",
        recorded(&frames)
    );
}

#[test]
fn a_handicap_is_set_up_however_it_is_put_down() {
    let (none, one, three) = ("...../...../.....", "x..../...../.....", "x...x/...../x....");
    for opening in [&[three][..], &[none, three], &[none, one, "x...x/...../.....", three]] {
        let frames = [opening, &["x...x/..o../x....", "x...x/..o../x.x.."]].concat();
        assert_eq!(recorded(&frames), "AB[aa][ea][ac]PL[W];W[cb];B[cc]");
    }
}

#[test]
fn a_pass_keeps_the_players_in_turn() {
    let frames = thrice(&[
        "...../.....",
        "x..../.....",
        "x...o/.....",
        "x...o/x....",
        "x.x.o/x....",
        "x.x.o/x...o",
    ]);
    assert_eq!(recorded(&frames), ";B[aa];W[ea];B[ab];W[]?;B[ca];W[eb]?");
}

#[test]
fn a_stone_that_is_taken_back_or_slid_is_not_a_move() {
    let tried = ["x..../....o", "x.x../....o", "x.x../??..o", "x.x../....o", "x.xo./....o"];
    let frames =
        [&tried[..], &["x..../....o", "x..../.x..o", "x..../.x.oo", "xx.../.x.oo"]].concat();
    assert_eq!(recorded(&frames), ";B[aa];W[eb];B[bb];W[db];B[ba]");
}

#[test]
fn a_glint_that_lasts_is_not_a_move() {
    let frames =
        ["x..../.....", "x...o/..O..", "xx..o/..O..", "xx.oo/..O..", "xx.oo/x.O..", "xx.oo/x...."];
    assert_eq!(recorded(&frames), ";B[aa];W[ea];B[ba];W[da];B[ab]");
}

#[test]
fn a_misread_first_frame_is_not_the_set_up() {
    for first in ["xx.o./..oxo", "xx.o./....o"] {
        let frames = [first, "xx.o./...xo", "xx.o./x..xo", "xx.o./xo.xo"];
        assert_eq!(recorded(&frames).replace('?', ""), "AB[aa][ba][db]AW[da][eb]PL[B];B[ab];W[bb]");
    }
}

#[test]
fn the_record_ends_before_the_counting() {
    let frames = [
        ".o.xo.x./o..xo..x/...xo.../.o..o.x./...x....",
        ".o.xo.x./o..xo..x/...xo.../.o.xo.x./...x....",
        ".o.xo.x./o..xo..x/...xo.../.o.xo.x./...xo...",
        "...xo.../...xo..x/...xo.../.o.xo.x./...xo...",
        "x..xo..o/...xo.../...xo.../...xo.../...xo...",
        "xx.xo.oo/x..xo..o/...xo.../...xo.../...xo...",
    ];
    assert!(recorded(&frames).ends_with("PL[B];B[dd];W[ee]"), "{}", recorded(&frames));
    assert!(go_games(&frames)[0].ends_before_counting);
    assert!(!go_games(&frames[..3])[0].ends_before_counting);
}

#[test]
fn a_cleared_board_starts_another_game() {
    let first = ["xxoo./.xo.o", "...../.....", "x...o/.....", "x...o/x...o", "x.x.o/x...o"];
    let frames = [&first[..], &["...../.....", ".x.../...o."]].concat();
    assert_eq!(recorded(&frames), ";B[aa];W[ea];B[ab];W[eb];B[ca] ;B[ba];W[db]");
}

#[test]
fn a_recording_with_no_move_gives_its_position() {
    assert_eq!(recorded(&["xx.o/?..o", "xx.o/x..o"]).matches('[').count(), 6);
    assert_eq!(recorded(&["???/???"]), "");
}

#[test]
fn a_short_game_beside_a_long_one_is_kept() {
    // Black fills the top rows and White the bottom ones, so nothing is captured.
    let after = |moves: usize| {
        let (black, white) = (moves.div_ceil(2), moves / 2);
        let points = "x".repeat(black) + &".".repeat(169 - moves) + &"o".repeat(white);
        Vec::from_iter((0..13).map(|row| &points[13 * row..13 * (row + 1)])).join("/")
    };
    let frames = Vec::from_iter((0..=139).chain(0..=9).map(after));
    let games = go_games(&thrice(&Vec::from_iter(frames.iter().map(String::as_str))));
    assert_eq!(Vec::from_iter(games.iter().map(|game| game.turns.len())), [139, 9]);
}
