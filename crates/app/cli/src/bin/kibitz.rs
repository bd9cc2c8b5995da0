//! The `kibitz` program.

use std::process::ExitCode;

use clap::Parser;
use kibitz::commands::Arguments;

fn main() -> ExitCode {
    kibitz_terminal::main(|| Arguments::parse().command.run(kibitz::robot::hand_over))
}
