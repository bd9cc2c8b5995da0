//! What the rules remember, with a history and without one.

use kibitz_board::Player::{O, X};
use kibitz_board::{Game, Outcome, Piece};

use crate::support::{after, built_in, game, moves};

#[test]
fn a_ko_may_not_be_taken_back_at_once() {
    let game = built_in("go:3x4");
    let (before, taken) = (".xo./xo.o/.xo.", ".xo./x.xo/.xo.");
    assert!(!moves(&game, &after(&game, &[before, taken], O)).contains(&before.into()));
    assert!(moves(&game, &after(&game, &[taken], O)).contains(&before.into()));
}

#[test]
fn two_passes_end_go_and_komi_decides() {
    let game = built_in("go:3");
    let outcome = |boards: &[&str]| game.outcome(&after(&game, boards, X));
    let (all, half) = (".../.x./...", "x../.../..o");
    assert_eq!(outcome(&[all, all]), None);
    assert_eq!(outcome(&[all, all, all]), Some(Outcome::Win(X)));
    assert_eq!(outcome(&[half, half, half]), Some(Outcome::Win(O)));
}

/// A board of chess with these ranks, and Black's king at home.
fn chess(seventh: &str, fifth: &str, first: &str) -> String {
    format!("....k.../{seventh}/......../{fifth}/......../......../......../{first}")
}

#[test]
fn en_passant_needs_the_double_step_just_before() {
    let game = built_in("chess");
    let [before, beside] =
        [chess("p.......", ".P......", "K......."), chess("........", "pP......", "K.......")];
    let can_take = |boards: &[&str]| {
        moves(&game, &after(&game, boards, X)).iter().any(|board| !board.contains('p'))
    };
    assert!(can_take(&[&before, &beside]));
    assert!(!can_take(&[&beside]));
    assert!(!can_take(&[&before, &beside, &beside, &beside]));
}

#[test]
fn castling_needs_a_king_and_a_rook_that_have_never_moved() {
    let game = built_in("chess");
    let [home, rook_out, king_out] =
        ["....K..R", "....K.R.", "...K...R"].map(|first| chess("........", "........", first));
    let can_castle = |boards: &[&str]| {
        let has_castled = |board: &String| board.ends_with("RK.") || board.ends_with("RK..");
        moves(&game, &after(&game, boards, X)).iter().any(has_castled)
    };
    assert!(can_castle(&[&home]));
    assert!(!can_castle(&[&home, &rook_out, &rook_out, &home, &home]));
    assert!(!can_castle(&[&home, &king_out, &king_out, &home, &home]));
    assert!(!can_castle(&[&king_out]));
}

#[test]
fn repetition_and_counters_draw() {
    let moves = "diagram(\"x..o\"). may(pass). may(move_piece(yours, go(sideways), empty)).";
    let outcome = |ending, boards: &[&str]| {
        let game = game(&format!("{moves} draw({ending})."));
        game.outcome(&after(&game, boards, X.after(boards.len() - 1)))
    };
    let round = ["x..o", ".x.o", ".x.o", "x..o"];
    let twice = [&round[..], &round, &["x..o"]].concat();
    assert_eq!(outcome("has_come(3)", &twice[..8]), None);
    assert_eq!(outcome("has_come(3)", &twice), Some(Outcome::Draw));
    assert_eq!(outcome("turns_without(8, just_captured)", &twice[..8]), None);
    assert_eq!(outcome("turns_without(8, just_captured)", &twice), Some(Outcome::Draw));
}

#[test]
fn a_captured_piece_does_not_come_back_to_the_hand() {
    let game = game("board(1, 3). each_holds(any_kind, 2). may(place_from_hand(any_kind, empty)).");
    let hand = |boards: &[&str]| game.hand(&after(&game, boards, X), Piece::plain(X));
    assert_eq!(hand(&["..."]), 2);
    assert_eq!(hand(&["...", "x..", ".o."]), 1);
    assert_eq!(hand(&[".o."]), 2);
    assert_eq!(hand(&["xox"]), 0);
}
