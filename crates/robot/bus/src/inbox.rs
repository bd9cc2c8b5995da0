//! What a node hears, as one queue in the order of arrival.

use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tracing::warn;

use crate::transport::{Endpoint, Responder};
use crate::{Bus, Channel, Error, Message, Publisher, Service, ServiceName, Topic, decode, encode};

/// How long a request waits for its answer before it is sent again. The wait doubles, up to the
/// longest, because on a slow network the answers to repeats would make it slower still.
const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(4);

type Decoding<'a, E> = Box<dyn FnOnce() -> Result<E, Error> + 'a>;

/// Events of type `E`, made from the messages and calls that arrive.
pub struct Inbox<E> {
    sender: UnboundedSender<E>,
    receiver: UnboundedReceiver<E>,
    endpoints: Vec<Endpoint>,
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
        self.listen_raw(bus, &topic.0, move |bytes| decode(bytes).map(&event))
    }

    /// Has `event` make something of each message on `channel`, still encoded. What it refuses,
    /// and what is too long, is dropped with a warning.
    pub fn listen_raw(
        &mut self,
        bus: &Bus,
        channel: &Channel,
        event: impl Fn(&[u8]) -> Result<E, Error> + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let deliver = self.door(channel);
        let listener = move |bytes: &[u8]| deliver(bytes, Box::new(|| event(bytes)));
        self.endpoints.push(bus.transport.subscribe(channel, Box::new(listener))?);
        Ok(())
    }

    /// Makes an event of each call to `service`.
    pub fn serve<S: Service>(
        &mut self,
        bus: &Bus,
        service: ServiceName<S>,
        event: impl Fn(Call<S>) -> E + Send + Sync + 'static,
    ) -> Result<(), Error> {
        let deliver = self.door(&service.0);
        let server = move |bytes: &[u8], responder| {
            deliver(bytes, Box::new(|| Ok(event(Call { request: decode(bytes)?, responder }))));
        };
        self.endpoints.push(bus.transport.serve(&service.0, Box::new(server))?);
        Ok(())
    }

    /// Queues the event that some bytes from `channel` make, if they are sound.
    fn door(&self, channel: &Channel) -> impl Fn(&[u8], Decoding<'_, E>) + Send + Sync + use<E> {
        let (sender, channel) = (self.sender.clone(), channel.clone());
        move |bytes, event| match channel.check_length(bytes).and_then(|()| event()) {
            // Sending fails only while the inbox is being dropped.
            Ok(event) => drop(sender.send(event)),
            Err(error) => warn!("{}: {error}", channel.name),
        }
    }

    /// Forgets the events that have come.
    pub fn clear(&mut self) {
        while self.receiver.try_recv().is_ok() {}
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
        let mut wait = FIRST_WAIT;
        loop {
            publisher.send(request)?;
            let deadline = tokio::time::Instant::now() + wait;
            wait = LONGEST_WAIT.min(wait * 2);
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
    responder: Responder,
}

impl<S: Service> Call<S> {
    /// Responds with what `respond` makes of the request. A caller that has gone is no failure.
    pub fn answer(self, respond: impl FnOnce(&S::Request) -> S::Response) {
        if let Err(error) = encode(&respond(&self.request)).and_then(self.responder) {
            warn!("a response could not be sent: {error}");
        }
    }
}
