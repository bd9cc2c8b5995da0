//! The file that the games go to, and what is written at its head.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use kibitz_nodes::output;
use kibitz_record::{Transcript, sgf};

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

impl Sheet {
    fn has(&self, extension: &str) -> bool {
        self.out
            .as_ref()
            .and_then(|out| out.extension())
            .is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// Fails now for what would fail after a long recording.
    pub fn check(&self) -> Result<()> {
        self.out.iter().try_for_each(|out| files::check_output(out, &["sgf", "jsonl"]))
    }

    pub fn write(&self, games: &[Transcript], is_go: bool) -> Result<()> {
        let Self { black, white, komi, result, .. } = self;
        let header = sgf::Header {
            black: black.clone(),
            white: white.clone(),
            komi: *komi,
            result: result.clone(),
        };
        let text = String::from_iter(games.iter().map(|game| match (self.has("jsonl"), is_go) {
            (true, _) => game.to_log().to_line(),
            (false, true) => sgf::go(game, &header),
            (false, false) => sgf::other(game, &header),
        }));
        match &self.out {
            Some(out) => output::write(out, text),
            None => Ok(io::stdout().write_all(text.as_bytes())?),
        }
    }
}
