//! Types of messages and services, and the names under which they travel.

use std::marker::PhantomData;

use byteorder::{BigEndian, LittleEndian};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;

/// The longest picture: above one of 4096×4096 in colour.
pub(crate) const MAX_PICTURE_BYTES: usize = 64 << 20;
/// The longest other message: above a trajectory of 30,000 points.
const MAX_BYTES: usize = 4 << 20;

/// A type as ROS 2 knows it.
#[derive(Debug, PartialEq, Eq)]
pub struct Interface {
    /// As in `sensor_msgs/msg/Image`.
    pub name: &'static str,
    /// Its RIHS01 hash.
    pub hash: &'static str,
    /// A message's `.msg` text, followed by that of every message in it.
    pub definition: &'static str,
}

/// What travels on a topic.
pub trait Message: Serialize + DeserializeOwned + Send + 'static {
    /// Its type.
    const INTERFACE: &'static Interface;
}

/// A request with its response.
pub trait Service: 'static {
    /// What the caller sends.
    type Request: Serialize + DeserializeOwned + Send;
    /// What comes back.
    type Response: Serialize + DeserializeOwned + Send;
    /// Its type.
    const INTERFACE: &'static Interface;
}

/// A topic or a service, whatever its type.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Channel {
    /// As in `/wannabe/view`.
    pub name: String,
    /// What travels on it.
    pub interface: &'static Interface,
    /// Its quality of service.
    pub delivery: Delivery,
}

impl Channel {
    /// Whether ROS has it outside every namespace.
    pub fn is_global(&self) -> bool {
        matches!(self.name.as_str(), "/clock" | "/tf" | "/tf_static")
    }

    pub(crate) fn check_length(&self, message: &[u8]) -> Result<(), Error> {
        let limit =
            if self.interface.name.ends_with("Image") { MAX_PICTURE_BYTES } else { MAX_BYTES };
        if message.len() > limit {
            Err(Error::TooLong { bytes: message.len(), limit })
        } else {
            Ok(())
        }
    }
}

/// The kinds of topic. Every publisher is reliable, and so suits every subscriber.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Delivery {
    /// Every message counts.
    Reliable,
    /// A late subscriber gets the last message.
    Latched,
    /// The newest message counts, and the publisher may be a best-effort driver.
    Sensor,
}

impl Delivery {
    /// How many messages are kept for a slow subscriber, by ROS's conventions.
    pub fn depth(self) -> usize {
        match self {
            Self::Reliable => 10,
            Self::Latched => 1,
            Self::Sensor => 5,
        }
    }
}

/// A topic of `M`.
#[derive(Debug)]
pub struct Topic<M>(pub Channel, PhantomData<fn(M)>);

impl<M: Message> Topic<M> {
    /// The topic with this name, which starts with a slash.
    pub fn new(name: impl Into<String>, delivery: Delivery) -> Self {
        Self(Channel { name: name.into(), interface: M::INTERFACE, delivery }, PhantomData)
    }
}

/// A service of `S`.
#[derive(Debug)]
pub struct ServiceName<S>(pub Channel, PhantomData<fn(S)>);

impl<S: Service> ServiceName<S> {
    pub(crate) fn new(name: &str) -> Self {
        Self(
            Channel { name: name.into(), interface: S::INTERFACE, delivery: Delivery::Reliable },
            PhantomData,
        )
    }
}

/// `message` as little-endian CDR, after the four bytes that say so.
pub fn encode(message: &impl Serialize) -> Result<Vec<u8>, Error> {
    let mut bytes = vec![0, 1, 0, 0];
    cdr_encoding::to_writer::<_, LittleEndian, _>(&mut bytes, message)
        .map_err(|error| Error::Encoding(error.to_string()))?;
    Ok(bytes)
}

/// The message that `bytes` encode.
pub fn decode<M: DeserializeOwned>(bytes: &[u8]) -> Result<M, Error> {
    let decoded = match bytes {
        [0, 0, _, _, body @ ..] => cdr_encoding::from_bytes::<_, BigEndian>(body),
        [0, 1, _, _, body @ ..] => cdr_encoding::from_bytes::<_, LittleEndian>(body),
        _ => return Err(Error::Encoding("its header is wrong".into())),
    };
    decoded.map(|(message, _)| message).map_err(|error| Error::Encoding(error.to_string()))
}
