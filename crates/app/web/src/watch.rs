//! A run as its observer sees it, and a demo that the page can start.

use std::path::PathBuf;
use std::process::Stdio;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use kibitz_board::Size;
use kibitz_bus::Policy;
use kibitz_nodes::observer::{self, Glimpse};
use kibitz_table::Table;
use serde_json::{Value, json};
use tokio::process::{Child, Command};
use tokio::sync::Mutex;

use super::{Answer, Refusal};

/// Fast enough not to bore, and slow enough to follow the arm.
const PACE: &str = "--pace=4";

/// The demo that the page has started, and the folder for its files.
#[derive(Clone, Default)]
pub struct OwnDemo(Arc<Mutex<Option<(Child, PathBuf)>>>);

impl OwnDemo {
    /// Ends it. Its files stay.
    pub async fn stop(&self) {
        if let Some((mut demo, _)) = self.0.lock().await.take() {
            drop(demo.stdin.take());
            drop(demo.wait().await);
        }
    }

    /// Whether it is running, and why it has failed.
    async fn status(&self) -> Result<(bool, Option<String>)> {
        let Some((demo, folder)) = &mut *self.0.lock().await else { return Ok((false, None)) };
        Ok(match demo.try_wait()? {
            Some(status) if !status.success() => {
                let log = crate::files::text(&folder.join("log"))?;
                (false, Some(log.lines().last().unwrap_or_default().to_owned()))
            }
            status => (status.is_none(), None),
        })
    }
}

pub fn routes(demo: OwnDemo) -> Router {
    Router::new()
        .route("/about", get(about))
        .route("/run", get(run))
        .route("/picture", get(picture))
        .route("/start", post(start))
        .route("/stop", post(stop))
        .with_state(demo)
}

/// The games that fit a built-in table, and who may hear what.
async fn about() -> Answer {
    let sizes: Vec<Size> =
        Table::built_in_names().filter_map(Table::built_in).map(|table| table.size()).collect();
    let games =
        kibitz_games::ALL.iter().filter(|game| sizes.contains(&game.rules().initial.board.size()));
    let hearing = Policy::built_in().roles.into_iter().map(|(role, grants)| {
        (role, json!(Vec::from_iter(grants.subscribe.into_iter().map(|channel| channel.name))))
    });
    Ok(Json(json!({
        "games": Vec::from_iter(games.map(|game| game.name)),
        "hearing": serde_json::Map::from_iter(hearing),
    })))
}

/// The run that is going on, or else the last one; and whether it is going on.
async fn glimpse() -> Result<Option<(Glimpse, bool)>> {
    let look = || match observer::glimpse() {
        Some(live) => Some((live, true)),
        None => observer::last_glimpse().map(|last| (last, false)),
    };
    Ok(tokio::task::spawn_blocking(look).await?)
}

async fn run(State(demo): State<OwnDemo>) -> Answer {
    let (glimpse, is_live) = glimpse().await?.unzip();
    let run = glimpse.and_then(|glimpse| serde_json::from_str::<Value>(&glimpse.state).ok());
    let (is_ours, failure) = demo.status().await?;
    Ok(Json(json!({"run": run, "is_live": is_live, "is_ours": is_ours, "failure": failure})))
}

async fn picture() -> Result<impl IntoResponse, Refusal> {
    let (Glimpse { picture, .. }, _) = glimpse().await?.context("nothing is running")?;
    Ok(([(CONTENT_TYPE, image::guess_format(&picture)?.to_mime_type())], picture))
}

async fn start(State(own): State<OwnDemo>, Json(name): Json<String>) -> Answer {
    let game = kibitz_games::find(&name).context("there is no such built-in game")?;
    own.stop().await;
    let demos = kibitz_files::state_folder()?.join("demos");
    kibitz_files::create_folder(&demos)?;
    let folder =
        tempfile::Builder::new().prefix(&format!("{}-", game.name)).tempdir_in(demos)?.keep();
    let mut demo = Command::new(std::env::current_exe()?);
    demo.args(["demo", game.name, PACE, "--lifeline", "--out"]).arg(&folder);
    demo.arg(format!("--games={}", game.training_games))
        .arg(format!("--seed={}", rand::random::<u16>()));
    let log = std::fs::File::create(folder.join("log"))?;
    let demo = demo.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log).spawn()?;
    *own.0.lock().await = Some((demo, folder));
    Ok(Json(().into()))
}

async fn stop(State(demo): State<OwnDemo>) -> Json<()> {
    demo.stop().await;
    Json(())
}
