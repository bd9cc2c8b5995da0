//! Misread boards.
//!
//! A wrong cell spoils the two turns beside it, and setting it right mends both. A rare but true move
//! spoils one turn, and no cell mends it. Before there are rules, that shows in the shapes of the turns,
//! and is enough to set such turns aside. With rules, the cheapest path through a game tells which boards
//! were on the table.

mod restore;
mod suspect;

use kibitz_board::Board;
use rustc_hash::FxHashMap;

pub(crate) use self::restore::restore;
pub(crate) use self::suspect::set_aside;
use crate::change::Shape;
use crate::evidence::Game;

/// How many turns have each shape.
fn shapes(games: &[Game]) -> FxHashMap<Shape, usize> {
    let mut counts = FxHashMap::default();
    for game in games {
        for turn in (0..game.turns()).filter(|&turn| game.is_sound[turn]) {
            *counts.entry(game.change(turn).shape(game.mover(turn))).or_default() += 1;
        }
    }
    counts
}

/// The board at `turn`, with one cell as it is on a board beside it.
fn near_readings(boards: &[Board], turn: usize) -> Vec<Board> {
    let (read, mut all) = (boards[turn], Vec::new());
    for beside in
        turn.checked_sub(1).into_iter().chain([turn + 1]).filter_map(|own| boards.get(own))
    {
        for square in read.differences(beside) {
            let mut other = read;
            other.set(square, beside.content(square));
            all.extend((!all.contains(&other)).then_some(other));
        }
    }
    all
}
