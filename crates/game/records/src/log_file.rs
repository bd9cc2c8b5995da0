//! A game log as a file.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result};
use kibitz_files::{Origin, read_text};

use crate::Answer;
use crate::log::{Log, Watched};

/// The longest log, in MiB: room for as many of the largest boards as can be learned from.
const MAX_MIB: u64 = 256;

/// The text in the file.
pub fn text(path: &Path) -> Result<String> {
    read_text(path, MAX_MIB).with_context(|| path.display().to_string())
}

/// The log in the file.
pub fn read(path: &Path) -> Result<Log> {
    Log::read(&text(path)?).with_context(|| path.display().to_string())
}

/// The text of a log of `games`.
pub fn lines(games: &[Watched]) -> String {
    games.iter().map(Watched::to_line).collect()
}

/// Adds `answer` to the end of the log at `path`, or begins one.
pub fn append(path: &Path, answer: &Answer) -> Result<()> {
    let append = || {
        let mut file = File::options().create(true).read(true).append(true).open(path)?;
        // An editor may have left the last line without its break.
        let mut last = [b'\n'];
        if file.seek(SeekFrom::End(-1)).is_ok() {
            file.read_exact(&mut last)?;
        }
        let start = if last == [b'\n'] { "" } else { "\n" };
        file.write_all(format!("{start}{}", answer.to_line()).as_bytes())?;
        file.sync_data()
    };
    append().with_context(|| path.display().to_string())
}

/// Writes recorded `games`. With none it leaves the file alone.
pub fn write(path: &Path, games: &[Watched]) -> Result<()> {
    match games {
        [] => Ok(()),
        _ => kibitz_files::write(path, lines(games), Origin::Recorded),
    }
}
