//! Playing against kibitz, in the terminal or on the page: its levels, and moves as people type them.
//!
//! ```
//! use std::time::Duration;
//!
//! use kibitz_board::{Player, Position};
//! use kibitz_playing::{BoardContest, Contest, Search, TOP_LEVEL};
//!
//! let game = kibitz_games::open("tictactoe".as_ref())?;
//! let mut contest = BoardContest::new(game, Search::Best, Duration::from_secs(1))?;
//! let position = Position { board: "xx./oo./...".parse()?, to_move: Player::X };
//! let state = contest.game().state(position);
//! let (_, name, _) = contest.choose(&state, TOP_LEVEL, 0)?;
//! assert_eq!(name, "c1");
//! # anyhow::Ok(())
//! ```

mod answer;
mod board;
mod contest;
mod follower;
mod heaps;
mod picture;
mod practising;
mod sides;
mod typed_board;
mod uci;
mod worths;

pub use answer::Answer;
pub use board::{BoardContest, Search};
pub use contest::{Contest, TOP_LEVEL, Typed};
pub use follower::Follower;
pub use heaps::{HeapContest, numbers};
pub use picture::{diagram, picture};
pub use practising::SavedPractice;
pub use sides::read_side;
pub use typed_board::BoardReader;
pub use uci::uci;
pub use worths::worths;
