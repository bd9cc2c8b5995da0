//! The observer, who records the bag and writes the report.

mod tally;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use kibitz_bus::{Bus, Channel, Inbox, bag, topics};
use tokio::time::{Instant, timeout_at};

pub use self::tally::Report;
use self::tally::Tally;
use crate::output;

/// How long to wait, at the end, for messages that are known to be on their way.
const GRACE: Duration = Duration::from_secs(3);

/// Records into `out` until `end` comes, and then closes its files.
pub async fn run(bus: &Bus, out: &Path, end: impl Future<Output = ()>) -> Result<()> {
    // Each raw frame is in the bag already, as a lossless picture a third of its size.
    let channels = Vec::from_iter(topics::all().into_iter().filter(|c| *c != topics::frame().0));
    let (mut inbox, folder) = (Inbox::default(), out.join(output::BAG));
    for (index, channel) in channels.iter().enumerate() {
        inbox.listen_raw(bus, channel, move |bytes| Some((index, bytes.to_vec())))?;
    }
    let cannot_write = || format!("cannot write {}", folder.display());
    let bag = bag::Writer::create(&folder, &channels).with_context(cannot_write)?;
    let mut observer = Observer { channels, bag, tally: Tally::default() };
    let _there = bus.announce()?;

    let mut end = std::pin::pin!(end);
    loop {
        tokio::select! {
            biased;
            message = inbox.next() => observer.record(message).with_context(cannot_write)?,
            () = &mut end => break,
        }
    }
    let deadline = Instant::now() + GRACE;
    while !observer.tally.is_settled()
        && let Ok(message) = timeout_at(deadline, inbox.next()).await
    {
        observer.record(message).with_context(cannot_write)?;
    }

    observer.bag.finish().with_context(cannot_write)?;
    if let Some(picture) = observer.tally.wannabes_picture() {
        output::write(&out.join(output::PICTURE), picture)?;
    }
    output::write(
        &out.join(output::REPORT),
        serde_json::to_string_pretty(&observer.tally.report())? + "\n",
    )
}

struct Observer {
    channels: Vec<Channel>,
    bag: bag::Writer,
    tally: Tally,
}

impl Observer {
    fn record(&mut self, (index, bytes): (usize, Vec<u8>)) -> Result<()> {
        if let Err(error) = self.tally.count(&self.channels[index], &bytes) {
            eprintln!("warning: {}: {error}", self.channels[index].name);
        }
        Ok(self.bag.write(index, &bytes)?)
    }
}
