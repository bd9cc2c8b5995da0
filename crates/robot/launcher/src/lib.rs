//! The robot's commands, whose flags are in [`kibitz_options`]. They start the nodes and keep them
//! running, and calibrate and check a robot.
//!
//! ```
//! use kibitz_launcher::{Choice, choose_table};
//!
//! let hexapawn = kibitz_games::open("hexapawn".as_ref())?.game;
//! assert_eq!(choose_table(&hexapawn, None)?, Choice::Named("so101".into()));
//! # anyhow::Ok(())
//! ```

mod calibrate;
mod company;
pub mod demo;
mod doctor;
mod fit;
mod hardware;
mod hosts;
mod job;
mod launch;
pub mod node;
mod operator;
mod provenance;
mod setup;
pub mod tables;

use anyhow::Result;
use kibitz_options::RobotCommand;
use kibitz_terminal::runtime;

pub use self::company::with_company;
pub use self::fit::{Choice, check_fit, choose_table};
pub use self::launch::{Launch, Plan};

/// Carries out `command`.
pub fn run(command: RobotCommand) -> Result<()> {
    match command {
        RobotCommand::Calibrate(options) => runtime()?.block_on(calibrate::run(options)),
        RobotCommand::Table(options) => fit::make_table(&options),
        RobotCommand::Setup(options) => setup::run(&options),
        RobotCommand::Doctor(options) => doctor::run(options),
        RobotCommand::Credentials(options) => hosts::credentials(options),
        RobotCommand::Router(options) => runtime()?.block_on(hosts::router(options)),
        RobotCommand::Host(options) => runtime()?.block_on(hosts::host(options)),
        RobotCommand::Node(options) => runtime()?.block_on(node::run(options)),
    }
}
