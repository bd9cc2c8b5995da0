//! Which nodes are there. Heartbeats show a hang or a broken network as well as a death, and are
//! the same on every transport.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, timeout};

use crate::msg::Heartbeat;
use crate::transport::Endpoint;
use crate::{Bus, Error, Inbox, topics};

const BEAT: Duration = Duration::from_millis(200);
/// A node counts as present for this long after a beat.
const PRESENT: Duration = Duration::from_secs(1);
/// How much longer than a silence a node may take to be heard for the first time.
const STARTING: Duration = Duration::from_secs(15);

impl Bus {
    /// Says that this node is there, for as long as the result is kept. Whoever hears that can
    /// rely on the endpoints that the node made before.
    pub fn announce(&self) -> Result<impl Sized + Send + use<>, Error> {
        let beats = self.publisher(topics::heartbeat(&self.node))?;
        let (mut task, delay) = (JoinSet::new(), self.transport.discovery_time());
        task.spawn(async move {
            sleep(delay).await;
            loop {
                // A beat that cannot be sent is a silence, which the others deal with.
                let _ = beats.send(&Heartbeat::default());
                sleep(BEAT).await;
            }
        });
        Ok(task)
    }

    /// Listens a while, before this node announces itself, for another of its name.
    pub async fn has_namesake(&self) -> Result<bool, Error> {
        let mut beats = Inbox::of(self, topics::heartbeat(&self.node))?;
        Ok(timeout(self.transport.discovery_time() + 2 * BEAT, beats.next()).await.is_ok())
    }

    /// Waits until all these nodes are there.
    pub async fn wait_for(&self, nodes: &[&str]) -> Result<(), Error> {
        Roster::new(self)?.wait_for(nodes).await;
        Ok(())
    }
}

/// When each node was last heard.
pub struct Roster {
    heard: Arc<watch::Sender<BTreeMap<&'static str, Instant>>>,
    start: Instant,
    _subscribers: Vec<Endpoint>,
}

impl Roster {
    /// A node that has been silent for this long is lost, and not just restarting.
    pub const LOST: Duration = Duration::from_secs(5);

    /// Starts to listen.
    pub fn new(bus: &Bus) -> Result<Self, Error> {
        let heard = Arc::new(watch::Sender::new(BTreeMap::new()));
        let listen = |node| {
            let heard = heard.clone();
            let note = move |_: &[u8]| heard.send_modify(|h| _ = h.insert(node, Instant::now()));
            bus.transport.subscribe(&topics::heartbeat(node).0, Box::new(note))
        };
        let subscribers = kibitz_run::NODES.into_iter().map(listen).collect::<Result<_, _>>()?;
        Ok(Self { heard, start: Instant::now() + STARTING, _subscribers: subscribers })
    }

    /// Waits until all these nodes are there.
    pub async fn wait_for(&self, nodes: &[&str]) {
        let all_there = |heard: &BTreeMap<&str, Instant>| {
            nodes.iter().all(|node| heard.get(node).is_some_and(|last| last.elapsed() < PRESENT))
        };
        drop(self.heard.subscribe().wait_for(all_there).await);
    }

    /// The nodes that have been silent for `time`: of those ever heard, and of the `expected`.
    pub fn silent(&self, expected: &[&str], time: Duration) -> Vec<&'static str> {
        let heard = self.heard.borrow();
        let is_silent = |node: &&str| {
            let last = heard.get(node).or(expected.contains(node).then_some(&self.start));
            last.is_some_and(|last| last.elapsed() >= time)
        };
        kibitz_run::NODES.into_iter().filter(is_silent).collect()
    }

    /// Waits until other nodes than `known` are [silent](Self::silent), and gives them all.
    pub async fn change(
        &self,
        known: &[&str],
        expected: &[&str],
        time: Duration,
    ) -> Vec<&'static str> {
        while self.silent(expected, time) == known {
            sleep(BEAT).await;
        }
        self.silent(expected, time)
    }
}
