//! Recording a game from uploaded files, and correcting it. The server keeps one recording.

mod reading;
mod sheet;
mod upload;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde_json::{Value, json};
use tempfile::TempDir;

use self::reading::Reading;
use self::sheet::{Change, Sheet};
use self::upload::Upload;
use super::{Answer, Refusal, aside};
use crate::commands::aim::Aim;

#[derive(Clone)]
pub struct Desk {
    aim: Aim,
    papers: Arc<Mutex<Papers>>,
}

#[derive(Default)]
struct Papers {
    upload: Option<Upload>,
    reading: Option<Reading>,
    /// It stays until a new reading has succeeded.
    sheet: Option<Sheet>,
    /// Why the last one has not.
    failure: Option<String>,
}

impl Desk {
    pub fn new(aim: Aim) -> Self {
        Self { aim, papers: Arc::default() }
    }

    fn papers(&self) -> MutexGuard<'_, Papers> {
        self.papers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Begins to read `paths`. The folder of `uploads` goes when that is done.
    pub fn read(&self, paths: &[PathBuf], uploads: Option<TempDir>) -> Result<()> {
        let reading = Reading::start(paths, uploads, self.aim.clone())?;
        let mut papers = self.papers();
        (papers.reading, papers.failure) = (Some(reading), None);
        Ok(())
    }

    /// Removes every temporary file.
    pub fn close(&self) {
        *self.papers() = Papers::default();
    }

    fn state(&self) -> Value {
        let mut papers = self.papers();
        match papers.reading.take_if(|reading| reading.is_done()).map(Reading::finish) {
            Some(Ok(sheet)) => papers.sheet = Some(sheet),
            Some(Err(error)) => papers.failure = Some(format!("{error:#}")),
            None => {}
        }
        json!({
            "progress": papers.reading.as_ref().map(Reading::progress),
            "failure": papers.failure,
            "sheet": papers.sheet.as_ref().map(Sheet::describe),
            "limit": upload::MAX_BYTES,
        })
    }

    fn with_sheet<T>(&self, work: impl FnOnce(&mut Sheet) -> Result<T>) -> Result<T> {
        work(self.papers().sheet.as_mut().context("there is no recording yet")?)
    }
}

pub fn routes(desk: Desk) -> Router {
    Router::new()
        .route("/state", get(async |desk: State<Desk>| aside(move || Ok(desk.state())).await))
        .route("/begin", post(upload::begin))
        .route("/files/{name}", put(upload::receive))
        .route("/read", post(read))
        .route("/change", post(change))
        .route("/sgf", post(sgf))
        .route("/pictures/{frame}", get(picture))
        .with_state(desk)
}

async fn read(desk: State<Desk>) -> Answer {
    aside(move || {
        let folder = desk.papers().upload.take().context("no file has been sent")?.folder;
        desk.read(&[folder.path().into()], Some(folder))?;
        Ok(desk.state())
    })
    .await
}

async fn change(desk: State<Desk>, Json(change): Json<Change>) -> Answer {
    aside(move || desk.with_sheet(|sheet| sheet.change(change)).map(|()| desk.state())).await
}

async fn sgf(desk: State<Desk>, Json(heading): Json<sheet::Heading>) -> Answer {
    aside(move || Ok(desk.with_sheet(|sheet| sheet.sgf(heading))?.into())).await
}

async fn picture(
    desk: State<Desk>,
    Path(frame): Path<usize>,
) -> Result<impl IntoResponse, Refusal> {
    let read = move || desk.with_sheet(|sheet| sheet.album.jpeg(frame));
    Ok(([(CONTENT_TYPE, "image/jpeg")], tokio::task::spawn_blocking(read).await??))
}
