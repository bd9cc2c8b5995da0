use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use mcap::records::MessageHeader;

use super::metadata;
use crate::{Channel, Error, wire};

const FILE: &str = "bag_0.mcap";

/// Records a bag. Messages get the wall time at which they are written.
pub struct Writer {
    folder: PathBuf,
    mcap: mcap::Writer<BufWriter<File>>,
    /// Each topic with its number of messages, and in `ids` its number in the file.
    topics: Vec<(Channel, u32)>,
    ids: Vec<u16>,
    span: Option<(u64, u64)>,
}

impl Writer {
    /// Starts a bag of these topics in `folder`.
    pub fn create(folder: &Path, channels: &[Channel]) -> Result<Self, Error> {
        fs::create_dir_all(folder)?;
        // The pictures, which are nearly all of a bag, are compressed already.
        let options = mcap::WriteOptions::new().profile("ros2").compression(None);
        // Without seeking each chunk is written whole, so a killed recorder leaves all but the last.
        let mut mcap = options
            .disable_seeking(true)
            .create(BufWriter::new(File::create(folder.join(FILE))?))?;
        let mut add = |channel: &Channel| -> Result<u16, Error> {
            let interface = channel.interface;
            let schema =
                mcap.add_schema(interface.name, "ros2msg", interface.definition.as_bytes())?;
            let details = BTreeMap::from([
                ("offered_qos_profiles".to_owned(), metadata::yaml(&metadata::qos(channel))?),
                ("topic_type_hash".to_owned(), interface.hash.to_owned()),
            ]);
            Ok(mcap.add_channel(schema, &channel.name, "cdr", &details)?)
        };
        let ids = channels.iter().map(&mut add).collect::<Result<_, _>>()?;
        let topics = channels.iter().map(|channel| (channel.clone(), 0)).collect();
        Ok(Self { folder: folder.to_owned(), mcap, topics, ids, span: None })
    }

    /// Adds an encoded message to the topic with this index among the bag's.
    pub fn write(&mut self, topic: usize, message: &[u8]) -> Result<(), Error> {
        // The wall clock can be set back, but a bag's times must not fall.
        let time = wire::now().max(self.span.map_or(0, |(_, last)| last));
        self.span.get_or_insert((time, time)).1 = time;
        let (channel_id, sequence) = (self.ids[topic], self.topics[topic].1);
        self.topics[topic].1 += 1;
        let header = MessageHeader { channel_id, sequence, log_time: time, publish_time: time };
        Ok(self.mcap.write_to_known_channel(&header, message)?)
    }

    /// Writes the index and the metadata.
    pub fn finish(mut self) -> Result<(), Error> {
        self.mcap.finish()?;
        self.mcap.into_inner().into_inner().map_err(|error| error.into_error())?;
        let description = metadata::describe(FILE, &self.topics, self.span.unwrap_or_default());
        Ok(fs::write(self.folder.join(metadata::FILE), metadata::yaml(&description)?)?)
    }
}
