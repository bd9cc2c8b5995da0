//! The observer, who records the bag, writes the report, and shows the table to rviz and to the page.

mod bag;
mod description;
mod display;
mod markers;
mod recorder;
mod showing;
mod tally;

use std::time::Duration;

use anyhow::Result;
use kibitz_bus::{Bus, Inbox};
use kibitz_run::status::Listener;
use kibitz_table::Table;
use tokio::time::{Instant, timeout_at};

use self::display::Display;
pub use self::recorder::Recording;
use self::recorder::{Heard, Recorder};
pub use self::showing::Programme;
use self::showing::Showing;
pub use self::tally::Report;

/// How long to wait, at the end, for messages that are known to be on their way.
const GRACE: Duration = Duration::from_secs(3);

/// Observes `table` until `end` comes. It closes a run's files then, or when the run is finished.
pub async fn run(
    bus: &Bus,
    table: &Table,
    recording: Recording<'_>,
    programme: Programme,
    end: impl Future<Output = ()>,
) -> Result<()> {
    let (mut recorder, mut inbox) = (Recorder::new(recording)?, Inbox::default());
    for (topic, channel) in recorder.topics().iter().enumerate() {
        inbox.listen_raw(bus, channel, move |bytes| Ok((topic, bytes.to_vec())))?;
    }
    let (mut display, mut showing) = (Display::new(bus, table)?, Showing::new(table, programme));
    let (page, mut end) = (Listener::open(), std::pin::pin!(end));
    let _there = bus.announce()?;

    loop {
        tokio::select! {
            biased;
            client = page.accept() => client.send(showing.snapshot(display.solids())),
            event = display.next() => display.show(event)?,
            (topic, bytes) = inbox.next() => {
                showing.hear(&recorder.topics()[topic], &bytes);
                if showing.take_news() {
                    showing.snapshot(display.solids()).keep();
                }
                recorder.hear((topic, bytes))?;
            }
            () = &mut end => {
                if showing.has_begun() {
                    showing.snapshot(display.solids()).keep();
                }
                return finish(&mut recorder, &mut inbox, &mut showing).await;
            }
        }
        if recorder.is_run_over() {
            finish(&mut recorder, &mut inbox, &mut showing).await?;
            showing.snapshot(display.solids()).keep();
        }
    }
}

async fn finish(
    recorder: &mut Recorder<'_>,
    inbox: &mut Inbox<Heard>,
    showing: &mut Showing,
) -> Result<()> {
    let deadline = Instant::now() + GRACE;
    while !recorder.is_settled()
        && let Ok(message) = timeout_at(deadline, inbox.next()).await
    {
        showing.hear(&recorder.topics()[message.0], &message.1);
        recorder.hear(message)?;
    }
    recorder.finish()
}
