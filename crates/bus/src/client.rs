//! A node's connection to the router.

use std::collections::HashSet;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicI64, AtomicU32, Ordering};
use std::time::Duration;

use serde_json::{Value, json};
use zenoh::liveliness::LivelinessToken;
use zenoh::qos::CongestionControl;
use zenoh::sample::SampleKind;
use zenoh::{Session, Wait};
use zenoh_ext::{AdvancedPublisher, AdvancedPublisherBuilderExt, CacheConfig};

use crate::wire::{self, Role};
use crate::{Channel, Error, Message, Service, ServiceName, Topic, decode, encode};

/// A motion service answers at once, so no call takes this long.
const CALL_TIMEOUT: Duration = Duration::from_secs(10);

/// How a node reaches the router.
#[derive(Debug, Clone)]
pub struct Address {
    /// As in `tcp/127.0.0.1:7447`.
    pub endpoint: String,
    /// The node's name, which is also its role in the policy.
    pub node: String,
    /// That role's password, if the router asks for one.
    pub password: Option<String>,
}

impl Address {
    /// The zenoh configuration, as JSON. A node is a client and finds no peers, because peers
    /// would talk to each other past the router and its policy.
    pub fn zenoh_config(&self) -> String {
        let user = self.password.as_ref().map(|_| &self.node);
        let mut config = isolated("client");
        config["connect"] = json!({"endpoints": [self.endpoint]});
        config["listen"] = json!({"endpoints": []});
        config["transport"]["auth"] = json!({"usrpwd": {"user": user, "password": self.password}});
        config.to_string()
    }
}

/// What the router and its clients have in common.
pub(crate) fn isolated(mode: &str) -> Value {
    json!({
        "mode": mode,
        "scouting": {"multicast": {"enabled": false}, "gossip": {"enabled": false}},
        // A latched topic's history is ordered by these.
        "timestamping": {"enabled": true},
        "transport": {"shared_memory": {"enabled": false}},
    })
}

/// One node on the bus.
#[derive(Debug)]
pub struct Bus {
    pub(crate) session: Session,
    pub(crate) node: String,
    endpoints: AtomicU32,
}

impl Bus {
    /// Connects to the router.
    pub async fn connect(address: &Address) -> Result<Self, Error> {
        let Address { endpoint, node, .. } = address.clone();
        match zenoh::open(zenoh::Config::from_json5(&address.zenoh_config())?).await {
            Ok(session) => Ok(Self { session, node, endpoints: AtomicU32::new(1) }),
            Err(_) => Err(Error::Connect { endpoint, node }),
        }
    }

    /// Starts to publish on `topic`.
    pub fn publisher<M: Message>(&self, topic: Topic<M>) -> Result<Publisher<M>, Error> {
        let channel = topic.0;
        let builder = self.session.declare_publisher(wire::key(&channel));
        let builder = builder.congestion_control(CongestionControl::Block).express(true).advanced();
        let builder = match channel.is_latched {
            true => builder.cache(CacheConfig::default().max_samples(1)).publisher_detection(),
            false => builder,
        };
        Ok(Publisher {
            inner: builder.wait()?,
            sender: rand::random(),
            sent: AtomicI64::new(0),
            _token: self.announce_endpoint(Role::Publisher, &channel)?,
            _message: PhantomData,
        })
    }

    /// Calls a service.
    pub async fn call<S: Service>(
        &self,
        service: ServiceName<S>,
        request: &S::Request,
    ) -> Result<S::Response, Error> {
        let query = self.session.get(wire::key(&service.0)).payload(encode(request)?);
        let replies =
            query.attachment(wire::attachment(1, rand::random())).timeout(CALL_TIMEOUT).await?;
        match replies.recv_async().await.ok().and_then(|reply| reply.into_result().ok()) {
            Some(sample) => decode(&sample.payload().to_bytes()),
            None => Err(Error::NoAnswer(service.0.name)),
        }
    }

    /// Tells the graph that this node is there, for as long as the result is kept. The router has
    /// then heard of all that the node declared before.
    pub fn announce(&self) -> Result<impl Sized + Send + use<>, Error> {
        let token = wire::node_token(&self.session.zid().to_string(), &self.node);
        Ok(self.session.liveliness().declare_token(token).wait()?)
    }

    /// Waits until all these nodes have announced themselves.
    pub async fn wait_for(&self, nodes: &[&str]) -> Result<(), Error> {
        let mut absent: HashSet<&str> = nodes.iter().copied().collect();
        let graph = self.session.liveliness().declare_subscriber(wire::node_token("*", "*"));
        let graph = graph.history(true).await?;
        while !absent.is_empty() {
            let token = graph.recv_async().await?;
            if token.kind() == SampleKind::Put {
                absent.remove(token.key_expr().rsplit('/').next().unwrap_or_default());
            }
        }
        Ok(())
    }

    pub(crate) fn announce_endpoint(
        &self,
        role: Role,
        channel: &Channel,
    ) -> Result<LivelinessToken, Error> {
        let (session, number) =
            (self.session.zid().to_string(), self.endpoints.fetch_add(1, Ordering::Relaxed));
        let token = wire::endpoint_token(&session, &self.node, number, role, channel);
        Ok(self.session.liveliness().declare_token(token).wait()?)
    }
}

/// Sends messages on one topic.
#[derive(Debug)]
pub struct Publisher<M> {
    inner: AdvancedPublisher<'static>,
    sender: [u8; 16],
    sent: AtomicI64,
    _token: LivelinessToken,
    _message: PhantomData<fn(M)>,
}

impl<M: Message> Publisher<M> {
    /// Sends `message`. The router drops it without a word if the policy does not allow it.
    pub fn send(&self, message: &M) -> Result<(), Error> {
        let attachment =
            wire::attachment(self.sent.fetch_add(1, Ordering::Relaxed) + 1, self.sender);
        Ok(self.inner.put(encode(message)?).attachment(attachment).wait()?)
    }
}
