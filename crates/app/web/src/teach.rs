//! Learning from the games that a person has clicked or opened. The browser keeps the lesson.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::routing::post;
use axum::{Json, Router};
use kibitz_archives::{Collected, Collection};
use kibitz_board::{Owner, Piece, Player, Position};
use kibitz_files::Fault;
use kibitz_interpret::Language;
use kibitz_languages::english;
use kibitz_learn::{About, Error, Learner, Question};
use kibitz_records::log::Log;
use kibitz_rules::{Kind, Notation, Rules, Setting};
use kibitz_teaching::Study;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Answer, aside, setting};

const LEARNING_TIME: Duration = Duration::from_secs(60);
/// The page gets so many questions, and so many oddities.
const MOST_SHOWN: usize = 8;
/// That of a side's or a kind's name, in letters.
const LONGEST_NAME: usize = 24;

/// The last study, so that one more answer does not take a whole new one.
type Last = Arc<Mutex<Option<(Option<Names>, Study)>>>;

pub fn routes() -> Router {
    let learning = async |State(last), Json(subject)| aside(move || learn(&last, subject)).await;
    Router::new()
        .route("/open", post(async |Query(file), bytes| aside(move || open(&file, &bytes)).await))
        .route("/learn", post(learning))
        .route("/print", post(print))
        .with_state(Last::default())
}

#[derive(Deserialize)]
struct File {
    name: String,
}

fn open(File { name }: &File, bytes: &Bytes) -> Result<Value> {
    let mut collection = Collection::default();
    collection.add(name, bytes)?;
    let Collected { log, setting, remarks } = collection.finish()?;
    let setting = setting.as_ref().map(setting::describe);
    Ok(json!({"games": log.games, "answers": log.answers, "setting": setting, "remarks": remarks}))
}

#[derive(Deserialize)]
struct Subject {
    log: String,
    names: Option<Names>,
}

/// The part of the page's setting that is only words.
#[derive(Clone, PartialEq, Deserialize)]
struct Names {
    sides: BTreeMap<Player, String>,
    notation: String,
    pieces: BTreeMap<char, Named>,
}

#[derive(Clone, PartialEq, Deserialize)]
struct Named {
    kind: String,
    owner: Owner,
}

impl Names {
    fn setting(&self, start: Position) -> Result<Setting> {
        for name in self.sides.values().chain(self.pieces.values().map(|own| &own.kind)) {
            let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ');
            ensure!(
                is_word && (1..=LONGEST_NAME).contains(&name.len()),
                "a name must be a word of letters"
            );
        }
        let kind = |(&letter, Named { kind, owner }): (&char, &Named)| Kind {
            name: kind.clone(),
            pieces: Vec::from_iter(Piece::new(*owner, letter)),
        };
        let name =
            |side: Player| self.sides.get(&side).filter(|own| **own != side.to_string()).cloned();
        Ok(Setting {
            kinds: self.pieces.iter().map(kind).collect(),
            names: Player::BOTH.map(name),
            notation: Notation::ALL
                .into_iter()
                .find(|own| own.name() == self.notation)
                .unwrap_or_default(),
            ..Setting::new(start)
        })
    }
}

fn learn(last: &Last, Subject { log, names }: Subject) -> Result<Value> {
    let (log, last) = (Log::read(&log)?, || last.lock().unwrap_or_else(PoisonError::into_inner));
    let start = log.games.iter().flat_map(|game| game.record.positions()).next();
    let setting =
        names.as_ref().zip(start).map(|(names, start)| names.setting(start)).transpose()?;
    let learner = Learner { timeout: Some(LEARNING_TIME), names: setting, ..Learner::default() };
    let earlier = last().take().filter(|own| own.0 == names).map(|own| own.1);
    let study = match Study::after(earlier, log, learner) {
        Err(Error::NoFit { total, unexplained }) => {
            bail!(
                "kibitz finds no rules that fit: {} of {total} turns stay unexplained. It needs to see each kind of turn a few times",
                unexplained.len()
            )
        }
        study => study?,
    };
    let rules = &study.learned.rules;
    let question = |Question { asked, about, position, text, .. }: &Question| {
        let about = if *about == About::Move { "move" } else { "end" };
        json!({"asked": asked, "about": about, "to_move": position.to_move, "text": text})
    };
    let lateness = study
        .learned
        .timed_out
        .then(|| "The time ran out, so these are the best rules so far.".into());
    let answer = json!({
        "english": english::print(rules)?,
        "rules": rules.to_string(),
        "start": rules.setting.initial.board,
        "questions": Vec::from_iter(study.learned.questions.iter().take(MOST_SHOWN).map(question)),
        "oddities": Vec::from_iter(lateness.into_iter().chain(study.oddities()).take(MOST_SHOWN)),
    });
    *last() = Some((names, study));
    Ok(answer)
}

/// Rules come in kibitz's own language, which no interpreter runs.
#[derive(Deserialize)]
struct Printing {
    rules: String,
    file: String,
}

async fn print(Json(Printing { rules, file }): Json<Printing>) -> Answer {
    aside(move || {
        let language = Language::of(Path::new(&file)).context("kibitz has no such language")?;
        Ok(language.print(&Rules::read(&rules, None).map_err(Fault::all)?)?.into())
    })
    .await
}
