//! The `kibitz` binary.

use std::process::ExitCode;

use clap::Parser;
use kibitz::commands::{Command, conclude};

/// A robot that watches a board game, writes down its rules, and plays it.
#[derive(Parser)]
#[command(name = "kibitz", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    conclude(Arguments::parse().command.run())
}
