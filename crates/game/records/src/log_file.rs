//! A game log as a file.

use std::path::Path;

use anyhow::{Context, Result};
use kibitz_files::{Origin, read_text};

use crate::log::{self, Watched};

/// The longest log, in MiB: room for as many of the largest boards as can be learned from.
const MAX_MIB: u64 = 256;

/// The text in the file.
pub fn text(path: &Path) -> Result<String> {
    read_text(path, MAX_MIB).with_context(|| path.display().to_string())
}

/// The games in the file.
pub fn read(path: &Path) -> Result<Vec<Watched>> {
    log::read_watched(&text(path)?).with_context(|| path.display().to_string())
}

/// The text of a log of `games`.
pub fn lines(games: &[Watched]) -> String {
    games.iter().map(Watched::to_line).collect()
}

/// Writes recorded `games`. With none it leaves the file alone.
pub fn write(path: &Path, games: &[Watched]) -> Result<()> {
    match games {
        [] => Ok(()),
        _ => kibitz_files::write(path, lines(games), Origin::Recorded),
    }
}
