//! Texts in the paper's style, which kibitz 0.1.0 read.

use std::fs;

use kibitz_board::{Game, Outcome};
use kibitz_languages::english;
use kibitz_rules::language::Library;
use kibitz_rules::{BoardGame, State};

use super::support::{cases, path, play_differs, read, rules};

/// Of all the games of up to `depth` turns: how many go on, and how many end in each way.
pub fn tally(game: &BoardGame, state: &State, depth: usize, counts: &mut [u64; 4]) {
    match game.outcome(state) {
        Some(outcome) => {
            counts[1 + Outcome::ALL.iter().position(|&own| own == outcome).unwrap()] += 1
        }
        None if depth == 0 => counts[0] += 1,
        None => game.nexts(state).iter().for_each(|next| tally(game, next, depth - 1, counts)),
    }
}

/// The texts were made at random from that version's grammar, and the counts are its own.
#[test]
fn each_text_has_the_games_that_it_had() {
    for (text, expected) in cases("formal.txt") {
        let (game, mut counts) = (BoardGame::new(&read(&text)).unwrap(), [0; 4]);
        tally(&game, &game.initial(), 3, &mut counts);
        assert_eq!(format!("{counts:?}"), expected.trim(), "{text}");
    }
}

#[test]
fn the_stored_text_is_hexapawn() {
    let file = |name| fs::read_to_string(path("../../..").join(name)).unwrap();
    assert_eq!(
        play_differs(
            &read(&file("test/stored/rules.txt")),
            &rules(&file("config/games/hexapawn.rules")),
            50
        ),
        None
    );
}

#[test]
fn a_helper_is_asked_of_the_board_before_the_move() {
    let helpers =
        "fact crowded(From: cells, To: cells) = some(From & occupied) & some(To & next_to(theirs)).
        fact in_corner(Square: cells) = some(Square & corners).";
    let library = Library::standard().clone().read(helpers).unwrap().library;
    let ideas = ["crowded", "in_corner"].map(|name| library.idea(name).unwrap().clone());
    let text = "The board in the initial state is \".x../..../..../..o.\", row by row.
        A player moves by moving some piece of that player from some board square to some empty board
        square, provided that \"crowded\" holds of that player and the board and the square moved from
        and the square moved to.
        A player wins when some board square has some piece of that player and \"in_corner\" holds of that square.";
    let expected = "diagram(\".x../..../..../..o.\").
        may(move_piece(yours, anywhere, empty & next_to(theirs))). win(reaches(yours, corners)).";
    assert_eq!(
        play_differs(&english::read_with(text, &ideas).unwrap().rules, &rules(expected), 30),
        None
    );
}
