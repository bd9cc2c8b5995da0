//! How a node reaches the router, and proves who it is.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::Error;
use crate::credentials::{AUTHORITY, CERTIFICATE, KEY};

/// The longest message that zenoh puts together: a little over the largest picture.
const MAX_MESSAGE_BYTES: usize = 65 << 20;
/// A link queues this many batches of 64 KiB each way, so that a whole frame passes with no wait.
const BATCHES: usize = 16;
/// How many microseconds a message waits for a full link before it is dropped, and how many more if
/// it is a large one. While the router waits it serves no one, so the sum is well below
/// [`Roster::LOST`](crate::Roster::LOST).
const CONGESTION_WAITS: [u32; 2] = [1_000_000, 2_000_000];

/// What shows the router that a node has its role.
#[derive(Debug, Clone)]
pub enum Credential {
    /// Nothing, for a router that asks for nothing.
    None,
    /// The role's password.
    Password(String),
    /// The role's folder from [`credentials::for_hosts`](crate::credentials::for_hosts).
    Certificate(PathBuf),
}

/// How a node reaches the router.
#[derive(Debug, Clone)]
pub struct Address {
    /// As in `tcp/127.0.0.1:7447`, or `quic/lab.local:7447` with a certificate.
    pub endpoint: String,
    /// The node's name, which is also its role in the policy.
    pub node: String,
    /// That role's credential.
    pub credential: Credential,
}

impl Address {
    /// The zenoh configuration, as JSON. A node is a client and finds no peers, because peers
    /// would talk to each other past the router and its policy.
    pub fn zenoh_config(&self) -> Result<String, Error> {
        let mut config = isolated("client");
        let retry = json!({"period_init_ms": 200, "period_max_ms": 1000});
        config["connect"] = json!({"endpoints": [self.endpoint], "retry": retry});
        config["listen"] = json!({"endpoints": []});
        match &self.credential {
            Credential::None => {}
            Credential::Password(password) => {
                config["transport"]["auth"] =
                    json!({"usrpwd": {"user": self.node, "password": password}});
            }
            Credential::Certificate(folder) => {
                config["transport"]["link"]["tls"] = mutual_tls("connect", &self.endpoint, folder)?;
            }
        }
        Ok(config.to_string())
    }
}

/// What the router and its clients have in common.
pub(super) fn isolated(mode: &str) -> Value {
    let [wait, more] = CONGESTION_WAITS;
    let drop = json!({"wait_before_drop": wait, "max_wait_before_drop_fragments": more});
    json!({
        "mode": mode,
        "scouting": {"multicast": {"enabled": false}, "gossip": {"enabled": false}},
        // A latched topic's history is ordered by these.
        "timestamping": {"enabled": true},
        "transport": {
            "shared_memory": {"enabled": false},
            "link": {
                "rx": {"max_message_size": MAX_MESSAGE_BYTES, "buffer_size": BATCHES << 16},
                "tx": {"queue": {"size": {"data": BATCHES}, "congestion_control": {"drop": drop}}},
            },
        },
    })
}

/// The settings for one `side`, `connect` or `listen`, with the files in `folder`.
///
/// TLS goes over QUIC, because zenoh's link for TLS over TCP reads and writes one unlocked state
/// from two threads, and crashes under load: <https://github.com/eclipse-zenoh/zenoh/issues/2557>.
pub(super) fn mutual_tls(side: &str, endpoint: &str, folder: &Path) -> Result<Value, Error> {
    if !endpoint.starts_with("quic/") {
        let cause = format!("{endpoint}: with credentials, an endpoint is quic/HOST:PORT");
        return Err(Error::Credentials(cause));
    }
    let file = |name| {
        let path = folder.join(name);
        let cause = |error| Error::Credentials(format!("{}: {error}", path.display()));
        std::fs::File::open(&path).map(|_| path.to_string_lossy().into_owned()).map_err(cause)
    };
    Ok(json!({
        "enable_mtls": true,
        "root_ca_certificate": file(AUTHORITY)?,
        format!("{side}_certificate"): file(CERTIFICATE)?,
        format!("{side}_private_key"): file(KEY)?,
    }))
}
