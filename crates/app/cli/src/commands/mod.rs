//! The commands. Results go to standard output; progress and warnings go to standard error.

mod aim;
mod calibrate;
mod compare;
mod completions;
mod convert;
mod demo;
mod doctor;
mod export;
mod gomocup;
pub mod hardware;
mod hosts;
mod job;
mod learn;
mod look;
pub mod node;
mod operator;
mod play;
mod query;
mod recording;
mod selfplay;
mod serve;
mod setup;
mod solve;
mod start;
mod strategy;
mod tabletop;
mod teach;
mod transcribe;
mod watch;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use kibitz_board::Square;

/// A robot that watches a board game, writes down its rules, and plays it.
#[derive(Debug, clap::Parser)]
#[command(
    name = "kibitz",
    version,
    after_help = "Examples:
  kibitz serve              # teach, watch and record in the browser
  kibitz watch photos -o games.jsonl
  kibitz demo hexapawn      # the main job, in simulation
  kibitz transcribe --help  # every command has examples"
)]
pub struct Arguments {
    /// What to do.
    #[command(subcommand)]
    pub command: Command,
}

/// What to do.
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Watch two robots play, on a simulated table or a real one, learn the rules, and then play
    Demo(demo::Demo),
    /// Teach a game, watch the robot, or record a game of Go, in the browser
    Serve(serve::Serve),
    /// Watch games of any kind in photos, a video, a webcam or a bag, and write their log
    Watch(watch::Watch),
    /// Learn rules from watched games, and print them in English
    Learn(learn::Learn),
    /// Learn from a bag, reading its pictures afresh
    Replay(learn::Replay),
    /// Answer questions about positions, as JSON lines on standard input and output
    Query(query::Query),
    /// Write rules in another language
    Convert(convert::Convert),
    /// Play against kibitz, in the terminal or at its table
    Play(play::Play),
    /// Teach kibitz a game of your own, by playing it in front of the camera
    Teach(teach::Teach),
    /// Play five in a row by the Gomocup protocol, on standard input and output
    Gomocup(gomocup::Gomocup),
    /// Say who wins with perfect play, and how
    Solve(solve::Solve),
    /// Learn and check winning strategies for games such as Nim
    #[command(subcommand, after_help = "Example:\n  kibitz strategy learn nim")]
    Strategy(strategy::Strategy),
    /// Play random games, and write their log
    Selfplay(selfplay::Selfplay),
    /// Show a position in which two rule sets differ
    Compare(compare::Compare),
    /// Write a learning task for another system
    Export(export::Export),
    /// Read the position in a photo of a board
    Look(look::Look),
    /// Record a game from photos, a video or a webcam
    Transcribe(transcribe::Transcribe),
    /// Measure a robot's cameras and arm with its own eyes
    Calibrate(calibrate::Calibrate),
    /// Teach vision your own board and pieces, for a robot's table
    Setup(setup::Setup),
    /// Check a robot's port, servos, cameras, calibration and reach
    Doctor(doctor::Doctor),
    /// Make every role's credentials, for several hosts or for SROS2
    Credentials(hosts::Credentials),
    /// Run the router between several hosts
    Router(hosts::Router),
    /// Run some of the nodes, and start each again when it dies
    Host(hosts::Host),
    /// Run one node
    Node(node::Node),
    /// Print the script with which a shell completes commands and flags
    Completions(completions::Completions),
}

impl Command {
    /// Does it.
    pub fn run(self) -> Result<()> {
        match self {
            Self::Demo(demo) => runtime()?.block_on(demo.run()),
            Self::Serve(serve) => {
                let runtime = runtime()?;
                let result = runtime.block_on(serve.run());
                // Nobody waits for the answers that are still being worked out.
                runtime.shutdown_background();
                result
            }
            Self::Watch(watch) => watch.run(),
            Self::Learn(learn) => learn.run(None),
            Self::Replay(replay) => replay.run(),
            Self::Query(query) => query.run(),
            Self::Convert(convert) => convert.run(),
            Self::Play(play) => play.run(),
            Self::Teach(teach) => teach.run(),
            Self::Gomocup(gomocup) => gomocup.run(),
            Self::Solve(solve) => solve.run(),
            Self::Strategy(strategy) => strategy.run(),
            Self::Selfplay(selfplay) => selfplay.run(),
            Self::Compare(compare) => compare.run(),
            Self::Export(export) => export.run(),
            Self::Look(look) => look.run(),
            Self::Transcribe(transcribe) => transcribe.run(),
            Self::Calibrate(calibrate) => runtime()?.block_on(calibrate.run()),
            Self::Setup(setup) => setup.run(),
            Self::Doctor(doctor) => doctor.run(),
            Self::Credentials(credentials) => credentials.run(),
            Self::Router(router) => runtime()?.block_on(router.run()),
            Self::Host(host) => runtime()?.block_on(host.run()),
            Self::Node(node) => runtime()?.block_on(node.run()),
            Self::Completions(completions) => completions.run(),
        }
    }
}

/// A runtime for nodes. Heartbeats go on in its worker while the node computes, and zenoh needs one
/// that it may block.
pub fn runtime() -> io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()
}

/// Prints a result.
fn say(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// A list for a message.
fn squares(squares: &[Square]) -> String {
    const NAMED: usize = 12;
    let names = Vec::from_iter(squares.iter().take(NAMED).map(Square::to_string)).join(", ");
    if squares.len() > NAMED {
        format!("{names} and {} more", squares.len() - NAMED)
    } else {
        names
    }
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
