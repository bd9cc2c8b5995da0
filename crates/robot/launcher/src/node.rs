//! One node: on zenoh here, and on any bus through [`Part`].

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use kibitz_bus::topics::{GUARD, NODES};
use kibitz_bus::{Address, Bus, Credential, Delivery, Error};
use kibitz_dice::Seed;
use kibitz_nodes::conductor::{self, Training};
use kibitz_nodes::observer::{self, Recording};
use kibitz_nodes::{
    Journals, arm, drivers, guard, pendulum_camera, player, referee, replay, table, vision, wannabe,
};
use kibitz_table::Viewer;

use super::calibrate;
use super::calibrate::provenance::Asking;
use super::hardware::{Hardware, Table};
use super::operator::Operator;
use crate::{files, signals};

/// The environment variable with the node's password. A flag would show it to every user.
pub const PASSWORD_VARIABLE: &str = "KIBITZ_PASSWORD";
/// How long to wait before trying the router again.
const RETRY: Duration = Duration::from_millis(500);

/// Run one node
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  kibitz node vision --router quic/hub.local:7447 --credentials keys

If the router asks for a password, put it in KIBITZ_PASSWORD.")]
pub struct Node {
    #[command(flatten)]
    link: Link,
    /// End when standard input closes
    #[arg(long, global = true)]
    lifeline: bool,
    #[command(flatten)]
    part: Part,
}

/// The way to a zenoh router.
#[derive(Debug, clap::Args)]
pub(super) struct Link {
    /// The zenoh router; with credentials, quic/HOST:PORT
    #[arg(long, global = true, value_name = "ENDPOINT", default_value = "tcp/127.0.0.1:7447")]
    router: String,
    /// The folder from `kibitz credentials`, of which a node needs only its own subfolder
    #[arg(long, global = true, value_name = "DIR")]
    credentials: Option<PathBuf>,
}

impl Link {
    pub fn address(&self, node: &str) -> Address {
        let credential = match (&self.credentials, std::env::var(PASSWORD_VARIABLE)) {
            (Some(folder), _) => Credential::Certificate(folder.join(node)),
            (None, Ok(password)) => Credential::Password(password),
            (None, Err(_)) => Credential::None,
        };
        Address { endpoint: self.router.clone(), node: node.to_owned(), credential }
    }

    /// Hosts start in any order, so this waits for the router.
    pub async fn connect(&self, node: &str) -> Result<Bus> {
        let mut has_warned = false;
        loop {
            match Bus::connect(&self.address(node)).await {
                Err(error @ Error::Connect { .. }) if !has_warned => {
                    eprintln!("warning: {error}; still trying");
                    has_warned = true;
                }
                Err(Error::Connect { .. }) => tokio::time::sleep(RETRY).await,
                other => return Ok(other?),
            }
        }
    }
}

/// A node and its settings, whatever the transport.
#[derive(Debug, clap::Args)]
pub struct Part {
    /// The folder for the node's journal, from which it goes on after a restart
    #[arg(long, global = true, value_name = "DIR")]
    journal: Option<PathBuf>,
    #[command(subcommand)]
    role: Role,
}

#[derive(Debug, clap::Subcommand)]
#[command(
    rename_all = "snake_case",
    subcommand_value_name = "NAME",
    subcommand_help_heading = "Nodes"
)]
enum Role {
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
        seed: SeedOption,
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
        /// Then have it watch on while a question is open, up to 200 games
        #[arg(long = "watch-on")]
        watch_on: bool,
        #[command(flatten)]
        without: Without,
    },
    /// Swings the camera and delivers its pictures
    #[command(after_help = "Example:\n  kibitz node pendulum_camera --table so101")]
    PendulumCamera {
        #[command(flatten)]
        table: Table,
        /// On ROS, hear frames reliably: for a camera that sends only on request, as the simulator's does
        #[arg(long = "reliable-frames")]
        reliable_frames: bool,
    },
    /// Reads boards from pictures
    #[command(after_help = "Example:\n  kibitz node vision --table so101")]
    Vision(Table),
    /// Plans and makes the arm's motions
    #[command(after_help = "Example:\n  kibitz node arm --table so101 --journal run/journal")]
    Arm(Table),
    /// Watches for hands, and says whether the arm may move
    #[command(after_help = "Example:\n  kibitz node guard --table gomoku --person")]
    Guard(Table),
    /// Simulates the table, or drives a real one
    #[command(after_help = "Example:\n  kibitz node table --faults realistic --seed 3")]
    Table {
        #[command(flatten)]
        table: Table,
        #[command(flatten)]
        hardware: Hardware,
        #[command(flatten)]
        seed: SeedOption,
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
        table: Table,
        #[command(flatten)]
        out: Out,
        /// Log messages at the time on /clock
        #[arg(long = "use-sim-time")]
        use_sim_time: bool,
    },
    /// Calibrates through the table's topics, in the place of the arm node
    #[command(after_help = "Example:\n  kibitz node calibrate --table so101 --out calibration")]
    Calibrate {
        #[command(flatten)]
        table: Table,
        #[command(flatten)]
        out: Out,
    },
    /// Shows a run's progress and result, and ends with the run
    #[command(after_help = "Example:\n  kibitz node operator --rules hexapawn --out run")]
    Operator(Operator),
}

#[derive(Debug, clap::Args)]
struct Player {
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    seed: SeedOption,
}

#[derive(Debug, clap::Args)]
struct Rules {
    /// A built-in game, or a rules file
    #[arg(long)]
    rules: PathBuf,
}

#[derive(Debug, clap::Args)]
struct SeedOption {
    /// Decides this node's random choices, together with its name
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Debug, clap::Args)]
struct Out {
    /// The folder for this node's files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

#[derive(Debug, clap::Args)]
pub(super) struct Pace {
    /// Simulated seconds a second; 0 is as fast as the machine allows
    #[arg(long, value_name = "FACTOR", default_value = "0", value_parser = pace)]
    pub pace: f64,
}

pub(super) fn pace(text: &str) -> Result<f64> {
    let pace = text.parse()?;
    ensure!(pace == 0.0 || (0.01..=1000.0).contains(&pace), "it must be 0, or from 0.01 to 1000");
    Ok(pace)
}

#[derive(Debug, clap::Args)]
pub(super) struct Without {
    /// Nodes that the conductor does not wait for, such as table,referee with real drivers
    #[arg(long, value_name = "NODES", value_delimiter = ',', value_parser = PossibleValuesParser::new(NODES))]
    pub without: Vec<String>,
}

impl Node {
    pub(super) async fn run(self) -> Result<()> {
        let mut end = std::pin::pin!(signals::end(self.lifeline)?);
        let bus = tokio::select! {
            bus = self.link.connect(self.part.name()) => bus?,
            () = &mut end => return Ok(()),
        };
        self.part.run(&bus, end).await
    }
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

    /// Runs the node on `bus` until `end` comes.
    pub async fn run(&self, bus: &Bus, end: impl Future<Output = ()>) -> Result<()> {
        let journals = &Journals(self.journal.clone());
        let own = |seed: &SeedOption| Seed(seed.seed).for_part(self.name());
        let play = async |who, Player { rules, seed }: &Player| {
            player::run(bus, who, &files::game(&rules.rules)?.game, own(seed), journals).await
        };
        match &self.role {
            Role::Protagonist(player) => until(end, play(Viewer::Protagonist, player)).await,
            Role::Antagonist(player) => until(end, play(Viewer::Antagonist, player)).await,
            Role::Wannabe { out, replay: true, .. } => replay::listen(bus, &out.out, end).await,
            Role::Wannabe { seed, out, .. } => {
                until(end, wannabe::run(bus, own(seed), &out.out, journals)).await
            }
            &Role::Conductor { games, watch_on, without: Without { ref without } } => {
                let is_awaited =
                    |node: &&str| *node != "conductor" && without.iter().all(|w| w != node);
                let nodes = Vec::from_iter(NODES.into_iter().filter(is_awaited));
                let training = Training { decisive: games, watch_on };
                until(end, conductor::run(bus, &nodes, training, journals)).await
            }
            Role::PendulumCamera { table, reliable_frames } => {
                let frames = if *reliable_frames { Delivery::Reliable } else { Delivery::Sensor };
                until(end, pendulum_camera::run(bus, &table.read()?, frames)).await
            }
            Role::Vision(table) => until(end, vision::run(bus, &table.read()?, journals)).await,
            Role::Arm(table) => until(end, arm::run(bus, &table.read()?, journals)).await,
            Role::Guard(table) => until(end, guard::run(bus, &table.read()?)).await,
            Role::Table { table, hardware, seed, pace } => {
                let config = table.read()?;
                if hardware.robot.is_some() {
                    table.check_real_calibration(Asking::Impossible)?;
                }
                let (table, pace) = (config, Some(pace.pace).filter(|&pace| pace > 0.0));
                match hardware.robot()? {
                    Some(robot) => drivers::run(bus, &table, &robot, end).await,
                    None => {
                        until(
                            end,
                            table::run(
                                bus,
                                &table,
                                hardware.world(&table, seed.seed)?,
                                pace,
                                journals,
                            ),
                        )
                        .await
                    }
                }
            }
            Role::Calibrate { table, out } => {
                let work = async {
                    calibrate::keep(&calibrate::on_bus([bus; 2], &table.read()?).await?, &out.out)
                };
                until(end, work).await
            }
            Role::Referee(r) => until(end, referee::run(bus, &files::game(&r.rules)?.game)).await,
            &Role::Observer { ref table, out: Out { ref out }, use_sim_time } => {
                signals::survive_file_size_limit()?;
                let recording = Recording { out, use_sim_time, journals };
                observer::run(bus, &table.read()?, recording, end).await
            }
            Role::Operator(operator) => until(end, operator.run(bus)).await,
        }
    }
}

async fn until(
    end: impl Future<Output = ()>,
    node: impl Future<Output = Result<()>>,
) -> Result<()> {
    tokio::select! {
        () = end => Ok(()),
        result = node => result,
    }
}
