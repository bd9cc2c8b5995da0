//! The commands. Results go to standard output; progress and warnings go to standard error.

mod compare;
mod demo;
mod export;
mod learn;
pub(crate) mod node;
mod query;
mod selfplay;

use anyhow::Result;

/// What to do.
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Watch two robots play on a simulated table, learn the rules, and then play
    Demo(demo::Demo),
    /// Learn rules from watched games, and print them in English
    Learn(learn::Learn),
    /// Answer questions about positions, as JSON lines on standard input and output
    Query(query::Query),
    /// Play random games, and write their log
    Selfplay(selfplay::Selfplay),
    /// Show a position in which two rule sets differ
    Compare(compare::Compare),
    /// Write a learning task for another system
    Export(export::Export),
    /// Run one node
    Node(node::Node),
}

impl Command {
    /// Does it.
    pub fn run(self) -> Result<()> {
        // zenoh has threads of its own, and needs a runtime that lets it block one.
        let runtime =
            || tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
        match self {
            Self::Demo(demo) => runtime()?.block_on(demo.run()),
            Self::Learn(learn) => learn.run(),
            Self::Query(query) => query.run(),
            Self::Selfplay(selfplay) => selfplay.run(),
            Self::Compare(compare) => compare.run(),
            Self::Export(export) => export.run(),
            Self::Node(node) => runtime()?.block_on(node.run()),
        }
    }
}

/// The person ended the command.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Interrupted(String);
