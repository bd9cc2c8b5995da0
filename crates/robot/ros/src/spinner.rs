//! The thread that owns the r2r node, and passes on what it hears.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::Duration;

use futures::future::BoxFuture;
use futures::{FutureExt, Stream, StreamExt};
use kibitz_bus::Error;
use kibitz_bus::transport::Endpoint;

use crate::failure;

/// The longest wait for a message, and so the longest that a job waits.
const SPIN: Duration = Duration::from_millis(50);
/// Endpoints are made in bursts, so after a job the next one is worth waiting for.
const BURST: Duration = Duration::from_millis(2);

type Job = Box<dyn FnOnce(&mut Owned) + Send>;

/// What the thread has.
pub(crate) struct Owned {
    pub node: r2r::Node,
    /// Each runs while its endpoint is kept.
    tasks: Vec<(Weak<()>, BoxFuture<'static, ()>)>,
}

impl Owned {
    /// Polls `task` after every spin. r2r drops the newest message when ten are waiting, and
    /// this way there is never more than one.
    pub fn run(&mut self, task: impl Future<Output = ()> + Send + 'static) -> Endpoint {
        let endpoint = Arc::new(());
        self.tasks.push((Arc::downgrade(&endpoint), task.boxed()));
        Box::new(endpoint)
    }

    /// Gives each item of `stream` to `take`.
    pub fn drain<T: 'static>(
        &mut self,
        stream: impl Stream<Item = T> + Send + 'static,
        take: impl Fn(T) + Send + 'static,
    ) -> Endpoint {
        self.run(stream.map(take).collect())
    }
}

pub(crate) struct Spinner(Option<(mpsc::Sender<Job>, JoinHandle<()>)>);

impl Spinner {
    pub fn new(node: r2r::Node) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        let spin = move || {
            let (mut owned, mut wait) = (Owned { node, tasks: Vec::new() }, SPIN);
            loop {
                match queue.recv_timeout(std::mem::take(&mut wait)) {
                    Ok(job) => {
                        job(&mut owned);
                        wait = BURST;
                    }
                    Err(RecvTimeoutError::Timeout) => {
                        owned.node.spin_once(SPIN);
                        owned.tasks.retain_mut(|(endpoint, task)| {
                            endpoint.strong_count() > 0 && task.now_or_never().is_none()
                        });
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        };
        Self(Some((jobs, std::thread::spawn(spin))))
    }

    /// Does `job` in the thread, and waits for it.
    pub fn with<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Owned) -> r2r::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        let (done, result) = mpsc::channel();
        if let Some((jobs, _)) = &self.0 {
            drop(jobs.send(Box::new(move |owned| drop(done.send(job(owned))))));
        }
        result.recv().map_err(|_| failure("the node has stopped"))?.map_err(failure)
    }
}

/// The node leaves the graph before the process ends.
impl Drop for Spinner {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.0.take() {
            drop(jobs);
            drop(thread.join());
        }
    }
}
