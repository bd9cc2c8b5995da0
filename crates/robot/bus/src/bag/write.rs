//! Records a bag, in one file for each life of the recorder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use kibitz_run::bag_files::{METADATA, number, parts};
use mcap::records::MessageHeader;

use super::metadata::{self, Part};
use super::read::{Ending, Stored, read};
use crate::{Channel, Error};

/// A recorder that is killed loses the messages of one chunk.
const CHUNK_BYTES: u64 = 256 << 10;

/// Records a bag.
pub struct Writer {
    folder: PathBuf,
    topics: Vec<Channel>,
    earlier: Vec<Part>,
    file: OpenFile,
    part: Part,
}

impl Writer {
    /// Starts a bag of these topics in `folder`, or goes on with the one there. That one's
    /// messages are given to `visit`, and its files that were cut short are made whole.
    pub fn open(
        folder: &Path,
        topics: &[Channel],
        mut visit: impl FnMut(Stored),
    ) -> Result<Self, Error> {
        fs::create_dir_all(folder)?;
        let (mut earlier, mut next) = (Vec::new(), 0);
        for path in parts(folder)? {
            let mut part = Part::new(&path, topics.len());
            let ending = read(&path, topics, |message| {
                part.count(message);
                visit(message);
                Ok(())
            })?;
            next = number(&path).map_or(next, |number| number + 1);
            if part.span.is_none() {
                fs::remove_file(path)?;
                continue;
            }
            if ending == Ending::CutShort {
                repair(&path, topics)?;
            }
            earlier.push(part);
        }
        let path = folder.join(format!("bag_{next}.mcap"));
        let (file, part) = (OpenFile::create(&path, topics)?, Part::new(&path, topics.len()));
        Ok(Self { folder: folder.to_owned(), topics: topics.to_vec(), earlier, file, part })
    }

    /// Adds a message. A clock can be set back, but a bag's times never fall.
    pub fn write(&mut self, message: Stored) -> Result<(), Error> {
        let span = self.part.span.or(self.earlier.last().and_then(|part| part.span));
        let message = Stored { time: message.time.max(span.map_or(0, |s| s.1)), ..message };
        self.part.count(message);
        self.file.write(message)
    }

    /// Writes the index and the metadata.
    pub fn finish(mut self) -> Result<(), Error> {
        self.file.finish()?;
        self.earlier.push(self.part);
        let description = metadata::describe(&self.topics, &self.earlier);
        let path = self.folder.join(METADATA);
        fs::write(path.with_extension("new"), metadata::yaml(&description)?)?;
        Ok(fs::rename(path.with_extension("new"), path)?)
    }
}

/// Copies what can be read of a file, and puts the copy in its place.
fn repair(path: &Path, topics: &[Channel]) -> Result<(), Error> {
    let copy = path.with_extension("repair");
    let mut file = OpenFile::create(&copy, topics)?;
    read(path, topics, |message| file.write(message))?;
    file.finish()?;
    Ok(fs::rename(copy, path)?)
}

struct OpenFile {
    mcap: mcap::Writer<BufWriter<File>>,
    /// Each topic's number in the file.
    ids: Vec<u16>,
}

impl OpenFile {
    fn create(path: &Path, topics: &[Channel]) -> Result<Self, Error> {
        let options = mcap::WriteOptions::new().profile("ros2").chunk_size(Some(CHUNK_BYTES));
        let options = options.compression(Some(mcap::Compression::Zstd)).compression_threads(0);
        // Without seeking each chunk is written whole, so a killed recorder leaves all but the last.
        let mut mcap = options.disable_seeking(true).create(BufWriter::new(File::create(path)?))?;
        let add = |channel: &Channel| -> Result<u16, Error> {
            let interface = channel.interface;
            let schema =
                mcap.add_schema(interface.name, "ros2msg", interface.definition.as_bytes())?;
            let details = BTreeMap::from([
                ("offered_qos_profiles".to_owned(), metadata::yaml(&metadata::qos(channel))?),
                ("topic_type_hash".to_owned(), interface.hash.to_owned()),
            ]);
            Ok(mcap.add_channel(schema, &channel.name, "cdr", &details)?)
        };
        let ids = topics.iter().map(add).collect::<Result<_, _>>()?;
        Ok(Self { mcap, ids })
    }

    fn write(&mut self, Stored { topic, time, bytes }: Stored) -> Result<(), Error> {
        let channel_id = self.ids[topic];
        let header = MessageHeader { channel_id, sequence: 0, log_time: time, publish_time: time };
        Ok(self.mcap.write_to_known_channel(&header, bytes)?)
    }

    fn finish(mut self) -> Result<(), Error> {
        self.mcap.finish()?;
        self.mcap.into_inner().into_inner().map_err(|error| error.into_error())?;
        Ok(())
    }
}
