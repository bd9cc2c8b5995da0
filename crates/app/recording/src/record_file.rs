//! The file that the games go to.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use kibitz_board::Recordable;
use kibitz_files::Origin;
use kibitz_games::NamedGame;
use kibitz_records::sgf::{self, Header, Kind};
use kibitz_records::{Transcript, log, log_file};
use kibitz_rules::Rules;

/// The game that SGF knows these rules as, on whatever board.
fn kind(rules: &Rules) -> Kind {
    let is_same =
        |name| kibitz_games::find(name).is_some_and(|game| rules.is_played_as(&game.rules()));
    let known = [("gomoku", Kind::Gomoku), ("othello", Kind::Othello)];
    known.into_iter().find(|(name, _)| is_same(name)).map_or(Kind::Other, |(_, kind)| kind)
}

/// Where recorded games go.
pub struct RecordFile<'a> {
    out: Option<&'a Path>,
    kind: Kind,
    header: Header,
    is_live: bool,
    /// The games that were in the file before a live recording began.
    earlier: Vec<(Transcript, Header)>,
}

impl<'a> RecordFile<'a> {
    /// An SGF file or a game log, as its name says; or with none, SGF on standard output.
    pub fn new(out: Option<&'a Path>, header: Header) -> Self {
        Self { out, kind: Kind::Go, header, is_live: false, earlier: Vec::new() }
    }

    /// For another game than Go.
    pub fn of_game(self, named: &NamedGame) -> Self {
        Self { kind: named.rules.as_ref().map_or(Kind::Other, kind), ..self }
    }

    /// For a live recording, which is written as it goes, and may go on from what the file holds.
    pub fn live(self) -> Self {
        Self { is_live: true, ..self }
    }

    /// Reads the file's games, if the recording is live.
    pub(crate) fn load(&mut self, game: &impl Recordable) {
        let Some(Ok(text)) = self.out.filter(|_| self.is_live).map(log_file::text) else {
            return;
        };
        self.earlier = if self.is_log() {
            let size = game.board(&game.initial()).size();
            let records = log::read(&text).unwrap_or_default();
            let games = records.iter().filter_map(Transcript::from_log);
            games
                .filter(|game| game.start.board.size() == size)
                .map(|game| (game, Header::default()))
                .collect()
        } else {
            sgf::read(&text, game).unwrap_or_default()
        };
    }

    /// The game that the recording may go on from.
    pub fn last_game(&self) -> Option<&Transcript> {
        self.earlier.last().map(|(game, _)| game)
    }

    fn is_log(&self) -> bool {
        self.out.is_some_and(|out| kibitz_files::has_extension(out, &["jsonl"]))
    }

    fn text(&self, games: &[(Transcript, Header)]) -> String {
        let text = |(game, header): &(Transcript, Header)| match self.is_log() {
            true => game.to_log().to_line(),
            false => sgf::write(game, self.kind, header),
        };
        games.iter().map(text).collect()
    }

    /// Writes the games so far, if they are live and go to a file. Those must outlast a crash.
    pub fn keep(&self, games: &[Transcript]) -> Result<()> {
        if self.is_live && self.out.is_some() { self.write(games) } else { Ok(()) }
    }

    /// A file that is there is left alone until a move has been seen.
    pub fn write(&self, games: &[Transcript]) -> Result<()> {
        let mut all = Vec::from_iter(games.iter().map(|game| (game.clone(), self.header.clone())));
        let Some(out) = self.out else {
            return Ok(io::stdout().write_all(self.text(&all).as_bytes())?);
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
            kibitz_files::adopt(out, self.text(&self.earlier));
        }
        kibitz_files::write(out, self.text(&all), Origin::Recorded)
    }
}
