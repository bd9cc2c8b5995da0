//! The commands. Results go to standard output; progress and warnings go to standard error.

mod answer;
mod compare;
mod completions;
mod convert;
mod export;
mod gomocup;
mod json_lines;
mod learn;
mod look;
mod perft;
mod play;
mod practise;
mod query;
mod selfplay;
mod serve;
mod solve;
mod strategy;
mod teach;
mod transcribe;
mod uci;
mod watch;

use std::time::Duration;

use anyhow::Result;
use kibitz_board::Square;
use kibitz_options::{Demo, RobotCommand};

use crate::robot::FindRobot;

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
// Setting up every command's flags would take a tenth of the time of a small `learn`. A doc comment on
// a group of flags would become its command's help, so those have plain comments.
#[command(defer = true)]
pub enum Command {
    /// Watch two robots play, on a simulated table or a real one, learn the rules, and then play
    Demo(Demo),
    /// Teach a game, watch the robot, or record a game, in the browser
    Serve(serve::Serve),
    /// Watch games of any kind in photos, a video, a webcam or a bag, and write their log
    Watch(watch::Watch),
    /// Learn rules from watched games or records, ask what they leave open, and print them in English
    Learn(learn::Learn),
    /// Learn from a bag, reading its pictures afresh
    Replay(learn::Replay),
    /// Answer questions about positions, as JSON lines on standard input and output
    Query(query::Query),
    /// Be a teacher for `kibitz learn --teacher`, who answers by some rules
    Answer(answer::Answer),
    /// Write rules in another language, or games in another format
    Convert(convert::Convert),
    /// Play against kibitz, in the terminal or at its table
    Play(play::Play),
    /// Learn by self-play what each kind of piece is worth and where, to play better
    #[command(alias = "practice")]
    Practise(practise::Practise),
    /// Play chess by the UCI protocol, in any chess program
    Uci(uci::Uci),
    /// Teach kibitz a game of your own, by playing it in front of the camera
    Teach(teach::Teach),
    /// Play five in a row by the Gomocup protocol, on standard input and output
    Gomocup(gomocup::Gomocup),
    /// Say who wins with perfect play, and how
    Solve(solve::Solve),
    /// Count the sequences of moves to a depth, to test rules against published counts
    Perft(perft::Perft),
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
    #[command(flatten)]
    #[expect(missing_docs, reason = "each of them has its own help")]
    Robot(RobotCommand),
    /// Print the script with which a shell completes commands and flags
    Completions(completions::Completions),
}

impl Command {
    /// Does it.
    pub fn run(self, robot: FindRobot) -> Result<()> {
        match self {
            Self::Demo(demo) => robot()?.demo(demo),
            Self::Serve(serve) => serve.run(),
            Self::Watch(watch) => watch.run(robot),
            Self::Learn(learn) => learn.run(None, robot),
            Self::Replay(replay) => replay.run(robot),
            Self::Query(query) => query.run(),
            Self::Answer(answer) => answer.run(),
            Self::Convert(convert) => convert.run(robot),
            Self::Play(play) => play.run(robot),
            Self::Practise(practise) => practise.run(),
            Self::Uci(uci) => uci.run(),
            Self::Teach(teach) => teach.run(robot),
            Self::Gomocup(gomocup) => gomocup.run(),
            Self::Solve(solve) => solve.run(),
            Self::Perft(perft) => perft.run(),
            Self::Strategy(strategy) => strategy.run(),
            Self::Selfplay(selfplay) => selfplay.run(),
            Self::Compare(compare) => compare.run(),
            Self::Export(export) => export.run(robot),
            Self::Look(look) => look.run(),
            Self::Transcribe(transcribe) => transcribe.run(robot),
            Self::Robot(command) => robot()?.run(command),
            Self::Completions(completions) => completions.run(),
        }
    }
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
