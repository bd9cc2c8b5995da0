//! People as players. From looks at a board, [`Steadiness`] tells when it has come to rest.
//! With the rules, [`judge`] then finds a person's move, or what they must put right. Without
//! them, [`Turns`] splits a game into its turns.

mod judge;
mod steadiness;
mod turns;
mod way;

pub use judge::{Ruling, judge, mending};
pub use steadiness::{Look, Steadiness};
pub use turns::Turns;
pub use way::way_to;
