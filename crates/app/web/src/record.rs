//! Recording games from uploaded files, and correcting them.

use std::io::Write;

use anyhow::Context;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use futures::StreamExt;
use kibitz_recording::library::{Change, Heading, Id, MAX_UPLOAD_BYTES, Pointing, Recordings};
use serde::Deserialize;
use serde_json::json;

use crate::play::with_clicks;
use crate::setting::describe;
use crate::{Answer, Refusal, aside};

pub fn routes(recordings: Recordings) -> Router {
    Router::new()
        .route("/list", get(list))
        .route("/begin", post(begin))
        .route("/{id}/files/{name}", put(receive))
        .route("/{id}/read", post(read))
        .route("/{id}/state", get(state))
        .route("/{id}/change", post(change))
        .route("/{id}/corners", post(corners))
        .route("/{id}/unread", get(unread))
        .route("/{id}/games/{game}/moves/{turn}", get(moves))
        .route("/{id}/games/{game}/heading", post(heading))
        .route("/{id}/record", get(record))
        .route("/{id}/remove", post(remove))
        .route("/{id}/pictures/{frame}", get(picture))
        .with_state(recordings)
}

async fn list(State(all): State<Recordings>) -> Answer {
    aside(move || Ok(json!({"recordings": all.list()?, "limit": MAX_UPLOAD_BYTES}))).await
}

async fn begin(State(all): State<Recordings>) -> Answer {
    aside(move || Ok(json!(all.begin_upload()?))).await
}

/// The server reads no more of a body than its stated length.
async fn receive(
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
        let mut file = all.create_file(&id, &name, length)?;
        let mut chunks = body.into_data_stream();
        while let Some(chunk) = chunks.next().await {
            file.write_all(&chunk?)?;
        }
        anyhow::Ok(Json(().into()))
    };
    Ok(store.await.with_context(|| name.clone())?)
}

async fn read(State(all): State<Recordings>, Path(id): Path<Id>) -> Answer {
    aside(move || Ok(all.finish_upload(&id)?.into())).await
}

async fn state(State(all): State<Recordings>, Path(id): Path<Id>) -> Answer {
    aside(move || all.state(&id, describe)).await
}

/// With the revision of the recording that the person was looking at.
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
        all.change(&id, asked.revision, asked.change)?;
        all.state(&id, describe)
    })
    .await
}

async fn corners(
    State(all): State<Recordings>,
    Path(id): Path<Id>,
    Json(pointing): Json<Pointing>,
) -> Answer {
    aside(move || Ok(all.point_out(&id, pointing)?.into())).await
}

async fn unread(
    State(all): State<Recordings>,
    Path(id): Path<Id>,
) -> Result<impl IntoResponse, Refusal> {
    Ok(([(CONTENT_TYPE, "image/jpeg")], all.unread_jpeg(&id)?))
}

async fn moves(
    State(all): State<Recordings>,
    Path((id, game, turn)): Path<(Id, usize, usize)>,
) -> Answer {
    aside(move || {
        all.moves(&id, game, turn).and_then(|(position, nexts)| with_clicks(&position, &nexts))
    })
    .await
}

async fn heading(
    State(all): State<Recordings>,
    Path((id, game)): Path<(Id, usize)>,
    Json(typed): Json<Heading>,
) -> Answer {
    aside(move || Ok(all.set_heading(&id, game, typed)?.into())).await
}

async fn record(State(all): State<Recordings>, Path(id): Path<Id>) -> Answer {
    aside(move || Ok(all.record(&id)?.into())).await
}

async fn remove(State(all): State<Recordings>, Path(id): Path<Id>) -> Answer {
    aside(move || Ok(all.remove(&id)?.into())).await
}

async fn picture(
    State(all): State<Recordings>,
    Path((id, frame)): Path<(Id, usize)>,
) -> Result<impl IntoResponse, Refusal> {
    let read = move || all.jpeg(&id, frame);
    Ok(([(CONTENT_TYPE, "image/jpeg")], tokio::task::spawn_blocking(read).await??))
}
