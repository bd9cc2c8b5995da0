//! The server of the page in `page/src`. Each request is one call to the libraries for teaching, playing
//! and recording.
//!
//! ```no_run
//! let page = kibitz_web::serve("127.0.0.1:8047".parse()?, &[], Default::default());
//! kibitz_terminal::runtime()?.block_on(page)?;
//! # anyhow::Ok(())
//! ```

mod door;
mod files;
mod play;
mod record;
mod secret;
mod setting;
mod teach;
mod watch;

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, middleware};
use kibitz_recording::Aim;
use kibitz_recording::library::Recordings;
use kibitz_terminal::signals;
use tokio::net::TcpListener;
use tracing::warn;

use self::secret::Secret;
use self::watch::OwnDemo;

/// The longest request but an upload: room for 400 games of Gomoku.
const MAX_REQUEST_BYTES: usize = 16 << 20;

/// Serves the page at `listen` until it is interrupted. It begins to read a `recording`, if one is named.
pub async fn serve(listen: SocketAddr, recording: &[PathBuf], aim: Aim) -> Result<()> {
    let interruption = signals::interruption()?;
    let listener = TcpListener::bind(listen).await;
    let listener = listener
        .with_context(|| format!("cannot listen on {listen}; choose another with --listen"))?;
    let (recordings, demo) = (Recordings::open(aim)?, OwnDemo::default());
    let part = match recording {
        [] => String::new(),
        paths => format!("#record/{}", recordings.add_files(paths)?),
    };
    let address = listener.local_addr()?;
    let secret = Secret::new(address);
    let Secret { root, key, .. } = secret.clone();
    let routes = files::routes(&root)
        .route(&format!("{root}key"), get(async || Json(key)))
        .nest(&format!("{root}teach"), teach::routes())
        .nest(&format!("{root}play"), play::routes())
        .nest(&format!("{root}watch"), watch::routes(demo.clone()))
        .nest(&format!("{root}record"), record::routes(recordings.clone()))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(secret, door::admit));

    if !address.ip().is_loopback() {
        warn!("the page is not encrypted; use it only on a network that you trust");
    }
    kibitz_terminal::say(format!(
        "Open http://{address}{root}{part} in a browser. Ctrl-C ends it."
    ))?;
    tokio::select! {
        result = axum::serve(listener, routes).into_future() => result?,
        () = interruption => {}
    }
    recordings.close();
    demo.stop().await;
    Ok(())
}

/// Why a request is not met, in words for the person.
struct Refusal(anyhow::Error);

impl<E: Into<anyhow::Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, format!("{:#}", self.0)).into_response()
    }
}

type Answer = Result<Json<serde_json::Value>, Refusal>;

/// Answers with `work` that takes a while, so that other requests need not wait for it.
async fn aside(work: impl FnOnce() -> Result<serde_json::Value> + Send + 'static) -> Answer {
    Ok(Json(tokio::task::spawn_blocking(work).await??))
}
