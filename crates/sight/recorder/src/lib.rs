//! From beliefs about a board over time to the most likely legal game, and its SGF. A [`Watcher`] finds
//! the games with no rules known.
//!
//! ```
//! use kibitz_recorder::{Frame, Go, Recorder, sgf};
//! use kibitz_rules::Board;
//!
//! let boards = [".../.../...", ".../.x./...", "o../.x./..x", "o../.x./..."]
//!     .map(|board| board.parse::<Board>().unwrap());
//! let go = Go::new(boards[0].size());
//! let mut recorder = Recorder::new(&go);
//! for board in &boards {
//!     recorder.see(Frame::showing("a photo", board));
//! }
//! // The third stone was a shadow.
//! let text = sgf::write(&recorder.games()[0], sgf::Kind::Go, &sgf::Header::default());
//! assert!(text.ends_with(";B[bb]\n;W[aa]\n)\n"));
//! ```

mod beam;
mod ending;
mod frame;
mod go;
mod growth;
mod naive;
mod point;
mod pool;
mod recordable;
mod recorder;
mod review;
mod rule_free;
pub mod sgf;
mod trail;
mod transcript;

pub use frame::Frame;
pub use go::{Go, GoMove, GoState};
pub use naive::Naive;
pub use recordable::Recordable;
pub use recorder::Recorder;
pub use review::{Correction, Edit, Refusal, Review};
pub use rule_free::{Filmed, Source, Symmetry, Watcher, align};
pub use transcript::{Doubt, Transcript, Turn};

/// Minus the natural logarithm of a probability.
type Cost = f32;
