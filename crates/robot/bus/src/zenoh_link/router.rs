//! The router that every message passes, and that enforces the policy.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;

use serde_json::{Value, json};
use zenoh::Session;

use super::address::{isolated, mutual_tls};
use super::wire::{GRAPH, any_type};
use crate::{Address, Channel, Credential, Delivery, Error, Grants, Policy};

/// Whether the router holds its clients to the policy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Enforcement {
    /// What the policy does not grant is dropped.
    On,
    /// Everything passes. This is for showing that a test of the policy can fail.
    Off,
}

/// A running router. It stops when it is dropped.
#[derive(Debug)]
pub struct Router {
    _session: Session,
    endpoint: String,
    passwords: BTreeMap<String, String>,
}

impl Router {
    /// Starts one on a free loopback port, with a fresh password for each role.
    pub async fn start(policy: &Policy, enforcement: Enforcement) -> Result<Self, Error> {
        let password = |role: &String| (role.clone(), format!("{:032x}", rand::random::<u128>()));
        let passwords: BTreeMap<_, _> = policy.roles.keys().map(password).collect();
        // zenoh reads passwords only from a file. This one is private, and gone before any node starts.
        let mut dictionary = tempfile::NamedTempFile::new()?;
        for (role, password) in &passwords {
            writeln!(dictionary, "{role}:{password}")?;
        }

        let mut config = isolated("router");
        config["listen"] = json!({"endpoints": ["tcp/127.0.0.1:0"]});
        config["transport"]["auth"] =
            json!({"usrpwd": {"dictionary_file": dictionary.path().to_string_lossy()}});
        config["access_control"] = allow_list(policy, enforcement, "usernames");
        Self::open(&config, passwords).await
    }

    /// Starts one for other hosts, on an endpoint such as `quic/0.0.0.0:7447`. `folder` has its
    /// certificate. A client's role is the name in the client's certificate.
    pub async fn with_tls(policy: &Policy, endpoint: &str, folder: &Path) -> Result<Self, Error> {
        let mut config = isolated("router");
        config["listen"] = json!({"endpoints": [endpoint]});
        config["transport"]["link"]["tls"] = mutual_tls("listen", endpoint, folder)?;
        config["access_control"] = allow_list(policy, Enforcement::On, "cert_common_names");
        Self::open(&config, BTreeMap::new()).await
    }

    async fn open(config: &Value, passwords: BTreeMap<String, String>) -> Result<Self, Error> {
        let session = zenoh::open(zenoh::Config::from_json5(&config.to_string())?).await?;
        let endpoint = session.info().locators().await.first().map(ToString::to_string);
        Ok(Self { _session: session, endpoint: endpoint.unwrap_or_default(), passwords })
    }

    /// How `role` connects, with its password if it has one.
    pub fn address(&self, role: &str) -> Address {
        let password = self.passwords.get(role).cloned();
        let credential = password.map_or(Credential::None, Credential::Password);
        Address { endpoint: self.endpoint.clone(), node: role.to_owned(), credential }
    }
}

/// `identity` is zenoh's word for what names a client's role.
fn allow_list(policy: &Policy, enforcement: Enforcement, identity: &str) -> Value {
    let (mut rules, mut subjects, mut policies) = (Vec::new(), Vec::new(), Vec::new());
    for (role, grants) in &policy.roles {
        let mut ids = Vec::new();
        for (keys, ingress, egress) in permissions(role, grants) {
            for (flow, messages) in [("ingress", ingress), ("egress", egress)] {
                if !keys.is_empty() && !messages.is_empty() {
                    let id = format!("{role}-{}", ids.len());
                    rules.push(json!({
                        "id": id, "permission": "allow", "flows": [flow], "messages": messages, "key_exprs": keys,
                    }));
                    ids.push(id);
                }
            }
        }
        subjects.push(json!({"id": role, identity: [role]}));
        policies.push(json!({"rules": ids, "subjects": [role]}));
    }
    json!({
        "enabled": enforcement == Enforcement::On, "default_permission": "deny",
        "rules": rules, "subjects": subjects, "policies": policies,
    })
}

/// Some keys, the kinds of zenoh message that the role may send on them, and those it may receive.
type Permission = (Vec<String>, &'static [&'static str], &'static [&'static str]);

fn permissions(role: &str, grants: &Grants) -> Vec<Permission> {
    let keys = |channels: &[Channel]| Vec::from_iter(channels.iter().map(any_type));
    // A latched topic's last message is fetched by a query under `@adv`, and comes as a reply.
    let latched = |channels: &[Channel], suffix: &str| {
        Vec::from_iter(
            channels
                .iter()
                .filter(|c| c.delivery == Delivery::Latched)
                .map(|c| any_type(c) + suffix),
        )
    };
    let graph = Vec::from_iter(grants.graph.then(|| format!("{GRAPH}/**")));
    vec![
        (keys(&grants.publish), &["put"], &["declare_subscriber"]),
        (
            latched(&grants.publish, "/@adv/**"),
            &["declare_queryable", "liveliness_token"],
            &["query"],
        ),
        (latched(&grants.publish, ""), &["reply"], &[]),
        (keys(&grants.subscribe), &["declare_subscriber"], &["put"]),
        (latched(&grants.subscribe, "/@adv/**"), &["query"], &["declare_queryable"]),
        (latched(&grants.subscribe, ""), &[], &["reply"]),
        (keys(&grants.serve), &["declare_queryable", "reply"], &["query"]),
        (keys(&grants.call), &["query"], &["declare_queryable", "reply"]),
        // A node may announce itself under its own name only.
        (vec![format!("{GRAPH}/*/*/*/*/*/*/{role}/**")], &["liveliness_token"], &[]),
        (graph, &["declare_liveliness_subscriber", "liveliness_query"], &["liveliness_token"]),
    ]
}
