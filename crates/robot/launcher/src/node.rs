//! One node: on zenoh here, and on any bus through [`run_on`].

use std::time::Duration;

use anyhow::Result;
use kibitz_bus::{Address, Bus, Credential, Delivery, Error};
use kibitz_dice::Seed;
use kibitz_nodes::conductor::{self, Training};
use kibitz_nodes::observer::{self, Programme, Recording};
use kibitz_nodes::{
    Journals, arm, drivers, guard, pendulum_camera, player, referee, replay, table, vision, wannabe,
};
use kibitz_options::{Link, Node, NodeSeed, Out, Part, Player, Role, Without};
use kibitz_run::NODES;
use kibitz_table::Viewer;
use kibitz_terminal::signals::{self, Input};
use tracing::warn;

use crate::{calibrate, hardware, provenance, tables};

/// The environment variable with the node's password. A flag would show it to every user.
pub const PASSWORD_VARIABLE: &str = "KIBITZ_PASSWORD";
/// How long to wait before trying the router again.
const RETRY: Duration = Duration::from_millis(500);

pub(crate) fn address(link: &Link, node: &str) -> Address {
    let credential = match (&link.credentials, std::env::var(PASSWORD_VARIABLE)) {
        (Some(folder), _) => Credential::Certificate(folder.join(node)),
        (None, Ok(password)) => Credential::Password(password),
        (None, Err(_)) => Credential::None,
    };
    Address { endpoint: link.router.clone(), node: node.to_owned(), credential }
}

/// Hosts start in any order, so this waits for the router.
pub(crate) async fn connect(link: &Link, node: &str) -> Result<Bus> {
    let mut has_warned = false;
    loop {
        match Bus::connect(&address(link, node)).await {
            Err(error @ Error::Connect { .. }) if !has_warned => {
                warn!("{error}; still trying");
                has_warned = true;
            }
            Err(Error::Connect { .. }) => tokio::time::sleep(RETRY).await,
            other => return Ok(other?),
        }
    }
}

pub(crate) async fn run(options: Node) -> Result<()> {
    let input = if options.lifeline { Input::Lifeline } else { Input::Person };
    let mut end = std::pin::pin!(signals::end(input)?);
    let bus = tokio::select! {
        bus = connect(&options.link, options.part.name()) => bus?,
        () = &mut end => return Ok(()),
    };
    run_on(&options.part, &bus, end).await
}

/// Runs the node on `bus` until `end` comes.
pub async fn run_on(part: &Part, bus: &Bus, end: impl Future<Output = ()>) -> Result<()> {
    let journals = &Journals(part.journal.clone());
    let own = |seed: &NodeSeed| Seed(seed.seed).for_part(part.name());
    let play = async |who, Player { rules, seed }: &Player| {
        player::run(bus, who, &kibitz_games::open(&rules.rules)?.game, own(seed), journals).await
    };
    match &part.role {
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
            until(end, pendulum_camera::run(bus, &tables::read(table)?, frames)).await
        }
        Role::Vision(table) => until(end, vision::run(bus, &tables::read(table)?, journals)).await,
        Role::Arm(table) => until(end, arm::run(bus, &tables::read(table)?, journals)).await,
        Role::Guard(table) => until(end, guard::run(bus, &tables::read(table)?)).await,
        Role::Table { table, hardware, seed, pace } => {
            let config = tables::read(table)?;
            if hardware.robot.is_some() {
                // A node has no one to ask.
                provenance::check_table(table, Input::Lifeline)?;
            }
            let (table, pace) = (config, Some(pace.pace).filter(|&pace| pace > 0.0));
            match hardware::robot(hardware)? {
                Some(robot) => drivers::run(bus, &table, &robot, end).await,
                None => {
                    let world = hardware::world(hardware, &table, seed.seed)?;
                    until(end, table::run(bus, &table, world, pace, journals)).await
                }
            }
        }
        Role::Calibrate { table, out } => {
            let work = async {
                let calibration = calibrate::on_bus([bus; 2], &tables::read(table)?).await?;
                calibrate::keep(&calibration, &out.out)
            };
            until(end, work).await
        }
        Role::Referee(r) => {
            until(end, referee::run(bus, &kibitz_games::open(&r.rules)?.game)).await
        }
        &Role::Observer { ref table, out: Out { ref out }, use_sim_time, ref rules, games } => {
            signals::survive_file_size_limit()?;
            let recording = Recording { out, use_sim_time, journals };
            let game = rules.as_deref().map(kibitz_games::open).transpose()?;
            let name = rules.as_deref().and_then(|path| path.file_stem());
            let programme = Programme {
                name: name.map(|name| name.to_string_lossy().into_owned()),
                setting: game.map(|named| named.game.setting().clone()),
                games,
            };
            observer::run(bus, &tables::read(table)?, recording, programme, end).await
        }
        Role::Operator(operator) => until(end, crate::operator::run(operator, bus)).await,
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
