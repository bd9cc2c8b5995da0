//! Othello in PGN, as WTHOR's games are kept: a square for each move, and no passes.

use kibitz_board::{Board, Game, Square};

use crate::movetext::Movetext;
use crate::replay::Replay;

pub(crate) const NAMES: [&str; 2] = ["othello", "reversi"];

pub(crate) fn read(replay: Replay, text: &Movetext) -> Replay {
    let is_pass =
        |word: &str| ["pass", "pa", "--"].iter().any(|own| word.eq_ignore_ascii_case(own));
    let is_score =
        |word: &str| word.contains('-') && word.starts_with(|c: char| c.is_ascii_digit());
    let words = text.moves.iter().filter(|word| !is_pass(word) && !is_score(word));
    // A whole game may be one word, as in `f5d6c3`.
    let squares = words.flat_map(|word| word.split_inclusive(|c: char| c.is_ascii_digit()));
    replay.through(&Vec::from_iter(squares.map(String::from)), |replay, written| {
        let square = replay.game.setting().notation.square(replay.game.size(), written);
        square.map_or(Vec::new(), |square| {
            pass_if_forced(replay);
            filling(replay, square)
        })
    })
}

fn pass_if_forced(replay: &mut Replay) {
    if replay.game.moves(&replay.state) == [replay.state.board] {
        replay.play(replay.state.board);
    }
}

/// The moves that put a piece on `square`.
pub(crate) fn filling(Replay { game, state, .. }: &Replay, square: Square) -> Vec<Board> {
    let mut moves = game.moves_on(state, &[square]);
    moves.retain(|next| state.board.at(square).is_none() && next.at(square).is_some());
    moves
}

/// The square that a turn fills, unless it is a pass.
pub(crate) fn filled(before: &Board, next: &Board) -> Option<Square> {
    before.squares_with(None).find(|&square| next.at(square).is_some())
}

pub(crate) fn write(replay: &Replay, next: &Board) -> Option<String> {
    filled(&replay.state.board, next)
        .map(|square| replay.game.setting().square_name(square).to_uppercase())
}
