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
use kibitz_rules::Rules;
use kibitz_run::status::{self, Snapshot};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tokio::process::{Child, Command};
use tokio::sync::Mutex;

use crate::setting::describe;
use crate::{Answer, Refusal};

/// Fast enough not to bore, and slow enough to follow the arm.
const PACE: &str = "--pace=4";

/// The demo that the page has started, and the folder for its files.
#[derive(Clone, Default)]
pub struct OwnDemo(Arc<Mutex<Option<(Child, PathBuf)>>>);

impl OwnDemo {
    /// Ends it. Its files stay.
    pub async fn stop(&self) {
        if let Some((mut demo, _)) = self.0.lock().await.take() {
            // A demo that is still being built does not yet heed its lifeline.
            let process = demo.id().and_then(|id| Pid::from_raw(id.try_into().ok()?));
            let _ = process.map(|process| kill_process(process, Signal::TERM));
            drop(demo.wait().await);
        }
    }

    /// Whether it is running, and the last line of its log if it is or if it has failed.
    async fn status(&self) -> Result<(bool, Option<String>)> {
        let Some((demo, folder)) = &mut *self.0.lock().await else { return Ok((false, None)) };
        let end = demo.try_wait()?;
        if end.is_some_and(|status| status.success()) {
            return Ok((false, None));
        }
        let log = kibitz_files::text(&folder.join("log"))?;
        Ok((end.is_none(), Some(log.lines().last().unwrap_or_default().trim().to_owned())))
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

/// The games that fit a table, and who may hear what.
async fn about() -> Answer {
    Ok(Json(serde_json::from_str(kibitz_run::ABOUT)?))
}

/// The run that is going on, or else the last one; and whether it is going on.
async fn snapshot() -> Result<Option<(Snapshot, bool)>> {
    let look = || match status::live() {
        Some(live) => Some((live, true)),
        None => status::last().map(|last| (last, false)),
    };
    Ok(tokio::task::spawn_blocking(look).await?)
}

async fn run(State(demo): State<OwnDemo>) -> Answer {
    let (snapshot, is_live) = snapshot().await?.unzip();
    let mut run = snapshot.and_then(|own| serde_json::from_str::<Value>(&own.state).ok());
    // The observer gives the game's setting as rules, and the browser reads none.
    if let Some(setting) = run.as_mut().and_then(|run| run.pointer_mut("/programme/setting")) {
        let rules = setting.as_str().and_then(|text| Rules::read(text, None).ok());
        *setting = rules.map_or(Value::Null, |rules| describe(&rules.setting));
    }
    let (is_ours, last_words) = demo.status().await?;
    Ok(Json(json!({"run": run, "is_live": is_live, "is_ours": is_ours, "last_words": last_words})))
}

async fn picture() -> Result<impl IntoResponse, Refusal> {
    let (Snapshot { picture, .. }, _) = snapshot().await?.context("nothing is running")?;
    Ok(([(CONTENT_TYPE, image::guess_format(&picture)?.to_mime_type())], picture))
}

async fn start(State(own): State<OwnDemo>, Json(name): Json<String>) -> Answer {
    let game = kibitz_games::find(&name).context("there is no such built-in game")?;
    let mut demo = Command::from(kibitz_run::program::command()?);
    own.stop().await;
    let demos = kibitz_files::state_folder()?.join("demos");
    kibitz_files::create_folder(&demos)?;
    let folder =
        tempfile::Builder::new().prefix(&format!("{}-", game.name)).tempdir_in(demos)?.keep();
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
