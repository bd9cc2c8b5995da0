//! The bus and the installed nodes on ROS 2.

mod conformance;
mod lab;
mod launch;
mod nodes;
mod rviz;
mod support;
mod system;

use tokio::sync::RwLock;

/// A run fills a small machine, and `/tf` and `/clock` are in no namespace. So a run takes this to write.
static ONE_AT_A_TIME: RwLock<()> = RwLock::const_new(());
