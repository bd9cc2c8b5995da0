//! Learning from the games that a person has clicked. The browser keeps the lesson.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::routing::post;
use axum::{Json, Router};
use kibitz_files::Fault;
use kibitz_interpret::Language;
use kibitz_languages::english;
use kibitz_learn::Question;
use kibitz_records::log::{self, Record, Watched};
use kibitz_teaching::Study;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Answer, aside};

const LEARNING_TIME: Duration = Duration::from_secs(20);
/// The page gets so many questions, some to spare for those that are dismissed, and so many oddities.
const MOST_SHOWN: usize = 8;

pub fn routes() -> Router {
    Router::new()
        .route(
            "/open",
            post(async |text: String| aside(move || Ok(json!(log::read(&text)?))).await),
        )
        .route("/learn", post(async |Json(games)| aside(move || learn(games)).await))
        .route("/print", post(print))
}

fn learn(games: Vec<Record>) -> Result<Value> {
    let study =
        Study::of(&Vec::from_iter(games.into_iter().map(Watched::from)), Some(LEARNING_TIME))?;
    let way_to = study.way_finder()?;
    let mut questions = Vec::new();
    for question @ Question { position, text } in study.learned.questions.iter().take(MOST_SHOWN) {
        let way = way_to(question);
        questions.push(
            json!({"board": position.board, "to_move": position.to_move, "text": text, "way": way}),
        );
    }
    Ok(json!({
        "english": english::print(&study.learned.rules)?,
        "questions": questions,
        "oddities": Vec::from_iter(study.oddities().take(MOST_SHOWN)),
    }))
}

/// Rules come as English, which no interpreter runs.
#[derive(Deserialize)]
struct Printing {
    english: String,
    file: String,
}

async fn print(Json(Printing { english, file }): Json<Printing>) -> Answer {
    aside(move || {
        let language = Language::of(Path::new(&file)).context("kibitz has no such language")?;
        Ok(language.print(&english::read(&english).map_err(Fault::all)?)?.into())
    })
    .await
}
