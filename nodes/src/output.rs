//! The files that a run leaves behind.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use kibitz_rules::form::Rules;
use kibitz_rules::log::Record;
use kibitz_rules::{english, prolog};
use tempfile::NamedTempFile;

/// The games that the wannabe watched.
pub const GAMES: &str = "games.jsonl";
/// The learned rules in Prolog.
pub const PROLOG: &str = "rules.pl";
/// The learned rules in English.
pub const ENGLISH: &str = "rules.txt";
/// The bag's folder.
pub const BAG: &str = "bag";
/// The run's counts.
pub const REPORT: &str = "report.json";
/// The last picture that the wannabe saw.
pub const PICTURE: &str = "table.png";
/// The nodes' journals, while a run is under way.
pub const JOURNAL: &str = "journal";
/// The calibration that a run made for itself.
pub const CALIBRATION: &str = "calibration";
/// All of them.
pub const ALL: [&str; 8] = [GAMES, PROLOG, ENGLISH, BAG, REPORT, PICTURE, JOURNAL, CALIBRATION];

/// Makes a folder, if it is not there.
pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

/// Writes a file whole or not at all, so that a failure leaves an earlier one as it was.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    write_all([(path.to_owned(), contents)])
}

/// The same for files that belong together: none is replaced until all are on the disk.
pub fn write_all(files: impl IntoIterator<Item = (PathBuf, impl AsRef<[u8]>)>) -> Result<()> {
    let failure = |path: &Path| format!("cannot write {}", path.display());
    let mut drafts = Vec::new();
    for (path, contents) in files {
        drafts.extend(draft(&path, contents.as_ref()).with_context(|| failure(&path))?);
    }
    drafts.into_iter().try_for_each(|(draft, path)| {
        draft
            .persist(&path)
            .map(drop)
            .map_err(|failed| failed.error)
            .with_context(|| failure(&path))
    })
}

/// A file with `contents`, and the one whose place it is to take.
fn draft(path: &Path, contents: &[u8]) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let old = fs::metadata(path).ok();
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, contents).map(|()| None);
    }
    let target = if old.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = fs::canonicalize(target.parent().unwrap_or(&target))?;
    let permissions = old.map_or(Permissions::from_mode(0o666), |old| old.permissions());
    let mut file = tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?;
    file.as_file_mut().write_all(contents)?;
    Ok(Some((file, target)))
}

/// Writes learned rules into `folder`, in Prolog and in English.
pub fn write_rules(folder: &Path, rules: &Rules) -> Result<()> {
    write_all([
        (folder.join(PROLOG), prolog::print(rules)),
        (folder.join(ENGLISH), english::print(rules)?),
    ])
}

/// Writes a game log into `folder`.
pub fn write_games<'a>(folder: &Path, games: impl IntoIterator<Item = &'a Record>) -> Result<()> {
    create_folder(folder)?;
    write(&folder.join(GAMES), String::from_iter(games.into_iter().map(Record::to_line)))
}
