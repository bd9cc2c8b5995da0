//! Reading the files that commands are given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};
use kibitz_rules::{BoardGame, prolog};
use kibitz_table::Table;

/// The longest text file: a log of about a million games of tic-tac-toe.
const MAX_BYTES: u64 = 256 << 20;

/// The text in a file.
pub fn text(path: &Path) -> Result<String> {
    let read = || {
        let text = io::read_to_string(File::open(path)?.take(MAX_BYTES + 1))?;
        if text.len() as u64 > MAX_BYTES {
            bail!("too long: the limit is {} MiB", MAX_BYTES >> 20);
        }
        Ok(text)
    };
    read().with_context(|| path.display().to_string())
}

/// A game, as a person named it.
pub struct NamedGame {
    /// Its rules, compiled.
    pub game: BoardGame,
    /// How many decisive games the wannabe watches, unless told otherwise.
    pub training_games: u32,
    /// What the person should know about the file.
    pub warning: Option<String>,
}

/// The built-in game with this name, or the rules in this file.
pub fn game(name: &Path) -> Result<NamedGame> {
    let built_in = name.to_str().and_then(kibitz_games::find);
    let source = match built_in {
        Some(game) => game.prolog.to_owned(),
        None if name.extension().is_some_and(|e| e.eq_ignore_ascii_case("pl")) => text(name)?,
        None => bail!(
            "{}: neither a Prolog file (.pl) nor a built-in game ({})",
            name.display(),
            Vec::from_iter(kibitz_games::ALL.iter().map(|game| game.name)).join(", ")
        ),
    };
    let place = || name.display().to_string();
    let prolog::File { rules, undefined } = prolog::read(&source).with_context(place)?;
    let game = BoardGame::compile(&rules).with_context(place)?;
    let warning = (!undefined.is_empty()).then(|| {
        format!(
            "{}: the background lacks {}; kibitz uses its own, but SWI-Prolog would not",
            place(),
            undefined.join(", ")
        )
    });
    let training_games = built_in.map_or(kibitz_games::TRAINING_GAMES, |game| game.training_games);
    Ok(NamedGame { game, training_games, warning })
}

/// The built-in table with this name, or the one that this file describes.
pub fn table(name: &Path) -> Result<Table> {
    if let Some(table) = name.to_str().and_then(Table::built_in) {
        return Ok(table);
    }
    let folder = name.parent().unwrap_or(Path::new(""));
    let urdf = |file: &str| std::fs::read_to_string(folder.join(file));
    Table::parse(&text(name)?, urdf).with_context(|| name.display().to_string())
}
