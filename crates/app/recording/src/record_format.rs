//! The formats in which recorded games are written.

use std::path::Path;

use anyhow::Result;
use kibitz_archives::{Collection, Format};
use kibitz_board::Recordable;
use kibitz_dice::Seed;
use kibitz_games::NamedGame;
use kibitz_play::random_game;
use kibitz_records::sgf::{self, Header, Kind};
use kibitz_records::{Transcript, log};

/// So many turns of a random game tell whether a format can hold a game's moves.
const TELLING_TURNS: u32 = 60;

/// A format for recorded games.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RecordFormat {
    /// Of a game that SGF knows as this.
    Sgf(Kind),
    /// For chess and Othello.
    Pgn,
    /// For checkers and international draughts.
    Pdn,
    /// A game log, which holds any game.
    Log,
}

impl RecordFormat {
    /// The one that players of a game use. With no `named` game, it is Go.
    pub fn usual(named: Option<&NamedGame>) -> Self {
        Self::fitting(named).next().unwrap_or(Self::Log)
    }

    /// The one that `path` names. It fails if that cannot hold the game, or the file cannot be written.
    pub fn of(path: &Path, named: Option<&NamedGame>) -> Result<Self> {
        let all = Vec::from_iter(Self::fitting(named));
        kibitz_files::check_output(path, &Vec::from_iter(all.iter().map(|own| own.extension())))?;
        let is_named = |own: &&Self| kibitz_files::has_extension(path, &[own.extension()]);
        Ok(all.iter().find(is_named).or(all.first()).copied().unwrap_or(Self::Log))
    }

    fn fitting(named: Option<&NamedGame>) -> impl Iterator<Item = Self> {
        let holds = move |format: Format| {
            let sample = |own: &NamedGame| random_game(&own.game, Seed(0), 0, TELLING_TURNS).into();
            named.is_some_and(|own| format.write(&[sample(own)]).is_ok())
        };
        let sgf = named
            .is_none_or(|own| own.game.setting().legend().is_plain())
            .then(|| Self::Sgf(kind(named)));
        let others = [(Format::Pgn, Self::Pgn), (Format::Pdn, Self::Pdn)].into_iter();
        sgf.into_iter()
            .chain(others.filter(move |own| holds(own.0)).map(|own| own.1))
            .chain([Self::Log])
    }

    /// With no dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Sgf(_) => "sgf",
            Self::Pgn => "pgn",
            Self::Pdn => "pdn",
            Self::Log => "jsonl",
        }
    }

    /// The text of a file of `games`.
    pub fn text(self, games: &[(Transcript, Header)]) -> Result<String> {
        Ok(match self {
            Self::Sgf(kind) => {
                games.iter().map(|(game, header)| sgf::write(game, kind, header)).collect()
            }
            Self::Pgn => Format::Pgn.write_recorded(games)?,
            Self::Pdn => Format::Pdn.write_recorded(games)?,
            Self::Log => games.iter().map(|(game, _)| game.to_log().to_line()).collect(),
        })
    }

    /// The games of `game` in a file's text; none if it has anything else.
    pub(crate) fn read(self, text: &str, game: &impl Recordable) -> Vec<(Transcript, Header)> {
        let records = match self {
            Self::Sgf(_) => return sgf::read(text, game).unwrap_or_default(),
            Self::Log => log::read(text).unwrap_or_default(),
            Self::Pgn | Self::Pdn => {
                let mut collection = Collection::default();
                let added = collection.add(&format!("games.{}", self.extension()), text.as_bytes());
                let games = added.and_then(|_| collection.finish()).map(|own| own.log.games);
                games.unwrap_or_default().into_iter().map(|own| own.record).collect()
            }
        };
        let size = game.board(&game.initial()).size();
        let games = records.iter().filter_map(Transcript::from_log);
        games
            .filter(|own| own.start.board.size() == size)
            .map(|own| (own, Header::default()))
            .collect()
    }
}

/// The game that SGF knows these rules as, on whatever board.
fn kind(named: Option<&NamedGame>) -> Kind {
    let Some(named) = named else { return Kind::Go };
    let is_same = |name| {
        let both = named.rules.as_ref().zip(kibitz_games::find(name));
        both.is_some_and(|(rules, game)| rules.is_played_as(&game.rules()))
    };
    let known = [("gomoku", Kind::Gomoku), ("othello", Kind::Othello)];
    known.into_iter().find(|(name, _)| is_same(name)).map_or(Kind::Other, |(_, kind)| kind)
}
