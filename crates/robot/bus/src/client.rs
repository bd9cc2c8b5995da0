//! A node's end of the bus.

use std::marker::PhantomData;
use std::time::Duration;

use crate::action::{GripperClient, TrajectoryClient};
use crate::transport::{Endpoint, Sink, Transport};
use crate::zenoh_link::Link;
use crate::{Address, Channel, Error, Message, Service, ServiceName, Topic, decode, encode};

/// A motion service answers at once, so no call takes this long.
const CALL_TIMEOUT: Duration = Duration::from_secs(10);

/// One node on the bus.
pub struct Bus {
    pub(crate) transport: Box<dyn Transport>,
    pub(crate) node: String,
}

impl Bus {
    /// The node called `node`, on any transport.
    pub fn new(node: &str, transport: impl Transport + 'static) -> Self {
        Self { transport: Box::new(transport), node: node.to_owned() }
    }

    /// Connects to a zenoh router. If the connection is lost later, it is made again.
    pub async fn connect(address: &Address) -> Result<Self, Error> {
        Ok(Self::new(&address.node, Link::open(address).await?))
    }

    /// Starts to publish on `topic`.
    pub fn publisher<M: Message>(&self, topic: Topic<M>) -> Result<Publisher<M>, Error> {
        Ok(Publisher(self.raw_publisher(&topic.0)?, PhantomData))
    }

    /// Starts to publish on a topic messages that are encoded already.
    pub fn raw_publisher(&self, topic: &Channel) -> Result<Sink, Error> {
        self.transport.publish(topic)
    }

    /// Hands each sound message on `topic` to `note`, for as long as the result is kept. It suits
    /// a sensor of which only the latest reading counts.
    pub fn watch<M: Message>(
        &self,
        topic: Topic<M>,
        note: impl Fn(M) + Send + Sync + 'static,
    ) -> Result<Endpoint, Error> {
        self.transport
            .subscribe(&topic.0, Box::new(move |bytes| decode(bytes).into_iter().for_each(&note)))
    }

    /// A client of the trajectory action called `name`.
    pub fn trajectory_client(&self, name: &str) -> Result<TrajectoryClient, Error> {
        self.transport.trajectory_client(name)
    }

    /// A client of the gripper action called `name`.
    pub fn gripper_client(&self, name: &str) -> Result<GripperClient, Error> {
        self.transport.gripper_client(name)
    }

    /// Calls a service.
    pub async fn call<S: Service>(
        &self,
        service: ServiceName<S>,
        request: &S::Request,
    ) -> Result<S::Response, Error> {
        let response = self.transport.call(&service.0, encode(request)?);
        match tokio::time::timeout(CALL_TIMEOUT, response).await.unwrap_or(Ok(None))? {
            Some(bytes) => decode(&bytes),
            None => Err(Error::NoAnswer(service.0.name)),
        }
    }
}

/// Sends messages on one topic.
pub struct Publisher<M>(Sink, PhantomData<fn(M)>);

impl<M: Message> Publisher<M> {
    /// Sends `message`. The router drops it without a word if the policy does not allow it.
    pub fn send(&self, message: &M) -> Result<(), Error> {
        self.0(encode(message)?)
    }
}
