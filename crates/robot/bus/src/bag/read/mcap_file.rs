//! An MCAP file, from front to back.

use std::collections::HashMap;
use std::io::Read;

use mcap::McapError;
use mcap::records::Record;
use mcap::sans_io::{LinearReadEvent, LinearReader, LinearReaderOptions};

use super::{Ending, Sieve};
use crate::Error;

/// The longest record: far above a frame, and refused before any memory is taken for it.
const MAX_RECORD_BYTES: usize = 256 << 20;

pub(super) fn read(mut file: impl Read, sieve: &mut Sieve) -> Result<Ending, Error> {
    let options = LinearReaderOptions::default().with_record_length_limit(MAX_RECORD_BYTES);
    let mut reader = LinearReader::new_with_options(options.with_validate_chunk_crcs(true));
    let (mut schemas, mut topics, mut has_begun) = (HashMap::new(), HashMap::new(), false);
    while let Some(event) = reader.next_event() {
        let record = match event {
            Ok(LinearReadEvent::ReadRequest(wanted)) => {
                let Ok(got) = file.read(reader.insert(wanted)) else { return Ok(Ending::CutShort) };
                reader.notify_read(got);
                continue;
            }
            Ok(LinearReadEvent::Record { opcode, data }) => mcap::parse_record(opcode, data),
            Err(error) => Err(error),
        };
        match record {
            Ok(Record::Schema { header, .. }) => drop(schemas.insert(header.id, header.name)),
            Ok(Record::Channel(channel)) => {
                let interface = schemas.get(&channel.schema_id);
                let found = interface.and_then(|interface| sieve.find(&channel.topic, interface));
                topics.extend(found.map(|found| (channel.id, found)));
            }
            Ok(Record::Message { header, data }) => {
                if let Some(found) = topics.get(&header.channel_id) {
                    sieve.pass(found, header.log_time, &data)?;
                }
            }
            Ok(_) => has_begun = true,
            Err(McapError::BadMagic) if !has_begun => {
                return Err(Error::Bag("it is not an MCAP file".into()));
            }
            Err(error @ McapError::UnsupportedCompression(_)) => return Err(error.into()),
            Err(_) => return Ok(Ending::CutShort),
        }
    }
    Ok(Ending::Whole)
}
