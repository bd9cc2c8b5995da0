//! Moves as people write them. Columns are letters, and rows count from 1 at the top.

use kibitz_board::{Board, Position, Square};

/// Such as `b3`.
pub fn square_name(square: Square) -> String {
    format!("{}{}", char::from(b'a' + square.col), square.row + 1)
}

/// A different name for each of the boards that follow `position`: `b2` for a piece that is put down or
/// taken off, `a1-a2` for one that moves, and `pass`. Moves that would share a name get `/1`, `/2`, ...
pub fn move_names(position: &Position, nexts: &[Board]) -> Vec<String> {
    let names = Vec::from_iter(nexts.iter().map(|next| name(position, next)));
    let distinct = |(index, name): (usize, &String)| {
        let namesakes = |among: &[String]| among.iter().filter(|other| *other == name).count();
        match namesakes(&names) {
            1 => name.clone(),
            _ => format!("{name}/{}", namesakes(&names[..=index])),
        }
    };
    names.iter().enumerate().map(distinct).collect()
}

fn name(&Position { board, to_move }: &Position, next: &Board) -> String {
    let changed = board.differences(next);
    let from = changed.iter().find(|&&square| board.at(square) == Some(to_move));
    // The piece that arrives, and not one that it turns over.
    let arrivals = changed.iter().filter(|&&square| next.at(square) == Some(to_move));
    let to = arrivals.min_by_key(|&&square| board.at(square).is_some());
    match (from, to, changed.first()) {
        (Some(&from), Some(&to), _) => format!("{}-{}", square_name(from), square_name(to)),
        (_, Some(&square), _) | (_, _, Some(&square)) => square_name(square),
        _ => "pass".into(),
    }
}
