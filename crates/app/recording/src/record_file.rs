//! The file that the games go to.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use kibitz_board::Recordable;
use kibitz_files::Origin;
use kibitz_games::NamedGame;
use kibitz_records::sgf::Header;
use kibitz_records::{Transcript, log_file};

use crate::RecordFormat;

/// Where recorded games go.
pub struct RecordFile<'a> {
    out: Option<&'a Path>,
    format: RecordFormat,
    header: Header,
    is_live: bool,
    /// The games that were in the file before a live recording began.
    earlier: Vec<(Transcript, Header)>,
}

impl<'a> RecordFile<'a> {
    /// A file in the format that its name says; or with none, the game's usual one on standard output. With
    /// no `named` game, it is Go.
    pub fn new(out: Option<&'a Path>, named: Option<&NamedGame>, header: Header) -> Result<Self> {
        let format =
            out.map_or_else(|| Ok(RecordFormat::usual(named)), |out| RecordFormat::of(out, named))?;
        Ok(Self { out, format, header, is_live: false, earlier: Vec::new() })
    }

    /// For a live recording, which is written as it goes, and may go on from what the file holds.
    pub fn live(self) -> Self {
        Self { is_live: true, ..self }
    }

    /// Reads the file's games, if the recording is live.
    pub(crate) fn load(&mut self, game: &impl Recordable) {
        if let Some(Ok(text)) = self.out.filter(|_| self.is_live).map(log_file::text) {
            self.earlier = self.format.read(&text, game);
        }
    }

    /// The game that the recording may go on from.
    pub fn last_game(&self) -> Option<&Transcript> {
        self.earlier.last().map(|(game, _)| game)
    }

    /// Writes the games so far, if they are live and go to a file. Those must outlast a crash.
    pub fn keep(&self, games: &[Transcript]) -> Result<()> {
        if self.is_live && self.out.is_some() { self.write(games) } else { Ok(()) }
    }

    /// A file that is there is left alone until a move has been seen.
    pub fn write(&self, games: &[Transcript]) -> Result<()> {
        let mut all = Vec::from_iter(games.iter().map(|game| (game.clone(), self.header.clone())));
        let Some(out) = self.out else {
            return Ok(io::stdout().write_all(self.format.text(&all)?.as_bytes())?);
        };
        if out.is_file() && games.iter().all(|game| game.turns.is_empty()) {
            return Ok(());
        }
        if let (Some(((last, header), before)), Some(first)) =
            (self.earlier.split_last(), all.first_mut())
            && first.0.continues(last)
        {
            first.1 = self.header.clone().or(header.clone());
            all.splice(..0, before.iter().cloned());
            // A file that has more in it than these games, such as comments, is kept beside the new one.
            kibitz_files::adopt(out, self.format.text(&self.earlier)?);
        }
        match self.format.text(&all) {
            Ok(text) => kibitz_files::write(out, text, Origin::Recorded),
            // Rules that are nearly chess may allow a move that PGN has no name for.
            Err(error) => {
                let log = out.with_extension(RecordFormat::Log.extension());
                kibitz_files::write(&log, RecordFormat::Log.text(&all)?, Origin::Recorded)?;
                Err(error.context(format!("the games are in {} instead", log.display())))
            }
        }
    }
}
