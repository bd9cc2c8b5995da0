//! The `kibitz` binary.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use kibitz::commands::{Command, Interrupted};

/// A robot that watches a board game, writes down its rules, and plays it.
#[derive(Parser)]
#[command(name = "kibitz", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let Err(error) = Arguments::parse().command.run() else { return ExitCode::SUCCESS };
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
