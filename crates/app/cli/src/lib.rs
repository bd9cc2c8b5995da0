//! The commands of `kibitz`, and its dialogues in the terminal.
//!
//! Two programs are made of it. `kibitz` links neither OpenCV nor zenoh. When a command needs them, it
//! [hands over](robot::hand_over) to `kibitz-robot`, which has a [`robot::Robot`].
//!
//! ```
//! use clap::Parser;
//! use kibitz::commands::Arguments;
//!
//! Arguments::parse_from(["kibitz", "solve", "hexapawn"]).command.run(kibitz::robot::hand_over)?;
//! # anyhow::Ok(())
//! ```

pub mod commands;
mod footage;
mod formulas;
mod gathering;
mod outcomes;
pub mod robot;
mod session;
mod start;
pub mod tabletop;
mod teachers;

/// glibc hands a picture's memory back to the system, and then faults it in again for the next one.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
