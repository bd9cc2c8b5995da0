//! Playing and exploring any game.

mod dice;
mod explore;
mod random;

pub use dice::Dice;
pub use explore::{
    Comparison, Reachable, breadth_first, compare, disagreement, is_legal, reachable,
};
pub use random::{
    PLY_LIMIT, Selfplay, fresh_move, random_game, random_games, random_move, random_states,
};
