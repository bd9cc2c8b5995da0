//! A run as its observer sees it, and a demo that the page can start.

use std::process::Stdio;
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};
use kibitz_bus::Policy;
use kibitz_nodes::observer::{self, Glimpse};
use kibitz_rules::Size;
use kibitz_table::Table;
use serde_json::json;
use tempfile::TempDir;
use tokio::process::{Child, Command};
use tokio::sync::Mutex;

use super::{Answer, Refusal};

/// Fast enough not to bore, and slow enough to follow the arm.
const PACE: &str = "--pace=4";

/// The demo that the page has started, and the folder for its files.
#[derive(Clone, Default)]
pub struct Stage(Arc<Mutex<Option<(Child, TempDir)>>>);

impl Stage {
    /// Ends it, and removes its files.
    pub async fn stop(&self) {
        if let Some((mut demo, _folder)) = self.0.lock().await.take() {
            drop(demo.stdin.take());
            drop(demo.wait().await);
        }
    }

    /// Whether it is running, or else why it has failed.
    async fn is_running(&self) -> Result<bool> {
        let mut stage = self.0.lock().await;
        let Some((demo, _)) = &mut *stage else { return Ok(false) };
        let Some(status) = demo.try_wait()? else { return Ok(true) };
        let log = stage.take().map(|(_, folder)| crate::files::text(&folder.path().join("log")));
        let log = log.transpose()?.unwrap_or_default();
        anyhow::ensure!(
            status.success(),
            "the demo has failed: {}",
            log.lines().last().unwrap_or_default()
        );
        Ok(false)
    }
}

pub fn routes(stage: Stage) -> Router {
    Router::new()
        .route("/about", get(about))
        .route("/run", get(run))
        .route("/picture", get(picture))
        .route("/start", post(start))
        .route("/stop", post(stop))
        .with_state(stage)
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

async fn glimpse() -> Result<Option<Glimpse>> {
    Ok(tokio::task::spawn_blocking(observer::glimpse).await?)
}

async fn run(stage: State<Stage>) -> Answer {
    let run =
        glimpse().await?.map(|glimpse| serde_json::from_str::<serde_json::Value>(&glimpse.state));
    Ok(Json(json!({"run": run.transpose()?, "is_ours": stage.is_running().await?})))
}

async fn picture() -> Result<impl IntoResponse, Refusal> {
    Ok(([(CONTENT_TYPE, "image/png")], glimpse().await?.context("nothing is running")?.picture))
}

async fn start(stage: State<Stage>, Json(name): Json<String>) -> Answer {
    let game = kibitz_games::find(&name).context("there is no such built-in game")?;
    stage.stop().await;
    let folder = tempfile::tempdir()?;
    let mut demo = Command::new(std::env::current_exe()?);
    demo.args(["demo", game.name, PACE, "--lifeline", "--out"]).arg(folder.path());
    demo.arg(format!("--games={}", game.training_games))
        .arg(format!("--seed={}", rand::random::<u16>()));
    let log = std::fs::File::create(folder.path().join("log"))?;
    let demo = demo.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log).spawn()?;
    *stage.0.0.lock().await = Some((demo, folder));
    Ok(Json(().into()))
}

async fn stop(stage: State<Stage>) -> Json<()> {
    stage.stop().await;
    Json(())
}
