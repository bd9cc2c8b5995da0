//! The built-in games.

mod conformance;
mod open_spiel;
mod perft;
