//! The file that the games go to, and what is written at its head.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use kibitz_files::Origin;
use kibitz_languages::english;
use kibitz_records::sgf::{self, Header, Kind};
use kibitz_records::{Recordable, Transcript, log};
use kibitz_rules::form::Rules;

use crate::files;

#[derive(Debug, clap::Args)]
pub struct Sheet {
    /// An .sgf file, or a .jsonl game log for `kibitz learn` [default: SGF on standard output]
    #[arg(short, long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Black's name
    #[arg(long, value_name = "NAME")]
    black: Option<String>,
    /// White's name
    #[arg(long, value_name = "NAME")]
    white: Option<String>,
    /// White's compensation, such as 6.5
    #[arg(long, value_name = "POINTS", value_parser = points, allow_hyphen_values = true)]
    komi: Option<f64>,
    /// Such as B+R, W+2.5, W+T or 0 for a draw
    #[arg(long, value_parser = result)]
    result: Option<String>,
}

pub fn points(text: &str) -> Result<f64> {
    let points = text.trim().replace(',', ".").parse::<f64>().ok();
    points
        .filter(|points| points.abs() <= 400.0)
        .context("it must be a number of points, such as 6.5")
}

/// In SGF's own spelling.
pub fn result(text: &str) -> Result<String> {
    let text = text.to_uppercase().replace(' ', "");
    Ok(match text.split_once('+').unwrap_or((&text, "")) {
        ("0" | "DRAW" | "JIGO", "") => "0".into(),
        ("VOID", "") => "Void".into(),
        ("?", "") => text,
        (side @ ("B" | "W" | "BLACK" | "WHITE"), how) => match how {
            "" => format!("{side:.1}+"),
            "R" | "RESIGN" | "T" | "TIME" | "F" | "FORFEIT" => format!("{side:.1}+{how:.1}"),
            _ => format!("{side:.1}+{}", points(how)?.abs()),
        },
        _ => bail!("it must be like B+R, W+2.5, W+T, or 0 for a draw"),
    })
}

/// The game that SGF knows these rules as, on whatever board.
pub fn kind(rules: &Rules) -> Kind {
    let is_same = |name| {
        let known =
            kibitz_games::find(name).map(|game| Rules { initial: rules.initial, ..game.rules() });
        known.is_some_and(|known| {
            english::print(&known)
                .ok()
                .is_some_and(|known| english::print(rules).is_ok_and(|own| own == known))
        })
    };
    let known = [("gomoku", Kind::Gomoku), ("othello", Kind::Othello)];
    known.into_iter().find(|(name, _)| is_same(name)).map_or(Kind::Other, |(_, kind)| kind)
}

impl Sheet {
    /// Fails now for what would fail after a long recording.
    pub fn check(&self) -> Result<()> {
        self.out.iter().try_for_each(|out| files::check_output(out, &["sgf", "jsonl"]))
    }

    pub fn writer(&self, kind: Kind) -> Writer<'_> {
        let Self { black, white, komi, result, out } = self;
        let header = Header {
            black: black.clone(),
            white: white.clone(),
            komi: *komi,
            result: result.clone(),
        };
        Writer { out: out.as_deref(), kind, header, is_live: false, earlier: Vec::new() }
    }
}

pub struct Writer<'a> {
    out: Option<&'a Path>,
    kind: Kind,
    header: Header,
    is_live: bool,
    /// The games that were in the file before a live recording began.
    earlier: Vec<(Transcript, Header)>,
}

impl Writer<'_> {
    /// For a live recording of `game`, which may go on from what the file holds.
    pub fn live(mut self, game: &impl Recordable) -> Self {
        self.is_live = true;
        let Some(Ok(text)) = self.out.map(files::log_text) else {
            return self;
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
        self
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
