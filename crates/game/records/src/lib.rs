//! Records of games: the [`log`] that kibitz learns from, and [`sgf`].
//!
//! ```
//! use kibitz_records::{Transcript, log};
//!
//! let games = log::read(r#"{"first": "x", "boards": ["../..", "x./.."], "outcome": null}"#)?;
//! let game = Transcript::from_log(&games[0]).unwrap();
//! assert_eq!(game.end().to_string(), "x./.., o to move");
//! # Ok::<(), kibitz_files::Fault>(())
//! ```

mod answer;
mod line;
pub mod log;
pub mod log_file;
pub mod sgf;
mod transcript;

pub use answer::{Answer, Asked, Reply};
pub use transcript::{Doubt, Transcript, Turn};
