//! What every program of kibitz does at a terminal. Results go to standard output, and progress and
//! warnings to standard error.
//!
//! ```
//! use kibitz_terminal::{counted, say};
//!
//! kibitz_terminal::main(|| {
//!     tracing::warn!("the bag is cut short");
//!     say(format!("It watched {}.", counted(3, "game")))
//! });
//! ```

pub mod logging;
pub mod signals;
pub mod typed;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

/// Runs a program with logging on. It tells the person of a failure, and gives the exit code.
pub fn main(program: impl FnOnce() -> Result<()>) -> ExitCode {
    logging::start();
    let Err(error) = program() else { return ExitCode::SUCCESS };
    // A reader that has had enough, such as `head`, is no failure.
    if error.chain().count() == 1
        && error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    // With the terminal gone there is no one to tell.
    let _ = writeln!(io::stderr(), "kibitz: {error:#}");
    ExitCode::from(if error.is::<Interrupted>() { 130 } else { 1 })
}

/// The person ended the command.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Interrupted(pub String);

/// A runtime for nodes. Heartbeats go on in its worker while the node computes, and zenoh needs one
/// that it may block.
pub fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()
}

/// Prints a result.
pub fn say(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// A number of things, in words.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
