//! What a [`Bus`](crate::Bus) needs of zenoh or of ROS: to carry CDR bytes under a name.

use std::any::Any;
use std::pin::Pin;
use std::time::Duration;

use crate::action::{GripperClient, TrajectoryClient, unavailable};
use crate::{Channel, Error};

/// A subscriber or a server, which lasts as long as it is kept.
pub type Endpoint = Box<dyn Any + Send + Sync>;
/// Sends messages on one topic.
pub type Sink = Box<dyn Fn(Vec<u8>) -> Result<(), Error> + Send + Sync>;
/// Takes each message of one topic. It must not block.
pub type Listener = Box<dyn Fn(&[u8]) + Send + Sync>;
/// Sends the response to one request.
pub type Responder = Box<dyn FnOnce(Vec<u8>) -> Result<(), Error> + Send>;
/// Takes each request to one service. It must not block.
pub type Server = Box<dyn Fn(&[u8], Responder) + Send + Sync>;
/// The response to a call, or `None` if it is clear that none will come.
pub type Response<'a> = Pin<Box<dyn Future<Output = Result<Option<Vec<u8>>, Error>> + Send + 'a>>;

/// One node's way to the others.
pub trait Transport: Send + Sync {
    /// Starts to publish on a topic.
    fn publish(&self, topic: &Channel) -> Result<Sink, Error>;

    /// Starts to hear a topic.
    fn subscribe(&self, topic: &Channel, listener: Listener) -> Result<Endpoint, Error>;

    /// Starts to answer a service.
    fn serve(&self, service: &Channel, server: Server) -> Result<Endpoint, Error>;

    /// Calls a service.
    fn call<'a>(&'a self, service: &'a Channel, request: Vec<u8>) -> Response<'a>;

    /// A client of the trajectory action called `name`, as ROS resolves that.
    fn trajectory_client(&self, name: &str) -> Result<TrajectoryClient, Error> {
        Err(unavailable(name))
    }

    /// The same for a gripper's action.
    fn gripper_client(&self, name: &str) -> Result<GripperClient, Error> {
        Err(unavailable(name))
    }

    /// How long after an endpoint is made the other nodes can be taken to know of it.
    fn discovery_time(&self) -> Duration;
}
