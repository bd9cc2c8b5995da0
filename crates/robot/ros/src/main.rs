//! The `kibitz-ros` binary. It is installed under the name of each node, and runs that node.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{CommandFactory, FromArgMatches, Parser};
use kibitz_bus::Bus;
use kibitz_options::Part;
use kibitz_ros::{Link, as_flags, security, without_ros_arguments};
use kibitz_terminal::runtime;
use kibitz_terminal::signals::interruption;

/// As in `kibitz`: it keeps a picture's memory for the next one.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// One node of kibitz, on ROS 2. Each flag is also a parameter: --ros-args -p watch_on:=true
#[derive(Parser)]
#[command(name = "kibitz-ros", version)]
struct Arguments {
    #[command(flatten)]
    part: Part,
}

fn main() -> ExitCode {
    kibitz_terminal::main(|| runtime()?.block_on(run()))
}

async fn run() -> Result<()> {
    let (end, mut command) = (interruption()?, Arguments::command());
    command.build();
    let mut words = without_ros_arguments(std::env::args_os());
    let program = words.first().and_then(|path| Path::new(path).file_name()).unwrap_or_default();
    if program == security::PROGRAM || words.get(1).is_some_and(|word| word == security::PROGRAM) {
        let skipped = usize::from(program != security::PROGRAM);
        return security::run(&security::Arguments::parse_from(&words[skipped..]));
    }
    if command.find_subcommand(program).is_some() {
        words.splice(..1, ["kibitz-ros".into(), program.to_owned()]);
    }
    let wants_help = words.iter().any(|word| word == "--help" || word == "-h" || word == "help");
    let node = words.iter().skip(1).find_map(|word| command.find_subcommand(word));
    let Some(node) = node.filter(|_| !wants_help) else {
        Arguments::parse_from(words);
        return Ok(());
    };

    let link = Link::new(node.get_name(), "")?;
    let flags = Vec::from_iter(node.get_arguments().cloned());
    words.extend(as_flags(&link, &flags));
    let given = command.try_get_matches_from(words).map_err(|error| {
        let cause = error.to_string();
        let cause =
            Vec::from_iter(cause.split("\n\n").take(1).flat_map(str::split_whitespace).skip(1));
        anyhow!("{} (a flag --a-b is the parameter a_b)", cause.join(" "))
    })?;
    link.show_parameters(&flags, given.subcommand().context("no node is named")?.1);
    let Arguments { part } = Arguments::from_arg_matches(&given)?;
    #[cfg(moveit_msgs)]
    let moveit = match &part.role {
        kibitz_options::Role::Arm(table) => {
            Some((kibitz_ros::moveit::Services::new(&link)?, table))
        }
        _ => None,
    };
    let (name, bus) = (part.name(), Bus::new(part.name(), link));
    // Two launches on one network would otherwise answer each other's turns.
    ensure!(
        !bus.has_namesake().await?,
        "another {name} node is running: end it, or choose another namespace or ROS_DOMAIN_ID"
    );
    let node = kibitz_launcher::node::run_on(&part, &bus, end);
    #[cfg(moveit_msgs)]
    if let Some((services, table)) = moveit {
        let table = kibitz_launcher::tables::read(table)?;
        return tokio::select! {
            result = node => result,
            result = services.serve(&bus, &table) => result,
        };
    }
    node.await
}
