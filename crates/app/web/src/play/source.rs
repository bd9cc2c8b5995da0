//! How the browser names a game.

use std::path::Path;

use anyhow::{Context, Result};
use kibitz_board::Size;
use kibitz_games::NamedGame;
use serde::Deserialize;

/// A game's rules. Neither sort can name a file of the server's.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a built-in game's name, or a rules file's name and text")]
pub enum Source {
    BuiltIn { name: String, size: Option<String> },
    File { file: String, text: String },
}

impl Source {
    pub fn open(&self) -> Result<NamedGame> {
        match self {
            Self::BuiltIn { name, size } => {
                let size = size.as_deref().map(str::parse).transpose();
                built_in(name, size.map_err(anyhow::Error::msg).context("the size")?)
            }
            Self::File { file, text } => kibitz_games::load(Path::new(file), text),
        }
    }

    /// A game with a drawn start has only one size, and so it lacks one of any two.
    pub fn takes_size(&self) -> bool {
        let Self::BuiltIn { name, .. } = self else { return false };
        let fits = |side| kibitz_games::find(name)?.resized(Size::new(side, side)?).ok();
        fits(8).is_some() && fits(10).is_some()
    }
}

fn built_in(name: &str, size: Option<Size>) -> Result<NamedGame> {
    let name = kibitz_games::find(name).context("there is no such built-in game")?.name;
    match size {
        Some(size) => {
            kibitz_games::open(format!("{name}:{}x{}", size.rows(), size.cols()).as_ref())
        }
        None => kibitz_games::open(name.as_ref()),
    }
}
