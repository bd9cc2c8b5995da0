//! rosbag2 folders with MCAP storage.

mod metadata;
mod read;
mod write;

pub use read::{Ending, read};
pub use write::Writer;
