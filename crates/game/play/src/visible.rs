//! Which games a camera can follow.

use kibitz_board::Player;
use kibitz_rules::BoardGame;

/// Why kibitz cannot follow `game` on a real board, where it sees only two colours on a whole grid.
pub fn invisible(game: &BoardGame) -> Option<String> {
    let (legend, board) = (game.setting().legend(), &game.setting().initial.board);
    let what = if Player::BOTH.iter().any(|&side| legend.letters(Some(side)).len() > 1) {
        "several kinds of piece"
    } else if !legend.letters(None).is_empty() {
        "neutral pieces"
    } else if board.cells().count() < board.size().area() {
        "holes in its board"
    } else if !legend.is_plain() {
        "other pieces than x and o"
    } else {
        return None;
    };
    Some(format!(
        "this game has {what}, and through a camera kibitz sees only x and o on a whole grid; \
         `kibitz play` plays it in the terminal"
    ))
}
