//! The main job, on one host or on several.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use kibitz_run::{GUARD, NODES};

use crate::{Hardware, Link, Pace, TableOptions, Without};

/// The role that stands for the person.
pub const OPERATOR: &str = "operator";
/// The game of a run that names none.
pub const USUAL_GAME: &str = "hexapawn";

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz demo
  kibitz demo tictactoe --faults realistic --seed 3 --out tictactoe-run")]
pub struct Demo {
    /// The game that the two robots play: a built-in game, or a rules file
    #[arg(default_value = USUAL_GAME)]
    pub rules: PathBuf,
    #[command(flatten)]
    pub job: Job,
    /// A built-in table, or a table's file [default: the first built-in one that fits, or else one
    /// that is made for the game]
    #[arg(long)]
    pub table: Option<PathBuf>,
    /// The folder from `kibitz calibrate` [default: with realistic faults, calibrate first]
    #[arg(long, value_name = "DIR")]
    pub calibration: Option<PathBuf>,
    /// The folder for the results [default: a new kibitz-demo, kibitz-demo-2, ...]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// End when standard input closes
    #[arg(long)]
    pub lifeline: bool,
}

#[derive(Debug, clap::Args)]
pub struct Job {
    /// Decides the games, the colours, the light and where the board lies
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How many decisive games to watch [default: 6 of tictactoe, 10 of any other, and then
    /// more while a question is open]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub games: Option<u32>,
    #[command(flatten)]
    pub pace: Pace,
    #[command(flatten)]
    pub hardware: Hardware,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz credentials lab-keys --host hub.local
  kibitz credentials lab-keystore --sros2")]
pub struct Credentials {
    /// A new folder for them
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The name or address by which the nodes reach the router; give it again for more
    #[arg(long, value_name = "NAME", required_unless_present = "sros2", conflicts_with = "sros2")]
    pub host: Vec<String>,
    /// Make an SROS2 keystore instead, with an enclave for each role
    #[arg(long)]
    pub sros2: bool,
    /// The keystore's ROS_DOMAIN_ID
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "host")]
    pub domain: u8,
    /// The namespace of the keystore's nodes
    #[arg(long, value_name = "NAME", conflicts_with = "host")]
    pub namespace: Option<String>,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  kibitz router --credentials keys")]
pub struct Router {
    /// The folder from `kibitz credentials`, of which it needs only the subfolder `router`
    #[arg(long, value_name = "DIR")]
    pub credentials: PathBuf,
    /// Where it listens
    #[arg(long, value_name = "ENDPOINT", default_value = "quic/0.0.0.0:7447")]
    pub listen: String,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  kibitz host wannabe vision --router quic/hub.local:7447 --credentials keys --out run")]
pub struct Host {
    /// The nodes to run here. With `operator`, it shows the progress and ends with the run
    #[arg(required = true, value_name = "NODE")]
    #[arg(value_parser = PossibleValuesParser::new(NODES.into_iter().chain([GUARD, OPERATOR])))]
    pub nodes: Vec<String>,
    #[command(flatten)]
    pub link: Link,
    /// The game: a built-in game, or a rules file. The wannabe is never told it [default: hexapawn]
    #[arg(long)]
    pub rules: Option<PathBuf>,
    #[command(flatten)]
    pub job: Job,
    #[command(flatten)]
    pub table: TableOptions,
    #[command(flatten)]
    pub without: Without,
    /// The folder for the journals, and for the wannabe's and the observer's files
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}
