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

use self::record::Desk;
use self::watch::Stage;
use super::aim::Aim;
use crate::signals;

/// The longest request but an upload: room for 400 games of Gomoku.
const MAX_REQUEST_BYTES: usize = 16 << 20;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz serve
  kibitz serve game.mp4               # a recording that is too large to drop on the page
  kibitz serve --listen 0.0.0.0:8047  # for a phone, and for anyone else on the network")]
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
        let (desk, stage) = (Desk::new(self.aim), Stage::default());
        if !self.recording.is_empty() {
            desk.read(&self.recording, None)?;
        }
        let routes = files::routes()
            .nest("/teach", teach::routes())
            .nest("/watch", watch::routes(stage.clone()))
            .nest("/record", record::routes(desk.clone()))
            .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
            .layer(middleware::from_fn(door::admit));

        let (address, part) =
            (listener.local_addr()?, if self.recording.is_empty() { "" } else { "#record" });
        if !address.ip().is_loopback() {
            eprintln!(
                "warning: anyone who can reach this address can use the page, and see its pictures"
            );
        }
        super::say(format!("Open http://{address}/{part} in a browser. Ctrl-C ends it."))?;
        tokio::select! {
            result = axum::serve(listener, routes).into_future() => result?,
            () = interruption => {}
        }
        desk.close();
        stage.stop().await;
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
