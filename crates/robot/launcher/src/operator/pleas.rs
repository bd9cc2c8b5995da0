//! Asks the person for help, and keeps an unguarded real arm still until they say that they are clear of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use futures::FutureExt;
use futures::future::BoxFuture;
use kibitz_bus::msg::{Help, RequestId, SetBoolRequest};
use kibitz_bus::transport::Endpoint;
use kibitz_bus::{Bus, topics};
use kibitz_motion::Switch;
use kibitz_terminal::signals;

use super::progress::{say, warn};

/// A plea that is repeated this soon after the person's word may be from a look that they still blocked.
const ECHO: Duration = Duration::from_secs(3);
const BY_SERVICE: &str = "The arm stays still until the service /arm/stop is called with false.";

pub struct Pleas<'a> {
    bus: &'a Bus,
    /// Whether a guard watches over the arm, or the arm is a simulated one.
    is_harmless: Arc<AtomicBool>,
    _signs: [Endpoint; 2],
    /// The last that was shown.
    shown: Option<RequestId>,
    /// The Enter that is awaited.
    word: Option<BoxFuture<'static, bool>>,
    released: Option<Instant>,
}

impl<'a> Pleas<'a> {
    pub fn new(bus: &'a Bus) -> Result<Self> {
        let is_harmless = Arc::<AtomicBool>::default();
        let (is_guarded, is_simulated) = (is_harmless.clone(), is_harmless.clone());
        let _signs = [
            bus.watch(topics::clearance(), move |_| is_guarded.store(true, Ordering::Relaxed))?,
            bus.watch(topics::clock(), move |_| is_simulated.store(true, Ordering::Relaxed))?,
        ];
        Ok(Self { bus, is_harmless, _signs, shown: None, word: None, released: None })
    }

    /// A plea comes again every few seconds until it is met, so one that fails here is tried again.
    pub async fn hear(&mut self, plea: &Help) {
        let is_new = self.shown != Some(plea.id);
        let needs_stop = !self.is_harmless.load(Ordering::Relaxed);
        if !is_new && (!needs_stop || self.released.is_some_and(|time| time.elapsed() < ECHO)) {
            return;
        }
        if needs_stop && let Err(error) = self.set_stop(Switch::On).await {
            return warn(&format!("keep clear of the arm, which cannot be stopped: {error}"));
        }
        let mut words = format!("Please help. {}", plea.words.replace(char::is_control, " "));
        if needs_stop {
            words += " Then stand clear, and press Enter.";
            self.word.get_or_insert_with(|| signals::line_of_input().boxed());
        }
        if is_new || self.released.take().is_some() {
            say(&words);
        }
        (self.shown, self.released) = (Some(plea.id), None);
    }

    /// Comes with the person's word. It can be dropped and called again.
    pub async fn word(&mut self) {
        let Some(word) = &mut self.word else { return std::future::pending().await };
        if !word.await {
            say(&format!("There is no terminal to press Enter in. {BY_SERVICE}"));
            self.word = Some(std::future::pending().boxed());
            std::future::pending().await
        }
    }

    /// Lets the arm move again, after that word.
    pub async fn release(&mut self) {
        match self.set_stop(Switch::Off).await {
            Ok(()) => (self.word, self.released) = (None, Some(Instant::now())),
            Err(error) => {
                self.word = Some(signals::line_of_input().boxed());
                warn(&format!("the arm has not heard that; press Enter again: {error}"));
            }
        }
    }

    async fn set_stop(&self, switch: Switch) -> Result<()> {
        self.bus.call(topics::stop(), &SetBoolRequest { data: switch.is_on() }).await?;
        Ok(())
    }
}
