//! Files from the browser, on their way to a recording's folder.

use std::fs::{self, File};
use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::Json;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_LENGTH;
use futures::StreamExt;
use tempfile::TempDir;

use super::super::Answer;
use super::Recordings;
use super::store::{Folder, Id, NAME, UPLOADS};

/// For one recording: a game's photos, or a quarter of an hour of a phone's video.
pub const MAX_BYTES: u64 = 2 << 30;
const MAX_FILES: usize = 5_000;
const PREFIX: &str = "upload-";
/// An upload that has had no file for this long was left by a server that was killed.
const ABANDONED: Duration = Duration::from_secs(24 * 3600);

pub struct Upload {
    folder: TempDir,
    names: Vec<String>,
    bytes: u64,
}

pub fn remove_abandoned(store: &std::path::Path) {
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
    pub fn new(store: &std::path::Path) -> Result<Self> {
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
    fn create(&mut self, name: &str, bytes: u64) -> Result<File> {
        ensure!(
            std::path::Path::new(name).file_name() == Some(name.as_ref()),
            "that is no file's name"
        );
        ensure!(self.names.len() < MAX_FILES, "too many files: the limit is {MAX_FILES}");
        ensure!(
            bytes <= MAX_BYTES - self.bytes,
            "too large: the limit is {} GiB in all; start `kibitz serve` with the files' names instead",
            MAX_BYTES >> 30
        );
        self.names.push(name.to_owned());
        self.bytes += bytes;
        Ok(File::create_new(self.folder.path().join(name))?)
    }
}

/// The server reads no more of a body than its stated length.
pub async fn receive(
    State(all): State<Recordings>,
    Path((id, name)): Path<(Id, String)>,
    headers: HeaderMap,
    body: Body,
) -> Answer {
    let store = async {
        let length =
            headers.get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
        let length = length.filter(|_| !headers.contains_key("transfer-encoding"));
        let length = length.context("its length is not given")?;
        let mut file = all.with_upload(&id, |upload| upload.create(&name, length))?;
        let mut chunks = body.into_data_stream();
        while let Some(chunk) = chunks.next().await {
            file.write_all(&chunk?)?;
        }
        anyhow::Ok(Json(().into()))
    };
    Ok(store.await.with_context(|| name.clone())?)
}
