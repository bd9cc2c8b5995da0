//! Playing and exploring any game.

mod dice;
mod explore;
mod random;

pub use dice::Dice;
pub use explore::{Reachable, disagreement, is_legal, reachable};
pub use random::{random_game, random_games, random_move};
