//! Reads a bag's files in order. It needs no metadata and no index, which a killed recorder omits.

mod mcap_file;
mod sqlite_file;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use kibitz_run::bag_files::{METADATA, parts};

use crate::interface::MAX_PICTURE_BYTES;
use crate::{Channel, Error};

/// No CDR starts like this, so a compressed message can be told without the metadata.
const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];

/// How a bag ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// As its recorder closed it.
    Whole,
    /// In mid-file, or at a damaged place, as after a kill or on a full disk.
    CutShort,
}

/// A message in a bag.
#[derive(Debug, Clone, Copy)]
pub struct Stored<'a> {
    /// Its topic's index among those asked for.
    pub topic: usize,
    /// When it was logged, in nanoseconds.
    pub time: u64,
    /// Its CDR.
    pub bytes: &'a [u8],
}

/// Gives `visit` each message on `topics` in a bag's folder, or in one of its files. The topics
/// may have been recorded in a namespace.
pub fn read(
    bag: &Path,
    topics: &[Channel],
    mut visit: impl FnMut(Stored) -> Result<(), Error>,
) -> Result<Ending, Error> {
    sift(bag, &mut Sieve { topics, namespace: None, visit: &mut visit, recorded: BTreeMap::new() })
}

/// The name of each topic in a bag, with that of its type.
pub fn topics(bag: &Path) -> Result<BTreeMap<String, String>, Error> {
    let mut sieve =
        Sieve { topics: &[], namespace: None, visit: &mut |_| Ok(()), recorded: BTreeMap::new() };
    sift(bag, &mut sieve).map(|_| sieve.recorded)
}

fn sift(bag: &Path, sieve: &mut Sieve) -> Result<Ending, Error> {
    let files = match (bag.is_dir(), bag.ends_with(METADATA)) {
        (true, _) => parts(bag)?,
        (_, true) => parts(&bag.with_file_name("."))?,
        _ => vec![bag.to_owned()],
    };
    let first = files
        .first()
        .ok_or_else(|| Error::Bag("no .mcap or .db3 file is in this folder".into()))?;
    super::metadata::check_version(&first.with_file_name("."))?;
    let mut ending = Ending::Whole;
    for file in files {
        ending = ending.max(read_file(&file, sieve).map_err(|error| {
            Error::Bag(format!("{}: {error}", file.file_name().unwrap_or_default().display()))
        })?);
    }
    Ok(ending)
}

fn read_file(path: &Path, sieve: &mut Sieve) -> Result<Ending, Error> {
    let (file, name) = (File::open(path)?, path.to_string_lossy());
    if is_unwritten(path)? {
        Ok(Ending::CutShort)
    } else if name.ends_with(".db3") {
        sqlite_file::read(path, sieve)
    } else if name.ends_with(".db3.zstd") {
        let mut unpacked = tempfile::NamedTempFile::new()?;
        let ending = match io::copy(&mut zstd::Decoder::new(file)?, &mut unpacked) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ending::CutShort,
            other => other.map(|_| Ending::Whole)?,
        };
        Ok(ending.max(sqlite_file::read(unpacked.path(), sieve)?))
    } else if name.ends_with(".zstd") {
        mcap_file::read(zstd::Decoder::new(file)?, sieve)
    } else {
        mcap_file::read(file, sieve)
    }
}

/// Whether a file is empty or begins with zeros, as a power cut leaves one that had not reached the disk.
fn is_unwritten(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(16).read_to_end(&mut start)?;
    Ok(start.iter().all(|&byte| byte == 0))
}

/// A recorded topic that is one of those asked for, in some namespace.
struct Match {
    topic: usize,
    namespace: String,
}

/// Passes on the messages that were asked for.
struct Sieve<'a> {
    topics: &'a [Channel],
    /// That of the first message of one of kibitz's own types.
    namespace: Option<String>,
    visit: &'a mut dyn FnMut(Stored) -> Result<(), Error>,
    /// Every topic so far, and its type.
    recorded: BTreeMap<String, String>,
}

impl Sieve<'_> {
    fn find(&mut self, name: &str, interface: &str) -> Option<Match> {
        self.recorded.insert(name.into(), interface.into());
        let found = self.topics.iter().enumerate().filter(|(_, c)| c.interface.name == interface);
        let matches = found.filter_map(|(topic, channel)| {
            Some(Match { topic, namespace: name.strip_suffix(&channel.name)?.to_owned() })
        });
        matches.min_by_key(|found| found.namespace.len())
    }

    fn pass(&mut self, found: &Match, time: u64, bytes: &[u8]) -> Result<(), Error> {
        let (topic, channel) = (found.topic, &self.topics[found.topic]);
        if channel.interface.name.starts_with("kibitz_msgs/") {
            let first = self.namespace.get_or_insert_with(|| found.namespace.clone());
            if *first != found.namespace {
                let both = format!("{first}/ and {}/", found.namespace);
                return Err(Error::Bag(format!("it has runs in two namespaces, {both}")));
            }
        } else if self.namespace.as_deref().unwrap_or_default() != found.namespace {
            return Ok(());
        }
        let mut unpacked = Vec::new();
        if bytes.starts_with(&ZSTD_MAGIC) {
            zstd::Decoder::new(bytes)?.take(MAX_PICTURE_BYTES as u64).read_to_end(&mut unpacked)?;
        }
        let bytes = if unpacked.is_empty() { bytes } else { &unpacked };
        (self.visit)(Stored { topic, time, bytes })
            .map_err(|error| Error::Bag(format!("{}: {error}", channel.name)))
    }
}
