//! The bus on zenoh: a node's link to the router, and the router.

mod address;
mod router;
mod wire;

use std::sync::atomic::{AtomicI64, AtomicU32, Ordering};
use std::time::Duration;

use zenoh::liveliness::LivelinessToken;
use zenoh::qos::CongestionControl;
use zenoh::sample::Sample;
use zenoh::{Session, Wait};
use zenoh_ext::{
    AdvancedPublisherBuilderExt, AdvancedSubscriberBuilderExt, CacheConfig, HistoryConfig,
};

pub use self::address::{Address, Credential};
pub use self::router::{Enforcement, Router};
use self::wire::Role;
use crate::transport::{Endpoint, Listener, Response, Server, Sink, Transport};
use crate::{Channel, Delivery, Error};

pub(crate) struct Link {
    session: Session,
    node: String,
    endpoints: AtomicU32,
    _token: LivelinessToken,
}

impl Link {
    pub async fn open(address: &Address) -> Result<Self, Error> {
        let Address { endpoint, node, .. } = address.clone();
        let config = zenoh::Config::from_json5(&address.zenoh_config()?)?;
        let Ok(session) = zenoh::open(config).await else {
            return Err(Error::Connect { endpoint, node });
        };
        let token = wire::node_token(&session.zid().to_string(), &node);
        let token = session.liveliness().declare_token(token).await?;
        Ok(Self { session, node, endpoints: AtomicU32::new(1), _token: token })
    }

    /// Shows an endpoint in the ROS graph.
    fn token(&self, role: Role, channel: &Channel) -> Result<LivelinessToken, Error> {
        let (session, number) =
            (self.session.zid().to_string(), self.endpoints.fetch_add(1, Ordering::Relaxed));
        let token = wire::endpoint_token(&session, &self.node, number, role, channel);
        Ok(self.session.liveliness().declare_token(token).wait()?)
    }
}

impl Transport for Link {
    fn publish(&self, topic: &Channel) -> Result<Sink, Error> {
        let builder = self.session.declare_publisher(wire::key(topic));
        // A link that stays full has a lost node at its end, and requests are repeated.
        let builder = builder.congestion_control(CongestionControl::Drop).express(true).advanced();
        let builder = match topic.delivery {
            Delivery::Latched => {
                builder.cache(CacheConfig::default().max_samples(1)).publisher_detection()
            }
            _ => builder,
        };
        let endpoint = (builder.wait()?, self.token(Role::Publisher, topic)?);
        let (sent, sender) = (AtomicI64::new(1), rand::random());
        Ok(Box::new(move |message| {
            let (publisher, _token) = &endpoint;
            let attachment = wire::attachment(sent.fetch_add(1, Ordering::Relaxed), sender);
            Ok(publisher.put(message).attachment(attachment).wait()?)
        }))
    }

    fn subscribe(&self, topic: &Channel, listener: Listener) -> Result<Endpoint, Error> {
        let deliver = move |sample: Sample| listener(&sample.payload().to_bytes());
        let builder = self.session.declare_subscriber(wire::key(topic));
        let subscriber: Endpoint = match topic.delivery {
            Delivery::Latched => {
                let last = HistoryConfig::default().max_samples(1);
                Box::new(builder.history(last).callback(deliver).wait()?)
            }
            _ => Box::new(builder.callback(deliver).wait()?),
        };
        Ok(Box::new((subscriber, self.token(Role::Subscriber, topic)?)))
    }

    fn serve(&self, service: &Channel, server: Server) -> Result<Endpoint, Error> {
        let key = wire::key(service);
        let builder = self.session.declare_queryable(key.clone()).complete(true);
        let queryable = builder.callback(move |query| {
            let (request, key) = (query.payload().cloned().unwrap_or_default(), key.clone());
            // The caller matches the response to its request by the attachment.
            let respond = move |response: Vec<u8>| {
                Ok(query.reply(key, response).attachment(query.attachment().cloned()).wait()?)
            };
            server(&request.to_bytes(), Box::new(respond));
        });
        Ok(Box::new((queryable.wait()?, self.token(Role::Server, service)?)))
    }

    fn call<'a>(&'a self, service: &'a Channel, request: Vec<u8>) -> Response<'a> {
        Box::pin(async move {
            let query = self.session.get(wire::key(service)).payload(request);
            let replies = query.attachment(wire::attachment(1, rand::random())).await?;
            let sample = replies.recv_async().await.ok().and_then(|reply| reply.into_result().ok());
            Ok(sample.map(|sample| sample.payload().to_bytes().into_owned()))
        })
    }

    /// The router gets one node's declarations and messages in order.
    fn discovery_time(&self) -> Duration {
        Duration::ZERO
    }
}
