//! A recording's games, as the page shows and changes them.

use std::fs;

use anyhow::{Context, Result, ensure};
use kibitz_board::{Size, Square};
use kibitz_games::Go;
use kibitz_recorder::{Correction, Edit, Review};
use kibitz_records::{Transcript, Turn, sgf};
use kibitz_rules::BoardGame;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::reading::{Evidence, Places, picture_path};
use super::store::{CORRECTIONS, EVIDENCE, Folder, HEADING};
use crate::header::{points, result};

pub struct OpenRecording {
    folder: Folder,
    review: Review,
    places: Places,
    warnings: Vec<String>,
    go: Go,
    /// The rules, if the game is not Go.
    gomoku: Option<BoardGame>,
    games: Vec<Transcript>,
    /// That of the corrections which the games agree with.
    revision: Option<u64>,
}

/// What the person has said of a recording.
#[derive(Default, Serialize, Deserialize)]
struct Corrections {
    /// It rises with each change.
    revision: u64,
    is_gomoku: bool,
    edits: Vec<Edit>,
}

/// A correction. Games and moves count from 0, as they are described.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is one of the page's buttons")]
pub enum Change {
    Place { game: usize, turn: usize, at: Option<[u8; 2]> },
    Remove { game: usize, turn: usize },
    Undo,
    Rules { is_go: bool },
}

/// As typed; empty if nothing was.
#[derive(Default, Serialize, Deserialize)]
pub struct Heading {
    black: String,
    white: String,
    komi: String,
    result: String,
}

impl OpenRecording {
    /// It has no games until it has caught up.
    pub fn open(folder: Folder) -> Result<Self> {
        let evidence = folder.load(EVIDENCE)?.context("there is no such recording")?;
        let Evidence { size: [rows, cols], frames, places, warnings } = evidence;
        let review = Size::new(rows.into(), cols.into()).and_then(|size| Review::of(size, frames));
        let review =
            review.with_context(|| format!("{} is damaged", folder.path(EVIDENCE).display()))?;
        Ok(Self {
            folder,
            go: Go::new(review.size())?,
            review,
            places,
            warnings,
            gomoku: None,
            games: Vec::new(),
            revision: None,
        })
    }

    /// Takes in the stored corrections, which another server may have changed.
    pub fn catch_up(&mut self) -> Result<()> {
        let Corrections { revision, is_gomoku, edits } =
            self.folder.load(CORRECTIONS)?.unwrap_or_default();
        if self.revision != Some(revision) {
            ensure!(
                self.review.restore(edits),
                "{} is damaged",
                self.folder.path(CORRECTIONS).display()
            );
            self.gomoku = is_gomoku.then(|| gomoku(self.review.size())).transpose()?;
            self.infer();
            self.revision = Some(revision);
        }
        Ok(())
    }

    /// Makes and stores a change, unless the recording is no longer that of `revision`.
    pub fn change(&mut self, revision: u64, change: Change) -> Result<()> {
        ensure!(
            self.revision == Some(revision),
            "this recording has been changed in another tab; here it is as it is now"
        );
        match change {
            Change::Place { game, turn, at } => {
                self.correct(game, turn, Correction::At(at.map(|[row, col]| Square { row, col })))?;
            }
            Change::Remove { game, turn } => self.correct(game, turn, Correction::NoMove)?,
            Change::Undo => {
                self.review.undo();
                self.infer();
            }
            Change::Rules { is_go } => {
                self.gomoku = (!is_go).then(|| gomoku(self.review.size())).transpose()?;
                self.infer();
            }
        }
        let (revision, edits) = (revision + 1, self.review.corrections().to_vec());
        let saved = self
            .folder
            .save(CORRECTIONS, Corrections { revision, is_gomoku: self.gomoku.is_some(), edits });
        // A change that is not stored is forgotten at the next catching up.
        self.revision = saved.is_ok().then_some(revision);
        saved
    }

    fn infer(&mut self) {
        self.games = match &self.gomoku {
            Some(gomoku) => self.review.games(gomoku),
            None => self.review.games(&self.go),
        };
    }

    pub fn jpeg(&self, frame: usize) -> Result<Vec<u8>> {
        let (&kept, _) =
            self.places.range(..=frame).next_back().context("there is no such picture")?;
        Ok(fs::read(picture_path(&self.folder, kept))?)
    }

    fn place(&self, frame: usize, square: Square) -> Option<&[f32; 2]> {
        self.places.range(..=frame).next_back()?.1.get(self.review.size().index(square))
    }

    fn correct(&mut self, game: usize, turn: usize, correction: Correction) -> Result<()> {
        let game = self.games.get(game).context("the record has no such game")?;
        let index = turn.saturating_add(game.turns.len() - self.shown(game).turns.len());
        self.games = match &self.gomoku {
            Some(gomoku) => self.review.correct(gomoku, game, index, correction)?,
            None => self.review.correct(&self.go, game, index, correction)?,
        };
        Ok(())
    }

    fn shown(&self, game: &Transcript) -> Transcript {
        if self.gomoku.is_none() { game.clone().with_handicap() } else { game.clone() }
    }

    pub fn describe(&self) -> Result<Value> {
        let turn = |turn: &Turn| {
            let (frame, picture) = self.review.witness(turn);
            json!({
                "player": turn.player, "board": turn.board, "at": turn.square.map(|at| [at.row, at.col]),
                "picture": picture, "frame": frame, "is_told": turn.is_told,
                "place": turn.square.and_then(|square| self.place(frame, square)),
                "doubt": turn.doubt.map(|doubt| doubt.to_string()),
            })
        };
        let game = |game: Transcript| {
            json!({
                "start": game.start.board, "turns": Vec::from_iter(game.turns.iter().map(turn)),
                "unexplained": Vec::from_iter(game.unexplained.iter().map(|at| [at.row, at.col])),
            })
        };
        Ok(json!({
            "revision": self.revision, "is_go": self.gomoku.is_none(), "corrections": self.review.corrections().len(),
            "games": Vec::from_iter(self.games.iter().map(|one| game(self.shown(one)))),
            "warnings": self.warnings, "heading": self.folder.load::<Heading>(HEADING)?.unwrap_or_default(),
        }))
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
        let kind = if self.gomoku.is_none() { sgf::Kind::Go } else { sgf::Kind::Gomoku };
        Ok(self.games.iter().map(|game| sgf::write(game, kind, &header)).collect())
    }
}

fn gomoku(size: Size) -> Result<BoardGame> {
    let rules = kibitz_games::find("gomoku").context("gomoku is not built in")?.resized(size)?;
    Ok(BoardGame::new(&rules)?)
}
