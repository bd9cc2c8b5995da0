//! A recording's games, as the page shows and changes them.

use anyhow::{Context, Result};
use kibitz_record::{Correction, Go, Review, Transcript, Turn, sgf};
use kibitz_rules::{Board, BoardGame, Square};
use serde::Deserialize;
use serde_json::{Value, json};

use super::reading::Album;
use crate::commands::transcribe::sheet::{points, result};

pub struct Sheet {
    review: Review,
    pub album: Album,
    warnings: Vec<String>,
    /// The rules, if the game is not Go.
    gomoku: Option<BoardGame>,
    games: Vec<Transcript>,
    /// Tells this recording's pictures from those of another.
    id: u32,
}

/// Games and moves count from 0, as they are described.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Change {
    Place { game: usize, turn: usize, at: Option<[u8; 2]> },
    Remove { game: usize, turn: usize },
    Undo,
    Rules { is_go: bool },
}

/// As typed; empty if nothing was.
#[derive(Deserialize)]
pub struct Heading {
    black: String,
    white: String,
    komi: String,
    result: String,
}

impl Sheet {
    pub fn new(review: Review, album: Album, warnings: Vec<String>) -> Result<Self> {
        let mut sheet =
            Self { review, album, warnings, gomoku: None, games: Vec::new(), id: rand::random() };
        sheet.change(Change::Rules { is_go: true }).map(|()| sheet)
    }

    pub fn change(&mut self, change: Change) -> Result<()> {
        match change {
            Change::Place { game, turn, at } => {
                return self.correct(
                    game,
                    turn,
                    Correction::At(at.map(|[row, col]| Square { row, col })),
                );
            }
            Change::Remove { game, turn } => return self.correct(game, turn, Correction::NoMove),
            Change::Undo => self.review.undo(),
            Change::Rules { is_go: true } => self.gomoku = None,
            Change::Rules { is_go: false } => {
                let mut rules =
                    kibitz_games::find("gomoku").context("gomoku is not built in")?.rules();
                rules.initial.board = Board::empty(self.review.size());
                self.gomoku = Some(BoardGame::compile(&rules)?);
            }
        }
        self.games = match &self.gomoku {
            Some(gomoku) => self.review.games(gomoku),
            None => self.review.games(&Go::new(self.review.size())),
        };
        Ok(())
    }

    fn correct(&mut self, game: usize, turn: usize, correction: Correction) -> Result<()> {
        let game = self.games.get(game).context("the record has no such game")?;
        let index = turn.saturating_add(game.turns.len() - self.shown(game).turns.len());
        self.games = match &self.gomoku {
            Some(gomoku) => self.review.correct(gomoku, game, index, correction)?,
            None => self.review.correct(&Go::new(self.review.size()), game, index, correction)?,
        };
        Ok(())
    }

    fn shown(&self, game: &Transcript) -> Transcript {
        if self.gomoku.is_none() { game.clone().with_handicap() } else { game.clone() }
    }

    pub fn describe(&self) -> Value {
        let turn = |turn: &Turn| {
            let (frame, picture) = self.review.witness(turn);
            json!({
                "player": turn.player, "board": turn.board, "at": turn.square.map(|at| [at.row, at.col]),
                "picture": picture, "frame": frame, "is_told": turn.is_told,
                "place": turn.square.and_then(|square| self.album.place(frame, square)),
                "doubt": turn.doubt.map(|doubt| doubt.to_string()),
            })
        };
        let game = |game: Transcript| {
            json!({
                "start": game.start.board, "turns": Vec::from_iter(game.turns.iter().map(turn)),
                "unexplained": Vec::from_iter(game.unexplained.iter().map(|at| [at.row, at.col])),
            })
        };
        json!({
            "id": self.id, "is_go": self.gomoku.is_none(), "corrections": self.review.corrections(),
            "games": Vec::from_iter(self.games.iter().map(|one| game(self.shown(one)))),
            "warnings": self.warnings,
        })
    }

    pub fn sgf(&self, heading: Heading) -> Result<String> {
        let given = |text: String| Some(text).filter(|text| !text.trim().is_empty());
        let header = sgf::Header {
            black: given(heading.black),
            white: given(heading.white),
            komi: given(heading.komi).map(|text| points(&text).context("komi")).transpose()?,
            result: given(heading.result)
                .map(|text| result(&text).context("result"))
                .transpose()?,
        };
        let write = if self.gomoku.is_none() { sgf::go } else { sgf::other };
        Ok(self.games.iter().map(|game| write(game, &header)).collect())
    }
}
