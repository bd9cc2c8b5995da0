//! What a node hears, as one queue in the order of arrival.

use std::any::Any;
use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use zenoh::Wait;
use zenoh::query::Query;
use zenoh::sample::Sample;
use zenoh_ext::{AdvancedSubscriberBuilderExt, HistoryConfig};

use crate::wire::{self, Role};
use crate::{Bus, Channel, Error, Message, Publisher, Service, ServiceName, Topic, decode, encode};

/// How long a request waits for its answer before it is sent again.
const RESEND_AFTER: Duration = Duration::from_millis(500);

/// Events of type `E`, made from the messages and calls that arrive.
pub struct Inbox<E> {
    sender: UnboundedSender<E>,
    receiver: UnboundedReceiver<E>,
    /// Subscribers, servers and their tokens, which last as long as they are kept.
    endpoints: Vec<Box<dyn Any + Send + Sync>>,
}

impl<E> Default for Inbox<E> {
    fn default() -> Self {
        let (sender, receiver) = unbounded_channel();
        Self { sender, receiver, endpoints: Vec::new() }
    }
}

impl<M: Message> Inbox<M> {
    /// The messages of one topic.
    pub fn of(bus: &Bus, topic: Topic<M>) -> Result<Self, Error> {
        let mut inbox = Self::default();
        inbox.listen(bus, topic, |message| message)?;
        Ok(inbox)
    }
}

impl<E: Send + 'static> Inbox<E> {
    /// Makes an event of each message on `topic`.
    pub fn listen<M: Message>(
        &mut self,
        bus: &Bus,
        topic: Topic<M>,
        event: impl Fn(M) -> E + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let name = topic.0.name.clone();
        self.listen_raw(bus, &topic.0, move |bytes| {
            decode(bytes)
                .inspect_err(|error| eprintln!("warning: {name}: {error}"))
                .ok()
                .map(&event)
        })
    }

    /// Offers `event` each message on `channel`, still encoded.
    pub fn listen_raw(
        &mut self,
        bus: &Bus,
        channel: &Channel,
        event: impl Fn(&[u8]) -> Option<E> + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let sender = self.sender.clone();
        // Sending fails only while the inbox is being dropped.
        let deliver =
            move |sample: Sample| drop(event(&sample.payload().to_bytes()).map(|e| sender.send(e)));
        let builder = bus.session.declare_subscriber(wire::key(channel));
        self.endpoints.push(match channel.is_latched {
            true => Box::new(
                builder
                    .history(HistoryConfig::default().max_samples(1))
                    .callback(deliver)
                    .wait()?,
            ),
            false => Box::new(builder.callback(deliver).wait()?),
        });
        self.endpoints.push(Box::new(bus.announce_endpoint(Role::Subscriber, channel)?));
        Ok(())
    }

    /// Makes an event of each call to `service`.
    pub fn serve<S: Service>(
        &mut self,
        bus: &Bus,
        service: ServiceName<S>,
        event: impl Fn(Call<S>) -> E + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let (sender, name, key) =
            (self.sender.clone(), service.0.name.clone(), wire::key(&service.0));
        let builder = bus.session.declare_queryable(key.clone()).complete(true);
        let server = builder.callback(move |query| {
            match decode(&query.payload().map(|payload| payload.to_bytes()).unwrap_or_default()) {
                Ok(request) => drop(sender.send(event(Call { request, query, key: key.clone() }))),
                Err(error) => eprintln!("warning: {name}: {error}"),
            }
        });
        self.endpoints.push(Box::new(server.wait()?));
        self.endpoints.push(Box::new(bus.announce_endpoint(Role::Server, &service.0)?));
        Ok(())
    }

    /// The next event. Nothing is lost if this is cancelled.
    pub async fn next(&mut self) -> E {
        self.receiver.recv().await.expect("the inbox holds a sender")
    }

    /// Sends `request` again and again, until `answer` makes something of an event. Other events
    /// are dropped.
    pub async fn ask<M: Message, A>(
        &mut self,
        publisher: &Publisher<M>,
        request: &M,
        mut answer: impl FnMut(E) -> Option<A>,
    ) -> Result<A, Error> {
        loop {
            publisher.send(request)?;
            let deadline = tokio::time::Instant::now() + RESEND_AFTER;
            while let Ok(event) = tokio::time::timeout_at(deadline, self.next()).await {
                if let Some(answer) = answer(event) {
                    return Ok(answer);
                }
            }
        }
    }
}

/// A call that waits for its response.
pub struct Call<S: Service> {
    /// What was asked.
    pub request: S::Request,
    query: Query,
    key: String,
}

impl<S: Service> Call<S> {
    /// Responds with what `respond` makes of the request.
    pub fn answer(self, respond: impl FnOnce(&S::Request) -> S::Response) -> Result<(), Error> {
        // The caller matches the response to its request by the attachment.
        let reply = self.query.reply(self.key, encode(&respond(&self.request))?);
        Ok(reply.attachment(self.query.attachment().cloned()).wait()?)
    }
}
