//! The robot's commands, whose flags are in [`kibitz_options`]. They start the nodes and keep them
//! running, and calibrate and check a robot.
//!
//! ```
//! use kibitz_launcher::tables;
//!
//! let hexapawn = kibitz_games::open("hexapawn".as_ref())?.game;
//! assert_eq!(tables::named(&kibitz_launcher::choose_table(&hexapawn, None)?)?.size(), hexapawn.size());
//! # anyhow::Ok(())
//! ```

mod calibrate;
mod company;
pub mod demo;
mod doctor;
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
pub use self::launch::{Launch, Plan};
pub use self::operator::fit::choose_table;

/// Carries out `command`.
pub fn run(command: RobotCommand) -> Result<()> {
    match command {
        RobotCommand::Calibrate(options) => runtime()?.block_on(calibrate::run(options)),
        RobotCommand::Setup(options) => setup::run(&options),
        RobotCommand::Doctor(options) => doctor::run(options),
        RobotCommand::Credentials(options) => hosts::credentials(options),
        RobotCommand::Router(options) => runtime()?.block_on(hosts::router(options)),
        RobotCommand::Host(options) => runtime()?.block_on(hosts::host(options)),
        RobotCommand::Node(options) => runtime()?.block_on(node::run(options)),
    }
}
