//! Playing any game against kibitz. The browser keeps the match, and each request has all of it.

mod objection;
mod source;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::routing::{get, post};
use axum::{Json, Router};
use kibitz_board::{Board, Game, Position, Size};
use kibitz_games::NamedGame;
use kibitz_languages::english;
use kibitz_play::{Click, MoveNotation, clicks};
use kibitz_playing::{BoardContest, BoardReader, Contest, Search, TOP_LEVEL};
use kibitz_rules::{BoardGame, State};
use serde::Deserialize;
use serde_json::{Value, json};

use self::source::Source;
use crate::{aside, setting};

const THINKING_TIME: Duration = Duration::from_millis(700);
/// The browser gets a board for each move. Amazons has up to some 3,000.
const MOST_MOVES: usize = 20_000;

pub fn routes() -> Router {
    let names = Vec::from_iter(kibitz_games::ALL.iter().map(|game| game.name));
    Router::new()
        .route("/games", get(async move || Json(names)))
        .route("/open", post(async |Json(source)| aside(move || open(&source)).await))
        .route("/moves", post(async |Json(played)| aside(move || moves(&played)).await))
        .route("/reply", post(async |Json(request)| aside(move || reply(&request)).await))
        .route("/why", post(async |Json(request)| aside(move || why(&request)).await))
}

/// A match so far.
#[derive(Deserialize)]
struct Played {
    rules: Source,
    /// From the start.
    boards: Vec<String>,
}

impl Played {
    fn read(&self) -> Result<(NamedGame, Vec<Board>)> {
        let named = self.rules.open()?;
        let reader = BoardReader::new(named.game.setting());
        let boards = self.boards.iter().map(|text| reader.read(text)).collect::<Result<_>>()?;
        Ok((named, boards))
    }
}

/// The state at the last of a match's `boards`.
fn state_after(game: &BoardGame, boards: &[Board]) -> Result<State> {
    let (&board, history) = boards.split_last().context("the match has no board")?;
    let to_move = game.initial().to_move.after(history.len());
    Ok(game.replay(history, Position { board, to_move }))
}

fn open(source: &Source) -> Result<Value> {
    let named = source.open()?;
    let start = named.game.initial();
    Ok(json!({
        "setting": setting::describe(named.game.setting()),
        "start": start.board,
        "english": named.rules.as_ref().and_then(|rules| english::print(rules).ok()),
        "warnings": named.warnings(),
        "takes_size": source.takes_size(),
    }))
}

fn moves(played: &Played) -> Result<Value> {
    let (named, boards) = played.read()?;
    let (game, state) = (&named.game, state_after(&named.game, &boards)?);
    let kibitz_playing::Answer { moves: nexts, outcome, .. } =
        kibitz_playing::Answer::new(game, &state);
    let last = last_move(game, &boards);
    named.check()?;
    let (moves, mut hands) = (with_clicks(&state, &nexts)?, serde_json::Map::new());
    for &(piece, _) in &game.setting().hands {
        hands.insert(piece.letter().into(), game.hand(&state, piece).into());
    }
    Ok(json!({
        "to_move": state.to_move,
        "outcome": outcome,
        "moves": moves,
        "hands": hands,
        "last": last,
    }))
}

/// Each of the boards `nexts`, with the series of clicks that lead to it.
pub fn with_clicks(position: &Position, nexts: &[Board]) -> Result<Value> {
    ensure!(nexts.len() <= MOST_MOVES, "there are over {MOST_MOVES} moves, too many for the page");
    let moves = nexts.iter().zip(clicks(position, nexts)).map(|(board, series)| {
        let series = series.iter().map(|clicks| describe_clicks(board.size(), clicks));
        json!({"board": board, "series": Vec::from_iter(series)})
    });
    Ok(moves.collect())
}

/// The name of the move that led to the last of `boards`.
fn last_move(game: &BoardGame, boards: &[Board]) -> Option<String> {
    let (last, earlier) = boards.split_last()?;
    let before = state_after(game, earlier).ok()?;
    let nexts = game.moves(&before);
    let index = nexts.iter().position(|next| next == last)?;
    Some(MoveNotation::new(game.setting()).names(&before, &nexts).swap_remove(index))
}

fn describe_clicks(size: Size, clicks: &[Click]) -> Value {
    let describe = |click: &Click| match *click {
        Click::Lift(at) => json!({"does": "lift", "at": size.index(at)}),
        Click::Land(at, None) => json!({"does": "land", "at": size.index(at)}),
        Click::Land(at, Some(over)) => {
            json!({"does": "land", "at": size.index(at), "over": size.index(over)})
        }
        Click::Put(at) => json!({"does": "put", "at": size.index(at)}),
        Click::Remove(at) => json!({"does": "remove", "at": size.index(at)}),
    };
    clicks.iter().map(describe).collect()
}

#[derive(Deserialize)]
struct ReplyRequest {
    #[serde(flatten)]
    played: Played,
    level: u8,
}

fn reply(ReplyRequest { played, level }: &ReplyRequest) -> Result<Value> {
    let (named, boards) = played.read()?;
    let state = state_after(&named.game, &boards)?;
    let mut contest = BoardContest::new(named, Search::Best, THINKING_TIME)?;
    let (next, ..) = contest.choose(&state, (*level).clamp(1, TOP_LEVEL), rand::random())?;
    Ok(json!(next.board))
}

#[derive(Deserialize)]
struct WhyRequest {
    #[serde(flatten)]
    played: Played,
    /// The squares that were clicked, which begin no legal turn.
    squares: Vec<usize>,
}

fn why(WhyRequest { played, squares }: &WhyRequest) -> Result<Value> {
    let (named, boards) = played.read()?;
    Ok(json!(named.rules.and_then(|rules| objection::find(&rules, &boards, squares))))
}
