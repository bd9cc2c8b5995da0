//! The built-in games.

mod conformance;
mod perft;
