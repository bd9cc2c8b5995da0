//! People's records of games, in PGN, PDN and SGF, to and from game logs.
//!
//! A record names moves, and only a game's rules can turn those into boards. So this crate uses the
//! built-in games, and what it gives the learner is boards alone.
//!
//! ```
//! use kibitz_archives::{Collection, Format};
//!
//! let mut collection = Collection::default();
//! collection.add("short.pgn", b"1. f3 e5 2. g4 {oh} Qh4# 0-1")?;
//! let games = collection.finish()?.log.games;
//! assert_eq!(games[0].record.outcome.unwrap().to_string(), "o_wins");
//! assert!(Format::Pgn.write(&games)?.ends_with("1. f3 e5 2. g4 Qh4# 0-1\n"));
//! # anyhow::Ok(())
//! ```

pub mod chess;
mod collection;
mod draughts;
mod format;
mod movetext;
mod othello;
mod replay;
mod stones;

pub use collection::{Collected, Collection};
pub use format::Format;
