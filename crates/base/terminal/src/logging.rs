//! Prints `tracing`'s events on standard error: kibitz's warnings always, and more as `RUST_LOG` asks.

use std::{env, fmt, io};

use tracing::level_filters::LevelFilter;
use tracing::{Event, Level, Subscriber, warn};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::LookupSpan;

/// The start of every one of our crates' names.
const OURS: &str = "kibitz";
/// The start of a line with one of our warnings.
pub const WARNING: &str = "warning: ";
/// The start of a line with any other event.
pub const DETAIL: &str = "log: ";

pub(crate) fn start() {
    let asked = env::var("RUST_LOG").ok().filter(|text| !text.is_empty()).map(|text| text.parse());
    let (asked, fault) = match asked.unwrap_or(Ok(Targets::new())) {
        Ok(asked) => (asked, None),
        Err(fault) => (Targets::new(), Some(fault)),
    };
    // A RUST_LOG that is meant for another program must not hide our warnings.
    let ours = asked.default_level().unwrap_or(LevelFilter::OFF).max(LevelFilter::WARN);
    let filter = match asked.iter().any(|(target, _)| target == OURS) {
        true => asked,
        false => asked.with_target(OURS, ours),
    };
    // With the terminal gone there is no one to tell.
    let lines = tracing_subscriber::fmt::layer().log_internal_errors(false);
    let lines = lines.event_format(Plain).with_writer(io::stderr);
    tracing_subscriber::registry().with(lines).with(filter).init();
    if let Some(fault) = fault {
        warn!("RUST_LOG is passed over: {fault}");
    }
}

struct Plain;

impl<S, N> FormatEvent<S, N> for Plain
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(
        &self,
        context: &FmtContext<S, N>,
        mut line: Writer,
        event: &Event,
    ) -> fmt::Result {
        let (level, target) = (*event.metadata().level(), event.metadata().target());
        match level == Level::WARN && target.starts_with(OURS) {
            true => line.write_str(WARNING)?,
            false => write!(line, "{DETAIL}{level} {target}: ")?,
        }
        context.format_fields(line.by_ref(), event)?;
        writeln!(line)
    }
}
