//! Learning from the games that a person has clicked, and playing by the result. The browser keeps the lesson.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::routing::post;
use axum::{Json, Router};
use kibitz_board::{Board, Player, Position};
use kibitz_games::NamedGame;
use kibitz_interpret::Language;
use kibitz_languages::english;
use kibitz_learn::Question;
use kibitz_play::move_names;
use kibitz_playing::{BoardContest, Contest, Search, TOP_LEVEL};
use kibitz_records::log::{self, Record, Watched};
use kibitz_rules::State;
use kibitz_teaching::Study;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Answer, aside};

const LEARNING_TIME: Duration = Duration::from_secs(20);
const THINKING_TIME: Duration = Duration::from_millis(700);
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
        .route("/moves", post(moves))
        .route("/reply", post(reply))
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
        Ok(language.print(&english::read(&english)?)?.into())
    })
    .await
}

#[derive(Deserialize)]
struct Situation {
    english: String,
    board: Board,
    to_move: Player,
    level: u8,
}

impl Situation {
    fn read(&self) -> Result<(NamedGame, State)> {
        let named = NamedGame::new("the rules", &english::read(&self.english)?)?;
        let (ours, theirs) = (self.board.size(), named.game.size());
        ensure!(ours == theirs, "the board is {ours}, but the game's is {theirs}");
        let state = named.game.state(Position { board: self.board, to_move: self.to_move });
        Ok((named, state))
    }
}

async fn moves(Json(situation): Json<Situation>) -> Answer {
    aside(move || {
        let (NamedGame { game, .. }, state) = situation.read()?;
        let kibitz_playing::Answer { moves: boards, outcome, .. } =
            kibitz_playing::Answer::new(&game, &state);
        let named = move_names(&state, &boards).into_iter().zip(boards);
        let moves = named.map(|(name, board)| json!({"name": name, "board": board}));
        Ok(json!({"outcome": outcome, "moves": Vec::from_iter(moves)}))
    })
    .await
}

async fn reply(Json(situation): Json<Situation>) -> Answer {
    aside(move || {
        let ((named, state), level) = (situation.read()?, situation.level.clamp(1, TOP_LEVEL));
        let mut contest = BoardContest::new(named, Search::Best, THINKING_TIME)?;
        Ok(json!(contest.choose(&state, level, rand::random())?.0.board))
    })
    .await
}
