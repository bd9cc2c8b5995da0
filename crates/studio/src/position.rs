//! Positions that look like games, or like none.

use kibitz_rules::{Board, Player, Size};

use crate::texture::noise;
use crate::{Dice, V2};

/// From empty to full, and from scattered stones to solid walls. It need not be legal.
///
/// # Panics
///
/// If a board cannot have so many lines.
pub fn position(dice: &mut Dice, lines: u8) -> Board {
    let size = Size::new(lines.into(), lines.into()).expect("a board has from 1 to 20 lines");
    let fullest = dice.pick(&[0.05, 0.3, 0.6, 0.8, 1.0]);
    let density = dice.between(fullest / 4.0, fullest);
    let (origin, frequency) = (dice.point(0.0, 100.0), dice.scale(0.15, 0.7));
    let [clumping, loyalty] = [dice.maybe(0.8, 1.0, 8.0), dice.maybe(0.8, 1.0, 10.0)];
    let edge_shyness = dice.maybe(0.6, 0.0, 3.0);
    let odds = (density / (1.0 - density).max(0.02)).ln();
    Board::from_fn(size, |square| {
        let point = V2::new(square.col.into(), square.row.into()) * frequency + origin;
        let is_edge = [square.row, square.col].iter().any(|&line| line == 0 || line == lines - 1);
        let mut happens = |odds: f32| dice.chance(1.0 / (1.0 + (-odds).exp()));
        let is_taken =
            happens(odds + clumping * 0.6 * noise(point) - edge_shyness * f32::from(is_edge));
        is_taken.then(|| Player::BOTH[usize::from(happens(loyalty * noise(point.yx() * 1.5)))])
    })
}
