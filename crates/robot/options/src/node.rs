//! One node, and its settings.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use kibitz_run::{GUARD, NODES};

use crate::{Hardware, Pace, TableOptions};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  kibitz node vision --router quic/hub.local:7447 --credentials keys

If the router asks for a password, put it in KIBITZ_PASSWORD.")]
pub struct Node {
    #[command(flatten)]
    pub link: Link,
    /// End when standard input closes
    #[arg(long, global = true)]
    pub lifeline: bool,
    #[command(flatten)]
    pub part: Part,
}

// The way to a zenoh router.
#[derive(Debug, clap::Args)]
pub struct Link {
    /// The zenoh router; with credentials, quic/HOST:PORT
    #[arg(long, global = true, value_name = "ENDPOINT", default_value = "tcp/127.0.0.1:7447")]
    pub router: String,
    /// The folder from `kibitz credentials`, of which a node needs only its own subfolder
    #[arg(long, global = true, value_name = "DIR")]
    pub credentials: Option<PathBuf>,
}

// A node and its settings, whatever the transport.
#[derive(Debug, clap::Args)]
pub struct Part {
    /// The folder for the node's journal, from which it goes on after a restart
    #[arg(long, global = true, value_name = "DIR")]
    pub journal: Option<PathBuf>,
    #[command(subcommand)]
    pub role: Role,
}

#[derive(Debug, clap::Subcommand)]
#[command(
    rename_all = "snake_case",
    subcommand_value_name = "NAME",
    subcommand_help_heading = "Nodes"
)]
pub enum Role {
    /// Plays x, sets up the training games, and judges the wannabe's
    #[command(after_help = "Example:\n  kibitz node protagonist --rules hexapawn")]
    Protagonist(Player),
    /// Plays o in the training games
    #[command(after_help = "Example:\n  kibitz node antagonist --rules hexapawn --seed 2")]
    Antagonist(Player),
    /// Watches, learns, and plays o
    #[command(after_help = "Example:\n  kibitz node wannabe --out run")]
    Wannabe {
        #[command(flatten)]
        seed: NodeSeed,
        #[command(flatten)]
        out: Out,
        /// Only listen, to a bag that is being played, and learn when it ends
        #[arg(long)]
        replay: bool,
    },
    /// Says whose turn it is
    #[command(after_help = "Example:\n  kibitz node conductor --games 10 --watch-on")]
    Conductor {
        /// How many decisive games the wannabe watches
        #[arg(long, value_name = "N", default_value_t = kibitz_games::TRAINING_GAMES)]
        games: u32,
        /// Then let it settle its open questions, by asking up to 30
        #[arg(long = "watch-on")]
        watch_on: bool,
        #[command(flatten)]
        without: Without,
    },
    /// Swings the camera and delivers its pictures
    #[command(after_help = "Example:\n  kibitz node pendulum_camera --table so101")]
    PendulumCamera {
        #[command(flatten)]
        table: TableOptions,
        /// On ROS, hear frames reliably: for a camera that sends only on request, as the simulator's does
        #[arg(long = "reliable-frames")]
        reliable_frames: bool,
    },
    /// Reads boards from pictures
    #[command(after_help = "Example:\n  kibitz node vision --table so101")]
    Vision(TableOptions),
    /// Plans and makes the arm's motions
    #[command(after_help = "Example:\n  kibitz node arm --table so101 --journal run/journal")]
    Arm(TableOptions),
    /// Watches for hands, and says whether the arm may move
    #[command(after_help = "Example:\n  kibitz node guard --table gomoku --person")]
    Guard(TableOptions),
    /// Simulates the table, or drives a real one
    #[command(after_help = "Example:\n  kibitz node table --faults realistic --seed 3")]
    Table {
        #[command(flatten)]
        table: TableOptions,
        #[command(flatten)]
        hardware: Hardware,
        #[command(flatten)]
        seed: NodeSeed,
        #[command(flatten)]
        pace: Pace,
    },
    /// Holds views and moves against the simulator's truth
    #[command(after_help = "Example:\n  kibitz node referee --rules hexapawn")]
    Referee(Rules),
    /// Records the bag and the report, and publishes what rviz shows
    #[command(after_help = "Example:\n  kibitz node observer --out run")]
    Observer {
        #[command(flatten)]
        table: TableOptions,
        #[command(flatten)]
        out: Out,
        /// Log messages at the time on /clock
        #[arg(long = "use-sim-time")]
        use_sim_time: bool,
        /// The game, for the page to name and to draw: a built-in game, or a rules file
        #[arg(long)]
        rules: Option<PathBuf>,
        /// How many decisive games the wannabe is to watch, for the page to count toward
        #[arg(long, value_name = "N")]
        games: Option<u32>,
    },
    /// Calibrates through the table's topics, in the place of the arm node
    #[command(after_help = "Example:\n  kibitz node calibrate --table so101 --out calibration")]
    Calibrate {
        #[command(flatten)]
        table: TableOptions,
        #[command(flatten)]
        out: Out,
    },
    /// Shows a run's progress and result, and ends with the run
    #[command(after_help = "Example:\n  kibitz node operator --rules hexapawn --out run")]
    Operator(Operator),
}

#[derive(Debug, clap::Args)]
pub struct Player {
    #[command(flatten)]
    pub rules: Rules,
    #[command(flatten)]
    pub seed: NodeSeed,
}

#[derive(Debug, clap::Args)]
pub struct Rules {
    /// A built-in game, or a rules file
    #[arg(long)]
    pub rules: PathBuf,
}

#[derive(Debug, clap::Args)]
pub struct NodeSeed {
    /// Decides this node's random choices, together with its name
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

#[derive(Debug, clap::Args)]
pub struct Out {
    /// The folder for this node's files
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}

#[derive(Debug, clap::Args)]
pub struct Without {
    /// Nodes that the conductor does not wait for, such as table,referee with real drivers
    #[arg(long, value_name = "NODES", value_delimiter = ',', value_parser = PossibleValuesParser::new(NODES))]
    pub without: Vec<String>,
}

#[derive(Debug, clap::Args)]
pub struct Operator {
    /// The true rules: to check that they fit the table, and to compare the learned ones with
    #[arg(long)]
    pub rules: PathBuf,
    #[command(flatten)]
    pub table: TableOptions,
    /// The folder in which the wannabe and the observer write
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}

impl Part {
    /// The node's name, which is its role in the policy.
    pub fn name(&self) -> &'static str {
        match self.role {
            Role::Protagonist(_) => "protagonist",
            Role::Antagonist(_) => "antagonist",
            Role::Wannabe { .. } => "wannabe",
            Role::Conductor { .. } => "conductor",
            Role::PendulumCamera { .. } => "pendulum_camera",
            Role::Vision(_) => "vision",
            Role::Arm(_) | Role::Calibrate { .. } => "arm",
            Role::Guard(_) => GUARD,
            Role::Table { .. } => "table",
            Role::Referee(_) => "referee",
            Role::Observer { .. } => "observer",
            Role::Operator(_) => "operator",
        }
    }
}
