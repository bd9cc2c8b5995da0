//! `kibitz serve`: the page in `page/src`, and what it asks for.

mod door;
mod files;
mod record;
mod teach;
mod watch;

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Context, Result};
use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Json, middleware};
use tokio::net::TcpListener;

use self::record::Recordings;
use self::watch::OwnDemo;
use super::aim::Aim;
use crate::signals;

/// The longest request but an upload: room for 400 games of Gomoku.
const MAX_REQUEST_BYTES: usize = 16 << 20;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz serve
  kibitz serve game.mp4               # a recording that is too large to drop on the page
  kibitz serve --listen 0.0.0.0:8047  # for a phone on a network that you trust")]
pub struct Serve {
    /// Photos, videos or folders of them, to record a game from
    #[arg(value_name = "FOLDER_OR_VIDEO")]
    recording: Vec<PathBuf>,
    /// Where to listen; port 0 is any that is free
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8047")]
    listen: SocketAddr,
    #[command(flatten)]
    aim: Aim,
}

impl Serve {
    pub async fn run(self) -> Result<()> {
        let (interruption, listen) = (signals::interruption()?, self.listen);
        let listener = TcpListener::bind(listen).await;
        let listener = listener
            .with_context(|| format!("cannot listen on {listen}; choose another with --listen"))?;
        let (recordings, demo) = (Recordings::open(self.aim)?, OwnDemo::default());
        let part = match &self.recording[..] {
            [] => String::new(),
            paths => format!("#record/{}", recordings.add_files(paths)?),
        };
        let root = door::secret_root();
        let routes = files::routes(&root)
            .nest(&format!("{root}teach"), teach::routes())
            .nest(&format!("{root}watch"), watch::routes(demo.clone()))
            .nest(&format!("{root}record"), record::routes(recordings.clone()))
            .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(root.clone(), door::admit));

        let address = listener.local_addr()?;
        if !address.ip().is_loopback() {
            eprintln!(
                "warning: the page is not encrypted; use it only on a network that you trust"
            );
        }
        super::say(format!("Open http://{address}{root}{part} in a browser. Ctrl-C ends it."))?;
        tokio::select! {
            result = axum::serve(listener, routes).into_future() => result?,
            () = interruption => {}
        }
        recordings.close();
        demo.stop().await;
        Ok(())
    }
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
