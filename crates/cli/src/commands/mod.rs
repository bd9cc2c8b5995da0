//! The commands. Results go to standard output; progress and warnings go to standard error.

mod compare;
mod demo;
mod export;
mod hosts;
mod job;
mod learn;
pub mod node;
mod operator;
mod query;
mod selfplay;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

/// What to do.
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Watch two robots play on a simulated table, learn the rules, and then play
    Demo(demo::Demo),
    /// Learn rules from watched games, and print them in English
    Learn(learn::Learn),
    /// Learn from a bag, reading its pictures afresh
    Replay(learn::Replay),
    /// Answer questions about positions, as JSON lines on standard input and output
    Query(query::Query),
    /// Play random games, and write their log
    Selfplay(selfplay::Selfplay),
    /// Show a position in which two rule sets differ
    Compare(compare::Compare),
    /// Write a learning task for another system
    Export(export::Export),
    /// Make every role's credentials, for several hosts or for SROS2
    Credentials(hosts::Credentials),
    /// Run the router between several hosts
    Router(hosts::Router),
    /// Run some of the nodes, and start each again when it dies
    Host(hosts::Host),
    /// Run one node
    Node(node::Node),
}

impl Command {
    /// Does it.
    pub fn run(self) -> Result<()> {
        match self {
            Self::Demo(demo) => runtime()?.block_on(demo.run()),
            Self::Learn(learn) => learn.run(None),
            Self::Replay(replay) => replay.run(),
            Self::Query(query) => query.run(),
            Self::Selfplay(selfplay) => selfplay.run(),
            Self::Compare(compare) => compare.run(),
            Self::Export(export) => export.run(),
            Self::Credentials(credentials) => credentials.run(),
            Self::Router(router) => runtime()?.block_on(router.run()),
            Self::Host(host) => runtime()?.block_on(host.run()),
            Self::Node(node) => runtime()?.block_on(node.run()),
        }
    }
}

/// A runtime for nodes. Heartbeats go on in its worker while the node computes, and zenoh needs one
/// that it may block.
pub fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()
}

/// Tells the person of a failure, and gives the exit code.
pub fn conclude(result: Result<()>) -> ExitCode {
    let Err(error) = result else { return ExitCode::SUCCESS };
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
pub struct Interrupted(String);
