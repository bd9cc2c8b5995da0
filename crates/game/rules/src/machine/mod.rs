//! A register machine on bit sets, and the code that it runs.

mod code;
mod execute;
mod program;
mod runner;
mod sample;
mod schedule;
mod select;
mod tables;

pub(crate) use self::program::Program;
pub use self::program::with_deep_stack;
pub use self::runner::Packed;
pub(crate) use self::runner::{Runner, runner};
