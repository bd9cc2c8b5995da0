//! The serial line to the servos. Feetech's packets are those of Dynamixel's first protocol.

use std::ops::Range;
use std::time::Duration;

use rustypot::DynamixelProtocolHandler;
use serialport::TTYPort;

use super::memory::{Reading, Stored};
use crate::{Fault, Feetech, port};

/// A servo answers within a millisecond, but a USB adapter may keep the answer for 16.
const TIMEOUT: Duration = Duration::from_millis(50);
/// If one packet in four is spoiled, all these tries fail once in a million times.
pub(super) const TRIES: usize = 10;

pub(crate) struct Line {
    port: TTYPort,
    protocol: DynamixelProtocolHandler,
}

impl Line {
    /// Takes the port for this process alone, and sends nothing.
    pub fn open(config: &Feetech) -> Result<Self, Fault> {
        let port = port::open(&config.port, config.baud, TIMEOUT, "the arm")?;
        Ok(Self { port, protocol: DynamixelProtocolHandler::v1() })
    }

    /// All that is known of one servo, unless it stays silent.
    pub fn ask(&mut self, id: u8) -> Option<(Stored, Reading)> {
        let stored = Stored::new(&self.read(id, Stored::ADDRESSES)?);
        Some((stored, self.reading(id)?))
    }

    pub(super) fn reading(&mut self, id: u8) -> Option<Reading> {
        self.read(id, Reading::ADDRESSES).map(|bytes| Reading::new(&bytes))
    }

    /// Asks them all at once, and only once.
    pub(super) fn readings(&mut self, ids: &[u8]) -> Option<Vec<Reading>> {
        let Range { start, end } = Reading::ADDRESSES;
        let answers = self.protocol.sync_read(&mut self.port, ids, start, end - start).ok()?;
        let is_whole = answers.iter().all(|bytes| bytes.len() == Reading::ADDRESSES.len());
        is_whole.then(|| answers.iter().map(|bytes| Reading::new(bytes)).collect())
    }

    /// No servo answers this, so only reading shows whether it got through.
    pub(super) fn write(&mut self, ids: &[u8], address: u8, bytes: &[Vec<u8>]) {
        drop(self.protocol.sync_write(&mut self.port, ids, address, bytes));
    }

    fn read(&mut self, id: u8, addresses: Range<u8>) -> Option<Vec<u8>> {
        let Range { start, end } = addresses;
        (0..TRIES).find_map(|_| {
            let bytes = self.protocol.read(&mut self.port, id, start, end - start).ok()?;
            // A late answer to another question has a sound checksum too.
            (bytes.len() == addresses.len()).then_some(bytes)
        })
    }
}
