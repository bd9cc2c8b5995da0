//! Typed topics and services on zenoh, the access policy, and bags.
//!
//! The wire format is rmw_zenoh's: its keys, CDR payloads, attachments and graph tokens.

pub mod bag;
mod client;
mod error;
mod inbox;
mod interface;
mod policy;
mod router;
pub mod topics;
mod wire;

pub use client::{Address, Bus, Publisher};
pub use error::Error;
pub use inbox::{Call, Inbox};
pub use interface::{Channel, Interface, Message, Service, ServiceName, Topic, decode, encode};
pub use policy::{Grants, Policy};
pub use router::{Enforcement, Router};

/// The interfaces in `msg/`, and the standard ones that kibitz uses.
#[expect(missing_docs, reason = "each is described in its .msg or .srv file")]
pub mod msg {
    use serde::{Deserialize, Serialize};

    include!(concat!(env!("OUT_DIR"), "/interfaces.rs"));
}
