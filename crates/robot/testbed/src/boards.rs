//! Boards to try a robot on.

use kibitz_board::{Board, Content};
use kibitz_table::Table;
use rand::Rng;
use rand::seq::SliceRandom;

/// Any number of each of the table's kinds of piece, anywhere.
pub fn random_board(table: &Table, rng: &mut impl Rng) -> Board {
    let mut board = table.empty_board();
    let (mut squares, mut kinds) = (Vec::from_iter(board.cells()), table.kinds());
    squares.shuffle(rng);
    kinds.shuffle(rng);
    let some = |kind| vec![kind; rng.random_range(0..=table.cache_for(kind).count())];
    for (piece, square) in kinds.into_iter().flat_map(some).zip(squares) {
        board.set(square, Content::Piece(piece));
    }
    board
}
