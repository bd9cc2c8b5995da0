//! A run's bag, which ends early rather than end the run.

use std::path::PathBuf;

use anyhow::{Error, anyhow};
use kibitz_bus::Channel;
use kibitz_bus::bag::{Stored, Writer};
use tracing::warn;

/// The bag leaves this much of the disk to the run's journals, games and rules.
const RESERVE_MIB: u64 = 16;
/// The disk is asked for its room each time that so many bytes have been written.
const CHECK_BYTES: usize = 256 << 10;

pub(super) struct Bag {
    folder: PathBuf,
    writer: Option<Writer>,
    unchecked_bytes: usize,
}

impl Bag {
    /// It goes on with the one in `folder`, whose messages are given to `visit`.
    pub fn open(folder: PathBuf, topics: &[Channel], visit: impl FnMut(Stored)) -> Self {
        let mut bag = Self { folder, writer: None, unchecked_bytes: CHECK_BYTES };
        match Writer::open(&bag.folder, topics, visit) {
            Ok(writer) => bag.writer = Some(writer),
            Err(error) => bag.give_up(error.into()),
        }
        bag
    }

    pub fn write(&mut self, message: Stored) {
        let Some(writer) = &mut self.writer else { return };
        if let Err(error) = writer.write(message) {
            return self.give_up(error.into());
        }
        self.unchecked_bytes += message.bytes.len();
        if self.unchecked_bytes >= CHECK_BYTES {
            self.unchecked_bytes = 0;
            if kibitz_files::free_bytes(&self.folder).is_some_and(|free| free < RESERVE_MIB << 20) {
                self.finish();
                self.give_up(anyhow!("the disk has less than {RESERVE_MIB} MiB left"));
            }
        }
    }

    pub fn finish(&mut self) {
        if let Some(Err(error)) = self.writer.take().map(Writer::finish) {
            self.give_up(error.into());
        }
    }

    fn give_up(&mut self, cause: Error) {
        self.writer = None;
        warn!("{} ends here, and the run goes on without it: {cause}", self.folder.display());
    }
}
