//! Which game a recording is of.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use kibitz_board::Size;
use kibitz_games::{BuiltIn, NamedGame};
use kibitz_play::unrecordable;
use kibitz_recorder::{Frame, Source, any_way_round};
use kibitz_rules::Rules;
use serde::{Deserialize, Serialize};

/// The games that a board of cells is first taken for, if one fits.
const LIKELY: [&str; 7] = [
    "chess",
    "checkers",
    "international-draughts",
    "othello",
    "connect-four",
    "tictactoe",
    "gomoku",
];
/// So many frames that show something new are enough to tell them apart.
const TELLING_FRAMES: usize = 24;

/// As the person has chosen.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// On a board of lines.
    Go,
    /// kibitz does not have its rules.
    Unknown,
    /// A built-in game, at the board's size.
    Name(String),
    /// A rules file's name, and its text.
    File(String, String),
}

impl Choice {
    /// Its rules on a board of `size`, unless it is Go or unknown.
    pub(super) fn open(&self, size: Size) -> Result<Option<NamedGame>> {
        let named = match self {
            Self::Go | Self::Unknown => return Ok(None),
            Self::File(name, text) => kibitz_games::load(Path::new(name), text)?,
            Self::Name(name) => {
                let game = kibitz_games::find(name).context("there is no such built-in game")?;
                NamedGame::new(game.name, &at_size(&game, size)?)?
            }
        };
        let own = named.game.size();
        ensure!(
            own == size,
            "the rules are for {} board, and this one is {size}",
            own.with_article()
        );
        if let Some(cause) = unrecordable(&named.game) {
            bail!(cause);
        }
        Ok(Some(named))
    }

    /// What the page calls it.
    pub(super) fn label(&self) -> &str {
        match self {
            Self::Go => "go",
            Self::Unknown => "unknown",
            Self::Name(name) | Self::File(name, _) => name,
        }
    }

    /// The well-known game that the first frames of a board of cells fit best, if any fits well.
    pub(super) fn guess(size: Size, frames: &[Frame], source: Source) -> Self {
        let new = frames.chunk_by(|earlier, later| later.repeats(earlier)).take(TELLING_FRAMES);
        let first = &frames[..new.map(<[Frame]>::len).sum()];
        let fit = |name: &str| {
            let choice = Self::Name(name.into());
            let named = choice.open(size).ok()??;
            let game = any_way_round(&named.game, first, source, None).ok()?.into_iter().next()?;
            let doubts = game.turns.iter().filter(|turn| turn.doubt.is_some()).count();
            let astray = game.start.board.differences(&named.game.setting().initial.board).len();
            let fit = game.turns.len().checked_sub(3 * doubts + game.unexplained.len() + astray)?;
            (fit > 0).then_some((fit, choice))
        };
        let fits = LIKELY.into_iter().filter(|name| usual_size(name, size)).filter_map(fit);
        fits.rev().max_by_key(|own| own.0).map_or(Self::Unknown, |own| own.1)
    }
}

/// A game with a drawn start has its own size, though it cannot be resized.
fn at_size(game: &BuiltIn, size: Size) -> Result<Rules> {
    let rules = game.rules();
    Ok(if rules.setting.size() == size { rules } else { game.resized(size)? })
}

/// Whether people play the built-in game on a board of `size`.
fn usual_size(name: &str, size: Size) -> bool {
    match name {
        "othello" => (size.rows(), size.cols()) == (8, 8),
        _ => kibitz_games::find(name).is_some_and(|game| game.rules().setting.size() == size),
    }
}

/// The built-in games that can be recorded on a board of `size`.
pub(super) fn names(size: Size) -> Vec<&'static str> {
    let fits = |game: &&BuiltIn| {
        at_size(game, size).is_ok_and(|own| {
            own.setting.legend().letters(None).is_empty()
                && own.setting.initial.board.cells().count() == size.area()
        })
    };
    kibitz_games::ALL.iter().filter(fits).map(|game| game.name).collect()
}
