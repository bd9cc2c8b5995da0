//! People as players. From looks at a board, [`Steadiness`] tells when it has come to rest.
//! With the rules, [`judge`] then finds a person's move, or what they must put right. Without
//! them, [`Turns`] splits a game into its turns.
//!
//! ```
//! use kibitz_board::Game;
//! use kibitz_people::{Ruling, judge};
//!
//! let game = kibitz_games::open("tictactoe".as_ref())?.game;
//! assert!(matches!(judge(&game, &game.initial(), &"x../.../...".parse()?), Ruling::Moved(_)));
//! assert!(matches!(judge(&game, &game.initial(), &"xx./.../...".parse()?), Ruling::Request(_)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod judge;
mod steadiness;
mod turns;

pub use judge::{Ruling, judge, mending};
pub use steadiness::{Look, Steadiness};
pub use turns::Turns;
