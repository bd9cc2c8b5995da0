//! rosbag2 folders. They are written with MCAP storage, and read with MCAP or SQLite.

mod metadata;
mod read;
mod write;

pub use read::{Ending, Stored, read, topics};
pub use write::Writer;
