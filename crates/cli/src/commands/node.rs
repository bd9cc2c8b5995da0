use std::path::PathBuf;

use anyhow::Result;
use kibitz_bus::{Address, Bus};
use kibitz_nodes::conductor::Training;
use kibitz_nodes::{
    NAMES, arm, conductor, observer, pendulum_camera, player, referee, table, vision, wannabe,
};
use kibitz_play::Dice;
use kibitz_table::Viewer;

use crate::{files, signals};

/// The environment variable with the node's password. A flag would show it to every user.
pub const PASSWORD_VARIABLE: &str = "KIBITZ_PASSWORD";

#[derive(Debug, clap::Args)]
#[command(after_help = "If the router asks for a password, put it in KIBITZ_PASSWORD.")]
pub struct Node {
    /// The zenoh router
    #[arg(long, global = true, value_name = "ENDPOINT", default_value = "tcp/127.0.0.1:7447")]
    router: String,
    /// End when standard input closes
    #[arg(long, global = true)]
    lifeline: bool,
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
    Protagonist(Player),
    /// Plays o in the training games
    Antagonist(Player),
    /// Watches, learns, and plays o
    Wannabe {
        #[command(flatten)]
        seed: Seed,
        #[command(flatten)]
        out: Out,
    },
    /// Says whose turn it is
    Conductor {
        /// How many decisive games the wannabe watches
        #[arg(long, value_name = "N", default_value_t = kibitz_games::TRAINING_GAMES)]
        games: u32,
        /// Then have it watch on while a question is open, up to 200 games
        #[arg(long = "watch-on")]
        watch_on: bool,
    },
    /// Swings the camera and delivers its pictures
    PendulumCamera(Table),
    /// Reads boards from pictures
    Vision(Table),
    /// Plans and makes the arm's motions
    Arm(Table),
    /// Simulates the table
    Table {
        #[command(flatten)]
        table: Table,
        #[command(flatten)]
        seed: Seed,
    },
    /// Holds views and moves against the simulator's truth
    Referee(Rules),
    /// Records the bag and the report
    Observer(Out),
}

#[derive(Debug, clap::Args)]
struct Player {
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    seed: Seed,
}

#[derive(Debug, clap::Args)]
struct Rules {
    /// A built-in game, or a Prolog file
    #[arg(long)]
    rules: PathBuf,
}

#[derive(Debug, clap::Args)]
struct Table {
    /// A built-in table, or a table's file
    #[arg(long, default_value = "so101")]
    table: PathBuf,
}

#[derive(Debug, clap::Args)]
struct Seed {
    /// Decides this node's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Debug, clap::Args)]
struct Out {
    /// The folder for this node's files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Node {
    pub async fn run(self) -> Result<()> {
        let interruption = signals::interruption()?;
        let end = async {
            tokio::select! {
                () = interruption => {}
                () = signals::end_of_input(), if self.lifeline => {}
            }
        };
        let password = std::env::var(PASSWORD_VARIABLE).ok();
        let bus = Bus::connect(&Address {
            endpoint: self.router,
            node: self.role.name().to_owned(),
            password,
        })
        .await?;
        self.role.run(&bus, end).await
    }
}

impl Role {
    fn name(&self) -> &'static str {
        match self {
            Self::Protagonist(_) => "protagonist",
            Self::Antagonist(_) => "antagonist",
            Self::Wannabe { .. } => "wannabe",
            Self::Conductor { .. } => "conductor",
            Self::PendulumCamera(_) => "pendulum_camera",
            Self::Vision(_) => "vision",
            Self::Arm(_) => "arm",
            Self::Table { .. } => "table",
            Self::Referee(_) => "referee",
            Self::Observer(_) => "observer",
        }
    }

    async fn run(&self, bus: &Bus, end: impl Future<Output = ()>) -> Result<()> {
        match self {
            Self::Protagonist(player) => until(end, player.run(bus, Viewer::Protagonist)).await,
            Self::Antagonist(player) => until(end, player.run(bus, Viewer::Antagonist)).await,
            Self::Wannabe { seed, out } => {
                until(end, wannabe::run(bus, Dice { seed: seed.seed }, &out.out)).await
            }
            &Self::Conductor { games, watch_on } => {
                until(end, conductor::run(bus, &NAMES, Training { decisive: games, watch_on }))
                    .await
            }
            Self::PendulumCamera(t) => {
                until(end, pendulum_camera::run(bus, &files::table(&t.table)?.pendulum)).await
            }
            Self::Vision(t) => until(end, vision::run(bus, &files::table(&t.table)?)).await,
            Self::Arm(t) => until(end, arm::run(bus, &files::table(&t.table)?)).await,
            Self::Table { table: t, seed } => {
                until(end, table::run(bus, &files::table(&t.table)?, seed.seed)).await
            }
            Self::Referee(r) => until(end, referee::run(bus, &files::game(&r.rules)?.game)).await,
            Self::Observer(Out { out }) => observer::run(bus, out, end).await,
        }
    }
}

impl Player {
    async fn run(&self, bus: &Bus, who: Viewer) -> Result<()> {
        player::run(bus, who, &files::game(&self.rules.rules)?.game, Dice { seed: self.seed.seed })
            .await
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
