//! From beliefs about a board over time to the most likely legal game. A [`Watcher`] finds
//! the games with no rules known.
//!
//! ```
//! use kibitz_board::Board;
//! use kibitz_recorder::{Frame, Recorder};
//! use kibitz_records::sgf;
//!
//! let boards = [".../.../...", ".../.x./...", "o../.x./..x", "o../.x./..."]
//!     .map(|board| board.parse::<Board>().unwrap());
//! let go = kibitz_games::Go::new(boards[0].size()).unwrap();
//! let mut recorder = Recorder::new(&go);
//! for board in &boards {
//!     recorder.see(Frame::showing("a photo", board));
//! }
//! // The third stone was a shadow.
//! let text = sgf::write(&recorder.games()[0], sgf::Kind::Go, &sgf::Header::default());
//! assert!(text.ends_with(";B[bb]\n;W[aa]\n)\n"));
//! ```

mod beam;
mod doubts;
mod ending;
mod frame;
mod growth;
mod kinds;
mod naive;
mod point;
mod pool;
mod recorder;
mod review;
mod rule_free;
mod states;
mod trail;
mod views;

pub use frame::Frame;
pub use kinds::with_kinds;
pub use naive::Naive;
pub use recorder::Recorder;
pub use review::{Correction, Edit, Refusal, Review};
pub use rule_free::{Filmed, Source, Watcher, align};
pub use views::{NoStart, any_way_round};

/// Minus the natural logarithm of a probability.
type Cost = f32;
