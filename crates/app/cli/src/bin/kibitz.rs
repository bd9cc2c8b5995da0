//! The `kibitz` binary.

use std::process::ExitCode;

use clap::Parser;
use kibitz::commands::{Arguments, conclude};

fn main() -> ExitCode {
    conclude(Arguments::parse().command.run())
}
