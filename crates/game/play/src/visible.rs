//! Which games a camera can follow.

use kibitz_rules::BoardGame;

/// Why kibitz cannot record `game` from a real board, where it sees two colours on a whole grid. The kinds
/// of piece follow from the rules.
pub fn unrecordable(game: &BoardGame) -> Option<String> {
    let (legend, board) = (game.setting().legend(), &game.setting().initial.board);
    let what = if !legend.letters(None).is_empty() {
        "neutral pieces"
    } else if board.cells().count() < board.size().area() {
        "holes in its board"
    } else {
        return None;
    };
    Some(refusal(what, "two sides' pieces"))
}

/// Why kibitz cannot follow `game` with a webcam alone, where it must also know each piece at sight.
pub fn invisible(game: &BoardGame) -> Option<String> {
    let has_kinds = !game.setting().legend().is_plain();
    unrecordable(game).or_else(|| has_kinds.then(|| refusal("several kinds of piece", "x and o")))
}

fn refusal(what: &str, seen: &str) -> String {
    format!(
        "this game has {what}, and on your own board kibitz sees only {seen} on a whole grid; \
         `kibitz play` plays it in the terminal"
    )
}
