//! Files from the browser, on their way to a temporary folder.

use std::fs::File;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use axum::Json;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_LENGTH;
use futures::StreamExt;
use tempfile::TempDir;

use super::super::Answer;
use super::Desk;

/// For one recording: a game's photos, or a quarter of an hour of a phone's video.
pub const MAX_BYTES: u64 = 2 << 30;
const MAX_FILES: usize = 5_000;

pub struct Upload {
    pub folder: TempDir,
    files: usize,
    bytes: u64,
}

impl Upload {
    /// Makes room for a file of so many `bytes`.
    fn create(&mut self, name: &str, bytes: u64) -> Result<File> {
        ensure!(
            std::path::Path::new(name).file_name() == Some(name.as_ref()),
            "that is no file's name"
        );
        ensure!(self.files < MAX_FILES, "too many files: the limit is {MAX_FILES}");
        ensure!(
            bytes <= MAX_BYTES - self.bytes,
            "too large: the limit is {} GiB in all; start `kibitz serve` with the files' names instead",
            MAX_BYTES >> 30
        );
        (self.files, self.bytes) = (self.files + 1, self.bytes + bytes);
        Ok(File::create_new(self.folder.path().join(name))?)
    }
}

/// Forgets the files that have been sent and not read.
pub async fn begin(desk: State<Desk>) -> Answer {
    desk.papers().upload = Some(Upload { folder: tempfile::tempdir()?, files: 0, bytes: 0 });
    Ok(Json(().into()))
}

/// The server reads no more of a body than its stated length.
pub async fn receive(
    desk: State<Desk>,
    Path(name): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Answer {
    let store = async {
        let length =
            headers.get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
        let length = length.filter(|_| !headers.contains_key("transfer-encoding"));
        let length = length.context("its length is not given")?;
        let mut file =
            desk.papers().upload.as_mut().context("no upload has begun")?.create(&name, length)?;
        let mut chunks = body.into_data_stream();
        while let Some(chunk) = chunks.next().await {
            file.write_all(&chunk?)?;
        }
        anyhow::Ok(Json(().into()))
    };
    Ok(store.await.with_context(|| name.clone())?)
}
