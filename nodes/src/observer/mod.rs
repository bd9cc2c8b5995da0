//! The observer, who records the bag, writes the report, and draws the table for rviz.

mod description;
mod display;
mod markers;
mod recorder;
mod tally;

use std::time::Duration;

use anyhow::Result;
use kibitz_bus::{Bus, Inbox};
use kibitz_table::Table;
use tokio::time::{Instant, timeout_at};

use self::display::Display;
use self::recorder::Recorder;
pub use self::recorder::Recording;
pub use self::tally::Report;

/// How long to wait, at the end, for messages that are known to be on their way.
const GRACE: Duration = Duration::from_secs(3);

/// Observes `table` until `end` comes. It closes a run's files then, or when the run is finished.
pub async fn run(
    bus: &Bus,
    table: &Table,
    recording: Recording<'_>,
    end: impl Future<Output = ()>,
) -> Result<()> {
    let (mut recorder, mut inbox) = (Recorder::new(recording)?, Inbox::default());
    for (topic, channel) in recorder.topics().iter().enumerate() {
        inbox.listen_raw(bus, channel, move |bytes| Ok((topic, bytes.to_vec())))?;
    }
    let display = Display::new(bus, table)?;
    let _there = bus.announce()?;

    let record = async {
        let mut end = std::pin::pin!(end);
        loop {
            let is_end = tokio::select! {
                biased;
                message = inbox.next() => recorder.hear(message).map(|()| false)?,
                () = &mut end => true,
            };
            if is_end || recorder.is_run_over() {
                let deadline = Instant::now() + GRACE;
                while !recorder.is_settled()
                    && let Ok(message) = timeout_at(deadline, inbox.next()).await
                {
                    recorder.hear(message)?;
                }
                recorder.finish()?;
            }
            if is_end {
                return Ok(());
            }
        }
    };
    tokio::select! {
        result = record => result,
        result = display.run() => result,
    }
}
