/// What can go wrong on the bus, or in a bag.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each case has its message")]
pub enum Error {
    #[error("no router at {endpoint} accepts {node} with that credential")]
    Connect { endpoint: String, node: String },
    #[error("zenoh: {0}")]
    Transport(#[from] zenoh::Error),
    #[error("ROS: {0}")]
    Ros(String),
    #[error("{0}")]
    Credentials(String),
    #[error("a certificate cannot be made: {0}")]
    Certificate(#[from] rcgen::Error),
    #[error("a message has {bytes} bytes, and the limit is {limit}")]
    TooLong { bytes: usize, limit: usize },
    #[error("a message is not CDR of its topic's type: {0}")]
    Encoding(String),
    #[error("no one answers {0}, or the policy does not allow the call")]
    NoAnswer(String),
    #[error("the policy: {0}")]
    Policy(String),
    #[error("{0}")]
    Bag(String),
    #[error(transparent)]
    Mcap(#[from] mcap::McapError),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}
