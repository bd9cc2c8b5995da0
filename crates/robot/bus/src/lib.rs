//! Typed topics and services over any [`transport`], the access policy, and bags.
//!
//! The built-in transport is zenoh, with rmw_zenoh's keys, CDR payloads, attachments and graph
//! tokens.
//!
//! ```
//! use kibitz_bus::{Bus, Enforcement, Inbox, Policy, Router, msg, topics};
//!
//! tokio::runtime::Runtime::new()?.block_on(async {
//!     let router = Router::start(&Policy::built_in(), Enforcement::On).await?;
//!     let conductor = Bus::connect(&router.address("conductor")).await?;
//!     let wannabe = Bus::connect(&router.address("wannabe")).await?;
//!     let mut heard = Inbox::of(&wannabe, topics::turn())?;
//!     let turn = msg::Turn { phase: msg::Turn::TRAINING, ..Default::default() };
//!     assert_eq!(heard.ask(&conductor.publisher(topics::turn())?, &turn, Some).await?, turn);
//!     Ok::<(), kibitz_bus::Error>(())
//! })?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod action;
pub mod bag;
mod client;
pub mod credentials;
mod error;
mod inbox;
mod interface;
mod policy;
mod presence;
pub mod topics;
pub mod transport;
mod zenoh_link;

pub use client::{Bus, Publisher};
pub use error::Error;
pub use inbox::{Call, Inbox};
pub use interface::{
    Channel, Delivery, Interface, Message, Service, ServiceName, Topic, decode, encode,
};
pub use policy::{Grants, Policy};
pub use presence::Roster;
pub use zenoh_link::{Address, Credential, Enforcement, Router};

/// The interfaces in `msg/`, and the standard ones that kibitz uses.
#[expect(missing_docs, reason = "each is described in its .msg or .srv file")]
pub mod msg {
    use serde::{Deserialize, Serialize};

    include!(concat!(env!("OUT_DIR"), "/interfaces.rs"));
}

/// Wall time, in nanoseconds since 1970.
pub fn now() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64)
}
