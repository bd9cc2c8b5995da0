//! Positions that look like games, or like none.

use kibitz_board::{Board, Player, Size};

use crate::choices::Choices;
use crate::texture::noise;
use crate::{Dice, V2};

/// From empty to full, and from scattered stones to solid walls. It need not be legal.
pub fn position(dice: &mut Dice, size: Size) -> Board {
    let fullest = dice.pick(&[0.05, 0.3, 0.6, 0.8, 1.0]);
    let density = dice.between(fullest / 4.0, fullest);
    let (origin, frequency) = (dice.point(0.0, 100.0), dice.scale(0.15, 0.7));
    let [clumping, loyalty] = [dice.maybe(0.8, 1.0, 8.0), dice.maybe(0.8, 1.0, 10.0)];
    let edge_shyness = dice.maybe(0.6, 0.0, 3.0);
    let odds = (density / (1.0 - density).max(0.02)).ln();
    Board::from_fn(size, |square| {
        let point = V2::new(square.col.into(), square.row.into()) * frequency + origin;
        let is_edge = [0, size.rows() - 1].contains(&square.row)
            || [0, size.cols() - 1].contains(&square.col);
        let mut happens = |odds: f32| dice.chance(1.0 / (1.0 + (-odds).exp()));
        let is_taken =
            happens(odds + clumping * 0.6 * noise(point) - edge_shyness * f32::from(is_edge));
        is_taken.then(|| Player::BOTH[usize::from(happens(loyalty * noise(point.yx() * 1.5)))])
    })
}

/// Two sides that set out from opposite edges, as in chess or checkers, some way into their game.
pub fn armies(dice: &mut Dice, size: Size) -> Board {
    let (depth, first) = (dice.pick(&[2, 2, 3]).min(size.rows() / 2), dice.pick(&Player::BOTH));
    let mut board = Board::from_fn(size, |square| match square.row {
        row if row < depth => Some(first),
        row => (row >= size.rows() - depth).then_some(first.opponent()),
    });
    let (progress, squares) = (dice.maybe(0.95, 0.1, 1.0), Vec::from_iter(size.squares()));
    for &from in &squares {
        if board.at(from).is_some() && dice.chance(progress) {
            let piece = board.at(from).filter(|_| dice.chance(0.6));
            board = board.with(from, None).with(dice.pick(&squares), piece);
        }
    }
    board
}
