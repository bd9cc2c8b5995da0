//! The commands. Results go to standard output; progress and warnings go to standard error.

mod demo;
mod learn;
pub(crate) mod node;
mod query;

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
            Self::Node(node) => runtime()?.block_on(node.run()),
        }
    }
}

/// The person ended the command.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Interrupted(String);
