//! What a person types for the simulated hand to do.

use kibitz_board::{Board, Content, Player};
use kibitz_play::square_name;

pub const HANDS: &str = "In simulation, type what your hand does: x:b2 puts an x on b2, b2-c3 moves \
                         a piece, -b2 takes one off, and xxx/.../ooo lays out a board.";

/// `board` after the deeds in `line`, if they can be done. A square alone gets a piece of `side`.
pub fn by_hand(line: &str, board: &Board, side: Option<Player>) -> Option<Board> {
    let square = |name: &str| board.size().squares().find(|&square| square_name(square) == name);
    line.split([' ', ',']).filter(|word| !word.is_empty()).try_fold(*board, |board, word| {
        Some(match (word.split_once(':'), word.split_once('-')) {
            (Some((side, to)), _) => {
                board.with(square(to)?, Some(side.to_owned().try_into().ok()?))
            }
            (_, Some(("", from))) => board.with(square(from)?, None),
            (_, Some((from, to))) => {
                let mut next = board.with(square(from)?, None);
                next.set(square(to)?, Content::Piece(board.content(square(from)?).piece()?));
                next
            }
            _ if word.contains('/') => {
                word.parse().ok().filter(|b: &Board| b.size() == board.size() && b.is_plain())?
            }
            _ => board.with(square(word)?, Some(side?)),
        })
    })
}
