//! Rules in English. One grammar reads and prints, and its phrases are data: those of the library's
//! ideas, and those in `phrases/`. `docs/english.md` describes it.
//!
//! ```
//! use kibitz_languages::english;
//!
//! let text = "We play on a 4x4 grid. Take turns to place a counter. Whoever gets 3 in a row wins!";
//! let rules = english::read(text).map_err(|faults| faults[0].clone())?;
//! assert!(english::print(&rules)?.contains("You win if you get three in a row"));
//! # Ok::<(), kibitz_files::Fault>(())
//! ```

mod chart;
mod definition;
mod diagram;
mod grammar;
mod laws;
mod leaves;
mod names;
mod print;
mod read;
mod terms;
mod tokens;
mod words;

pub use self::print::{print, sentence};
pub use self::read::{Reading, read, read_with};
