//! Records each run from its first turn to its last: the bag, the report and the picture.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use image::ImageFormat;
use kibitz_bus::bag::Stored;
use kibitz_bus::msg::{Clock, Turn};
use kibitz_bus::{Channel, Delivery, decode, encode, now, topics};
use kibitz_files::Origin;
use tracing::warn;

use super::bag::Bag;
use super::tally::Tally;
use crate::convert::game::is_sound;
use crate::convert::picture::decompress;
use crate::convert::seconds;
use crate::journal::{Journal, Journals};
use crate::output;

/// Where and how to record.
pub struct Recording<'a> {
    /// The folder for the files.
    pub out: &'a Path,
    /// Whether the bag's times are those of `/clock`, and not wall time.
    pub use_sim_time: bool,
    /// With these, a restarted observer goes on with its bag.
    pub journals: &'a Journals,
}

/// A topic's index, and a message on it.
pub(super) type Heard = (usize, Vec<u8>);

pub(super) struct Recorder<'a> {
    out: &'a Path,
    topics: Vec<Channel>,
    /// The index of the pictures' topic.
    pictures: usize,
    /// The time on `/clock`, if that is the bag's time.
    sim_time: Option<u64>,
    /// Its subject is the run that the bag in `out` is of.
    journal: Journal<()>,
    turn: Option<Turn>,
    open: Option<(Bag, Tally)>,
    /// Between runs, the last message on each topic that tells a state. A bag starts with these.
    states: BTreeMap<usize, Vec<u8>>,
}

impl<'a> Recorder<'a> {
    pub fn new(Recording { out, use_sim_time, journals }: Recording<'a>) -> Result<Self> {
        kibitz_files::create_folder(out)?;
        // Raw frames are large, and what vision makes of them comes from the compressed ones.
        let is_wanted =
            |c: &Channel| !c.name.ends_with("/image_raw") && !c.name.ends_with("/heartbeat");
        let topics = Vec::from_iter(topics::all().into_iter().filter(is_wanted));
        let pictures = topics.iter().take_while(|&channel| *channel != topics::picture().0).count();
        let (sim_time, journal) = (use_sim_time.then_some(0), journals.open("observer")?);
        Ok(Self {
            out,
            topics,
            pictures,
            sim_time,
            journal,
            turn: None,
            open: None,
            states: BTreeMap::new(),
        })
    }

    pub fn topics(&self) -> &[Channel] {
        &self.topics
    }

    pub fn hear(&mut self, (topic, bytes): Heard) -> Result<()> {
        let channel = &self.topics[topic];
        let is_state =
            channel.delivery != Delivery::Reliable && !channel.interface.name.starts_with("kibitz");
        if is_state {
            self.states.insert(topic, bytes.clone());
        }
        if let (Some(time), "/clock") = (&mut self.sim_time, channel.name.as_str()) {
            *time = decode(&bytes).map_or(*time, |Clock { clock }| (seconds(clock) * 1e9) as u64);
        } else if channel.name == "/turn"
            && let Some(turn) = decode(&bytes).ok().filter(is_sound)
            && self.turn.replace(turn.clone()).is_none_or(|last| last.run != turn.run)
        {
            self.begin(turn.run)?;
        }
        self.write(topic, &bytes)
    }

    fn begin(&mut self, run: u32) -> Result<()> {
        self.finish()?;
        let folder = self.out.join(output::BAG);
        if self.journal.subject() != Some(run) && folder.exists() {
            kibitz_files::move_aside(&folder)?;
        }
        self.journal.turn_to(run)?;
        let mut tally = Tally::default();
        let recount = |old: Stored| drop(tally.count(&self.topics[old.topic], old.bytes));
        let bag = Bag::open(folder, &self.topics, recount);
        self.open = Some((bag, tally));
        self.states.clone().iter().try_for_each(|(&topic, bytes)| self.write(topic, bytes))
    }

    fn write(&mut self, topic: usize, bytes: &[u8]) -> Result<()> {
        let Some((bag, tally)) = &mut self.open else { return Ok(()) };
        let time = self.sim_time.unwrap_or_else(now);
        match tally.count(&self.topics[topic], bytes) {
            Err(error) => warn!("{}: {error}", self.topics[topic].name),
            Ok(wannabes_picture) => {
                if topic != self.pictures {
                    bag.write(Stored { topic, time, bytes });
                }
                // A replay reads only these, and the others' would make the bag many times as large.
                if let Some(picture) = wannabes_picture {
                    bag.write(Stored { topic: self.pictures, time, bytes: &encode(picture)? });
                }
            }
        }
        Ok(())
    }

    /// Whether the run is finished, and its files are not.
    pub fn is_run_over(&self) -> bool {
        self.open.is_some() && self.turn.as_ref().is_some_and(|turn| turn.phase == Turn::FINISHED)
    }

    /// Whether nothing more is known to be on its way.
    pub fn is_settled(&self) -> bool {
        self.open.as_ref().is_none_or(|(_, tally)| tally.is_settled())
    }

    /// The report comes last, so whoever sees it has all the files.
    pub fn finish(&mut self) -> Result<()> {
        let Some((mut bag, tally)) = self.open.take() else { return Ok(()) };
        bag.finish();
        let origin = Origin::Derived("observer");
        if let Some(Ok(picture)) = tally.wannabes_picture().map(decompress) {
            let mut png = Cursor::new(Vec::new());
            picture.write_to(&mut png, ImageFormat::Png)?;
            if let Err(error) =
                kibitz_files::write(&self.out.join(output::PICTURE), png.into_inner(), origin)
            {
                warn!("{error:#}");
            }
        }
        let report = serde_json::to_string_pretty(&tally.report())? + "\n";
        kibitz_files::write(&self.out.join(output::REPORT), report, origin)
    }
}
