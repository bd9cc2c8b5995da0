//! Decides, as a launch starts, whether SROS2 can enforce the policy, and makes its keystore if so.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use clap::ArgAction::Set;
use clap::Parser;
use clap::builder::BoolishValueParser;
use kibitz_bus::credentials::{Scope, keystore};
use kibitz_bus::{Bus, Policy, topics};
use kibitz_drivers::{Drive, Robot};

use crate::Link;

/// The name under which the binary does this.
pub const PROGRAM: &str = "keystore";
/// Set by the launch file, since a path may hold any character.
const ROBOT: &str = "KIBITZ_LAUNCH_ROBOT";
const ENABLE: &str = "ROS_SECURITY_ENABLE";
/// The role that is tried. It may give verdicts, but not turns.
const PROBED: &str = "referee";

/// Prints the folder of a new keystore for the launch, or nothing; and says which on standard error
#[derive(Parser)]
#[command(name = PROGRAM)]
pub struct Arguments {
    /// The launch's namespace
    #[arg(long, default_value = "/")]
    namespace: String,
    /// Whether to try at all
    #[arg(long, default_value = "true", action = Set, value_parser = BoolishValueParser::new())]
    secure: bool,
    /// Whether the launch has the simulated table
    #[arg(long, default_value = "true", action = Set, value_parser = BoolishValueParser::new())]
    simulate: bool,
    /// Whether it has kibitz's own antagonist
    #[arg(long, default_value = "true", action = Set, value_parser = BoolishValueParser::new())]
    antagonist: bool,
    /// Succeed if the middleware lets a node do what it may, and nothing else
    #[arg(long, hide = true)]
    probe: bool,
}

/// Runs the program.
pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.probe {
        let bus = Bus::new(PROBED, Link::new(PROBED, &arguments.namespace)?);
        bus.publisher(topics::verdict())?;
        ensure!(bus.publisher(topics::turn()).is_err(), "the policy is not enforced");
    } else if env::var(ENABLE).is_ok_and(|value| value == "true") {
        eprintln!("SROS2 is on, with your own keystore.");
    } else {
        match secure(arguments) {
            Ok(folder) => {
                let script = folder.join("operator.sh");
                eprintln!(
                    "SROS2 enforces kibitz's policy. To use ros2's tools on this launch: source {}",
                    script.display()
                );
                print!("{}", folder.display());
            }
            Err(why) => eprintln!(
                "NOT SECURED, because {why:#}. Any program in this ROS domain can hear the nodes and move the arm."
            ),
        }
    }
    Ok(())
}

fn secure(arguments: &Arguments) -> Result<PathBuf> {
    ensure!(arguments.secure, "of secure:=false");
    ensure!(arguments.antagonist, "your own antagonist would have no keys");
    if !arguments.simulate {
        let file = env::var_os(ROBOT).filter(|file| !file.is_empty());
        let robot = Robot::read(Path::new(&file.context("your own drivers would have no keys")?))?;
        if let Drive::Ros2Control(_) = robot.drive {
            bail!("ros2_control's nodes would have no keys");
        }
    }
    let domain = env::var("ROS_DOMAIN_ID").ok().filter(|id| !id.is_empty());
    let domain = domain.map_or(Ok(0), |id| id.parse()).context("ROS_DOMAIN_ID is no domain")?;
    let private = kibitz_files::private_temp_dir()?;
    let (folder, namespace) = (private.path().join("keystore"), arguments.namespace.clone());
    keystore(&Policy::built_in(), &Scope { domain, namespace: namespace.clone() }, &folder)?;

    let settings = [(ENABLE, "true"), ("ROS_SECURITY_STRATEGY", "Enforce")];
    let mut probe = Command::new(env::current_exe()?);
    probe.args([PROGRAM, "--probe", "--namespace", &format!("/{}", namespace.trim_matches('/'))]);
    probe
        .args(["--ros-args", "-e", &format!("/{PROBED}")])
        .envs(settings)
        .env("ROS_SECURITY_KEYSTORE", &folder);
    let status = probe.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    ensure!(status.success(), "this ROS middleware does not enforce SROS2's permissions");

    let quoted = folder.display().to_string().replace('\'', "'\\''");
    let settings = settings.map(|(name, value)| format!("{name}={value}")).join(" ");
    let script = format!(
        "export {settings} ROS_SECURITY_KEYSTORE='{quoted}' ROS_SECURITY_ENCLAVE_OVERRIDE=/operator\n"
    );
    std::fs::write(folder.join("operator.sh"), script)?;
    drop(private.keep());
    Ok(folder)
}
