use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use mcap::McapError;
use mcap::records::Record;
use mcap::sans_io::{LinearReadEvent, LinearReader, LinearReaderOptions};

use crate::Error;

/// The longest record: far above a frame, and refused before any memory is taken for it.
const MAX_RECORD_BYTES: usize = 256 << 20;

/// How a bag ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// As its recorder closed it.
    Whole,
    /// In mid-file, as after a kill or on a full disk.
    CutShort,
}

/// Gives `visit` the topic and the bytes of each message in a bag's folder, or in one MCAP file.
pub fn read(
    bag: &Path,
    mut visit: impl FnMut(&str, &[u8]) -> Result<(), Error>,
) -> Result<Ending, Error> {
    let mut ending = Ending::Whole;
    for file in files(bag)? {
        match read_file(&file, &mut visit) {
            Err(Error::Mcap(McapError::UnexpectedEof | McapError::UnexpectedEoc)) => {
                ending = Ending::CutShort
            }
            Err(Error::Mcap(McapError::BadMagic)) => {
                return Err(Error::Bag(format!(
                    "{} is not an MCAP file",
                    file.file_name().unwrap_or_default().display()
                )));
            }
            other => other?,
        }
    }
    Ok(ending)
}

fn files(bag: &Path) -> Result<Vec<PathBuf>, Error> {
    if !bag.is_dir() {
        return Ok(vec![bag.to_owned()]);
    }
    let mut files =
        fs::read_dir(bag)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, Error>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "mcap"));
    files.sort();
    match files.is_empty() {
        true => Err(Error::Bag(
            "no .mcap file is in this folder: kibitz reads bags with MCAP storage".into(),
        )),
        false => Ok(files),
    }
}

fn read_file(
    path: &Path,
    visit: &mut impl FnMut(&str, &[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let options = LinearReaderOptions::default().with_record_length_limit(MAX_RECORD_BYTES);
    let mut reader = LinearReader::new_with_options(options.with_validate_chunk_crcs(true));
    let (mut file, mut topics) = (File::open(path)?, HashMap::new());
    while let Some(event) = reader.next_event() {
        match event? {
            LinearReadEvent::ReadRequest(wanted) => {
                let got = file.read(reader.insert(wanted))?;
                reader.notify_read(got);
            }
            LinearReadEvent::Record { opcode, data } => match mcap::parse_record(opcode, data)? {
                Record::Channel(channel) => drop(topics.insert(channel.id, channel.topic)),
                Record::Message { header, data } => {
                    let unknown = McapError::UnknownChannel(header.sequence, header.channel_id);
                    visit(topics.get(&header.channel_id).ok_or(unknown)?, &data)?;
                }
                _ => {}
            },
        }
    }
    Ok(())
}
