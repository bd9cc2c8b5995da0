//! The `kibitz` command, and the launcher that starts a router and the nodes.

pub mod commands;
mod files;
pub mod launch;
mod signals;
