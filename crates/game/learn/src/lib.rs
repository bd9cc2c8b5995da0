//! Learns a game's rules from watched games.
//!
//! The board comes first, then the moves from legal examples alone, then the endings. The rules are terms
//! of the rule language, composed by a grammar and run by the one evaluator. Every choice is made by
//! description length: the rules that, together with the games given those rules, take the fewest bits.
//!
//! ```
//! use kibitz_dice::Seed;
//! use kibitz_play::random_games;
//! use kibitz_rules::BoardGame;
//!
//! let truth = BoardGame::new(&kibitz_games::find("connect-four").unwrap().rules())?;
//! let learned = kibitz_learn::learn(&random_games(&truth, Seed(1), 10))?;
//! assert!(learned.rules.to_string().contains("may(place(any_kind, empty & supported(downward)))"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod account;
mod asking;
mod board;
mod change;
mod endings;
mod evidence;
mod fit;
pub mod folder;
mod grammar;
mod learned;
mod learner;
mod listing;
mod misread;
mod moves;
mod notebook;
mod parallel;
mod players;
mod popper;
mod restate;
mod strangers;
mod stretch;
mod tables;
mod task;
mod theory;
mod wording;

use kibitz_records::log::{Record, Watched};

pub use self::asking::{Curiosity, Inquiry, Teacher, reply_by};
pub use self::learned::{About, Doubt, Error, Learned, Question, Unexplained};
pub use self::learner::Learner;
pub use self::listing::{list, open_questions};
pub use self::notebook::{Closed, Notebook};
pub use self::popper::PopperTask;
pub use self::restate::{Restated, restate};
pub use self::task::{Progress, Tell};

/// A description length.
type Bits = f64;

/// What the default [`Learner`] makes of `games`.
pub fn learn(games: &[Record]) -> Result<Learned, Error> {
    Learner::default().learn(&Vec::from_iter(games.iter().cloned().map(Watched::from)).into())
}
