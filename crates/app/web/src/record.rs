//! Recording games from uploaded files, and correcting them.

mod reading;
mod recordings;
mod sheet;
mod store;
mod upload;

use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;

pub use self::recordings::Recordings;
use self::sheet::{Change, Heading};
use self::store::Id;
use super::{Answer, Refusal, aside};

pub fn routes(recordings: Recordings) -> Router {
    Router::new()
        .route("/list", get(list))
        .route("/begin", post(begin))
        .route("/{id}/files/{name}", put(upload::receive))
        .route("/{id}/read", post(read))
        .route("/{id}/state", get(state))
        .route("/{id}/change", post(change))
        .route("/{id}/heading", post(heading))
        .route("/{id}/sgf", post(sgf))
        .route("/{id}/remove", post(remove))
        .route("/{id}/pictures/{frame}", get(picture))
        .with_state(recordings)
}

async fn list(State(all): State<Recordings>) -> Answer {
    aside(move || Ok(json!({"recordings": all.list()?, "limit": upload::MAX_BYTES}))).await
}

async fn begin(State(all): State<Recordings>) -> Answer {
    aside(move || Ok(json!(all.begin_upload()?))).await
}

async fn read(State(all): State<Recordings>, Path(id): Path<Id>) -> Answer {
    aside(move || all.finish_upload(&id).and_then(|()| all.state(&id))).await
}

async fn state(State(all): State<Recordings>, Path(id): Path<Id>) -> Answer {
    aside(move || all.state(&id)).await
}

/// With the revision of the sheet that the person was looking at.
#[derive(Deserialize)]
struct Request {
    revision: u64,
    #[serde(flatten)]
    change: Change,
}

async fn change(
    State(all): State<Recordings>,
    Path(id): Path<Id>,
    Json(asked): Json<Request>,
) -> Answer {
    aside(move || {
        all.with_sheet(&id, |sheet| sheet.change(asked.revision, asked.change))?;
        all.state(&id)
    })
    .await
}

async fn heading(
    State(all): State<Recordings>,
    Path(id): Path<Id>,
    Json(typed): Json<Heading>,
) -> Answer {
    aside(move || Ok(all.folder(&id).save(store::HEADING, typed)?.into())).await
}

async fn sgf(
    State(all): State<Recordings>,
    Path(id): Path<Id>,
    Json(typed): Json<Heading>,
) -> Answer {
    aside(move || Ok(all.with_sheet(&id, |sheet| sheet.sgf(typed))?.into())).await
}

async fn remove(State(all): State<Recordings>, Path(id): Path<Id>) -> Answer {
    aside(move || Ok(all.remove(&id)?.into())).await
}

async fn picture(
    State(all): State<Recordings>,
    Path((id, frame)): Path<(Id, usize)>,
) -> Result<impl IntoResponse, Refusal> {
    let read = move || all.with_sheet(&id, |sheet| sheet.jpeg(frame));
    Ok(([(CONTENT_TYPE, "image/jpeg")], tokio::task::spawn_blocking(read).await??))
}
