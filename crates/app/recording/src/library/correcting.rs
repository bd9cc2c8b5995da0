//! A recording's games, and the changes that the page makes to them.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use kibitz_board::{Board, Game, Player, Position, Recordable, Size, Square};
use kibitz_games::{Go, NamedGame};
use kibitz_playing::BoardReader;
use kibitz_recorder::{Correction, Edit, Review, Source};
use kibitz_records::Transcript;
use kibitz_rules::{BoardGame, Setting};
use serde::{Deserialize, Serialize};

use super::reading::{Evidence, Places, picture_path};
use super::rules::{self, Choice};
use super::store::{CORRECTIONS, EVIDENCE, Folder};
use super::unknown;
use crate::RecordFormat;

/// A note on a correction is a sentence.
const LONGEST_NOTE: usize = 300;

pub struct OpenRecording {
    pub(super) folder: Folder,
    pub(super) review: Review,
    /// What the frames are from, if they are of a board of cells.
    pub(super) source: Option<Source>,
    pub(super) places: Places,
    pub(super) warnings: Vec<String>,
    /// The built-in games that its board can be of.
    pub(super) choices: Vec<&'static str>,
    pub(super) choice: Choice,
    pub(super) rules: Rules,
    pub(super) format: RecordFormat,
    pub(super) games: Vec<Transcript>,
    pub(super) notes: Vec<Note>,
    shelved: Vec<Shelved>,
    /// That of the corrections which the games agree with.
    pub(super) revision: Option<u64>,
}

pub(super) enum Rules {
    Go(Go),
    Other(Box<NamedGame>),
    Unknown,
}

/// What the person has said of a recording.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Corrections {
    /// It rises with each change.
    revision: u64,
    /// It counts only where there is no `choice`.
    is_gomoku: bool,
    choice: Option<Choice>,
    edits: Vec<Edit>,
    /// Of the last of the edits.
    notes: Vec<Note>,
    shelved: Vec<Shelved>,
}

/// The corrections that were made under other rules, in case those are chosen again.
type Shelved = (Choice, Vec<Edit>, Vec<Note>);

/// Where a correction was made, and what the page has called it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Note {
    game: usize,
    /// How many moves come before it.
    turn: usize,
    #[serde(default)]
    words: String,
}

/// A change to a recording. Games and moves count from 0, as they are described.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is one of the page's buttons")]
pub enum Change {
    Place {
        #[serde(flatten)]
        note: Note,
        at: Option<[u8; 2]>,
    },
    Replace {
        #[serde(flatten)]
        note: Note,
        board: String,
    },
    Add {
        #[serde(flatten)]
        note: Note,
        board: String,
    },
    Remove(Note),
    Start {
        #[serde(flatten)]
        note: Note,
        board: String,
        first: Player,
    },
    Undo,
    Rules {
        choice: Choice,
    },
}

impl OpenRecording {
    /// It has no games until it has caught up.
    pub fn open(folder: Folder) -> Result<Self> {
        let evidence = folder.load(EVIDENCE)?.context("there is no such recording")?;
        let Evidence { size: [rows, cols], frames, places, warnings, cells: source } = evidence;
        let review = Size::new(rows.into(), cols.into()).and_then(|size| Review::of(size, frames));
        let review =
            review.with_context(|| format!("{} is damaged", folder.path(EVIDENCE).display()))?;
        Ok(Self {
            folder,
            choices: if source.is_some() { rules::names(review.size()) } else { vec!["gomoku"] },
            review: source.into_iter().fold(review, Review::of_cells),
            source,
            places,
            warnings,
            choice: Choice::Unknown,
            rules: Rules::Unknown,
            format: RecordFormat::Log,
            games: Vec::new(),
            notes: Vec::new(),
            shelved: Vec::new(),
            revision: None,
        })
    }

    /// Takes in the stored corrections, which another server may have changed.
    pub fn catch_up(&mut self) -> Result<()> {
        let Corrections { revision, is_gomoku, choice, edits, notes, shelved } =
            self.folder.load(CORRECTIONS)?.unwrap_or_default();
        if self.revision != Some(revision) {
            ensure!(
                self.review.restore(edits),
                "{} is damaged",
                self.folder.path(CORRECTIONS).display()
            );
            let choice = choice.unwrap_or_else(|| match self.source {
                Some(source) => Choice::guess(self.review.size(), self.review.frames(), source),
                None if is_gomoku => Choice::Name("gomoku".into()),
                None => Choice::Go,
            });
            self.choose(choice)?;
            self.infer()?;
            (self.notes, self.shelved, self.revision) = (notes, shelved, Some(revision));
        }
        Ok(())
    }

    fn choose(&mut self, choice: Choice) -> Result<()> {
        let named = choice.open(self.review.size())?;
        self.format = if choice == Choice::Unknown {
            RecordFormat::Log
        } else {
            RecordFormat::usual(named.as_ref())
        };
        self.rules = match named {
            Some(named) => Rules::Other(named.into()),
            None if choice == Choice::Go => Rules::Go(Go::new(self.review.size())?),
            None => Rules::Unknown,
        };
        self.choice = choice;
        Ok(())
    }

    /// Makes and stores a change, unless the recording is no longer that of `revision`.
    pub fn change(&mut self, revision: u64, change: Change) -> Result<()> {
        ensure!(
            self.revision == Some(revision),
            "this recording has been changed in another tab; here it is as it is now"
        );
        match change {
            Change::Place { note, at } => {
                self.correct(note, Correction::At(at.map(|[row, col]| Square { row, col })))?
            }
            Change::Replace { note, board } => {
                self.correct(note, Correction::Instead(self.board(&board)?))?
            }
            Change::Add { note, board } => {
                self.correct(note, Correction::Missing(self.board(&board)?))?
            }
            Change::Remove(note) => self.correct(note, Correction::NoMove)?,
            Change::Start { note, board, first } => {
                self.correct_start(note, Position { board: self.board(&board)?, to_move: first })?
            }
            Change::Undo => {
                self.review.undo();
                self.notes.pop();
                self.infer()?;
            }
            Change::Rules { choice } => self.change_rules(choice)?,
        }
        let corrections = Corrections {
            revision: revision + 1,
            is_gomoku: false,
            choice: Some(self.choice.clone()),
            edits: self.review.corrections().to_vec(),
            notes: self.notes.clone(),
            shelved: self.shelved.clone(),
        };
        let saved = self.folder.save(CORRECTIONS, corrections);
        // A change that is not stored is forgotten at the next catching up.
        self.revision = saved.is_ok().then_some(revision + 1);
        saved
    }

    /// Stones are put down alike in any game on lines, so there the corrections stay.
    fn change_rules(&mut self, choice: Choice) -> Result<()> {
        let before = self.choice.clone();
        self.choose(choice)?;
        if self.source.is_some() {
            self.shelved.push((
                before,
                self.review.corrections().to_vec(),
                std::mem::take(&mut self.notes),
            ));
            let own = self
                .shelved
                .iter()
                .position(|own| own.0 == self.choice)
                .map(|at| self.shelved.remove(at));
            let (edits, notes) = own.map(|own| (own.1, own.2)).unwrap_or_default();
            self.shelved.retain(|own| !own.1.is_empty());
            self.notes = notes;
            self.review.restore(edits);
        }
        // If the rules fail, the next catching up brings the earlier ones back.
        self.infer().inspect_err(|_| self.revision = None)
    }

    fn infer(&mut self) -> Result<()> {
        self.games = match &self.rules {
            Rules::Go(go) => self.review.games(go),
            Rules::Other(named) => {
                let games = self.review.games(&named.game);
                named.check().map(|()| games)?
            }
            Rules::Unknown => unknown::games(self.review.size(), self.review.frames(), self.source),
        };
        Ok(())
    }

    pub fn jpeg(&self, frame: usize) -> Result<Vec<u8>> {
        let (&kept, _) =
            self.places.range(..=frame).next_back().context("there is no such picture")?;
        Ok(fs::read(picture_path(&self.folder, kept))?)
    }

    /// The setting to draw it by, unless it is on lines.
    pub fn setting(&self) -> Option<Setting> {
        match &self.rules {
            Rules::Other(named) => self.source.map(|_| named.game.setting().clone()),
            Rules::Go(_) => None,
            Rules::Unknown => {
                let pieces = Vec::from_iter(
                    self.games.iter().flat_map(|game| game.to_log().legend().pieces().to_vec()),
                );
                Some(Setting::with_pieces(self.games.first()?.start, &pieces))
            }
        }
    }

    /// The position before a turn, and the boards that the rules allow after it.
    pub fn moves(&self, game: usize, turn: usize) -> Result<(Position, Vec<Board>)> {
        fn of(
            rules: &impl Recordable,
            game: &Transcript,
            turn: usize,
        ) -> Option<(Position, Vec<Board>)> {
            let state = game.to_log().states(rules).into_iter().nth(turn)?;
            Some((
                Position { board: rules.board(&state), to_move: rules.to_move(&state) },
                rules.moves(&state),
            ))
        }
        let (game, turn) = self.locate(game, turn)?;
        let found = match &self.rules {
            Rules::Go(go) => of(go, game, turn),
            _ => of(self.other()?, game, turn),
        };
        found.context("the record has no such move")
    }

    fn other(&self) -> Result<&BoardGame> {
        let Rules::Other(named) = &self.rules else { bail!("choose the game's rules first") };
        Ok(&named.game)
    }

    fn board(&self, text: &str) -> Result<Board> {
        let Rules::Go(go) = &self.rules else {
            return BoardReader::new(self.other()?.setting()).read(text);
        };
        let empty = Recordable::board(go, &go.initial());
        BoardReader::new(&Setting::new(Position { board: empty, to_move: Player::X })).read(text)
    }

    /// A game, and the place in it of a turn that is counted as it is shown.
    fn locate(&self, game: usize, turn: usize) -> Result<(&Transcript, usize)> {
        let game = self.games.get(game).context("the record has no such game")?;
        Ok((game, turn.saturating_add(game.turns.len() - self.shown(game).turns.len())))
    }

    fn correct(&mut self, note: Note, correction: Correction) -> Result<()> {
        let (game, turn) =
            self.locate(note.game, note.turn).map(|(game, turn)| (game.clone(), turn))?;
        self.games = match &self.rules {
            Rules::Go(go) => self.review.correct(go, &game, turn, correction)?,
            _ => self.review.correct(&self.other()?.clone(), &game, turn, correction)?,
        };
        self.note(note);
        Ok(())
    }

    fn correct_start(&mut self, note: Note, start: Position) -> Result<()> {
        let game = self.locate(note.game, 0)?.0.clone();
        self.games = match &self.rules {
            Rules::Go(go) => self.review.correct_start(go, &game, start)?,
            _ => self.review.correct_start(&self.other()?.clone(), &game, start)?,
        };
        self.note(note);
        Ok(())
    }

    fn note(&mut self, note: Note) {
        self.notes.push(Note { words: note.words.chars().take(LONGEST_NOTE).collect(), ..note });
    }

    pub(super) fn shown(&self, game: &Transcript) -> Transcript {
        if let Rules::Go(_) = self.rules { game.clone().with_handicap() } else { game.clone() }
    }
}
