//! Files from the browser, on their way to a recording's folder.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::store::{Folder, NAME, UPLOADS};

/// For one recording: a game's photos, or a quarter of an hour of a phone's video.
pub const MAX_UPLOAD_BYTES: u64 = 2 << 30;
const MAX_FILES: usize = 5_000;
const PREFIX: &str = "upload-";
/// An upload that has had no file for this long was left by a server that was killed.
const ABANDONED: Duration = Duration::from_secs(24 * 3600);

pub struct Upload {
    folder: TempDir,
    names: Vec<String>,
    bytes: u64,
}

pub fn remove_abandoned(store: &Path) {
    for entry in fs::read_dir(store).into_iter().flatten().flatten() {
        let age = entry
            .metadata()
            .and_then(|folder| folder.modified())
            .ok()
            .and_then(|time| time.elapsed().ok());
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && age > Some(ABANDONED) {
            // The next start tries again.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// What to call the recording of the files with these names.
pub fn title(names: Vec<String>) -> String {
    match &names[..] {
        [first, rest @ ..] if !rest.is_empty() => format!("{first} and {} more", rest.len()),
        _ => names.concat(),
    }
}

impl Upload {
    pub fn new(store: &Path) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(store)?;
        Ok(Self { folder, names: Vec::new(), bytes: 0 })
    }

    pub fn move_to(&self, recording: &Folder) -> Result<()> {
        ensure!(!self.names.is_empty(), "no file has been sent");
        kibitz_files::create_private_folder(recording.root())?;
        recording.save(NAME, title(self.names.clone()))?;
        Ok(fs::rename(&self.folder, recording.path(UPLOADS))?)
    }

    /// Makes room for a file of so many `bytes`.
    pub fn create(&mut self, name: &str, bytes: u64) -> Result<File> {
        ensure!(Path::new(name).file_name() == Some(name.as_ref()), "that is no file's name");
        ensure!(self.names.len() < MAX_FILES, "too many files: the limit is {MAX_FILES}");
        ensure!(
            bytes <= MAX_UPLOAD_BYTES - self.bytes,
            "too large: the limit is {} GiB in all; start `kibitz serve` with the files' names instead",
            MAX_UPLOAD_BYTES >> 30
        );
        self.names.push(name.to_owned());
        self.bytes += bytes;
        Ok(File::create_new(self.folder.path().join(name))?)
    }
}
