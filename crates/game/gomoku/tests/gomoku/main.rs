//! The engines, against the rules as `kibitz-rules` runs them, and against brute force.

mod protocol;
mod searching;
mod weighting;

use kibitz_board::{Board, Player, Position, Size, Square};

/// A 15×15 board with stones on these rows and columns, and o to move.
fn position(x: &[(u8, u8)], o: &[(u8, u8)]) -> Position {
    let owner = |Square { row, col }| {
        Player::BOTH.into_iter().find(|side| [x, o][side.index()].contains(&(row, col)))
    };
    Position { board: Board::from_fn(Size::new(15, 15).unwrap(), owner), to_move: Player::O }
}

/// The lengths of the four runs of `side` that a stone on `square` would be in.
fn runs(board: &Board, square: Square, side: Player) -> [usize; 4] {
    let run = |stride| {
        board.size().ray(square, stride).take_while(|&s| board.at(s) == Some(side)).count()
    };
    [(0, 1), (1, 0), (1, 1), (1, -1)]
        .map(|(down, across)| 1 + run((down, across)) + run((-down, -across)))
}
