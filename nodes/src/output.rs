//! The files that a run leaves behind.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result};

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
/// All of them.
pub const ALL: [&str; 7] = [GAMES, PROLOG, ENGLISH, BAG, REPORT, PICTURE, JOURNAL];

/// Makes a folder, if it is not there.
pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))
}

/// Writes a file whole or not at all, so that a failure leaves an earlier one as it was.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let replace = || -> io::Result<()> {
        let old = fs::metadata(path).ok();
        // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(path, contents);
        }
        let target =
            if old.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
        let folder = fs::canonicalize(target.parent().unwrap_or(&target))?;
        let permissions = old.map_or(Permissions::from_mode(0o666), |old| old.permissions());
        let mut file = tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?;
        file.write_all(contents.as_ref())?;
        file.persist(target).map(drop).map_err(|failed| failed.error)
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}
