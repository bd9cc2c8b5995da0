//! Whether a game can be played on a table, and a table for a game that fits none.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use kibitz_board::Game;
use kibitz_files::Origin;
use kibitz_nodes::arm::grasper;
use kibitz_options::MakeTable;
use kibitz_play::PieceSet;
use kibitz_rules::BoardGame;
use kibitz_table::{ArmModel, Misfit, Table};
use kibitz_terminal::say;

use crate::tables;

/// A table on which a game can be played.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Choice {
    /// A built-in table, or a table's file.
    Named(PathBuf),
    /// The text of a file that was made for the game.
    Made(String),
}

impl Choice {
    /// The table's name. One that was made is first written to `path`.
    pub(crate) fn stored_at(self, path: &Path) -> Result<PathBuf> {
        match self {
            Self::Named(name) => Ok(name),
            Self::Made(text) => kibitz_files::write(path, text, ORIGIN).map(|()| path.to_owned()),
        }
    }
}

const NO_TABLE: &str = "the game fits no table";
const ORIGIN: Origin = Origin::Derived("table");

/// Fails unless `game` can be played on the table with this name.
pub fn check_fit(game: &BoardGame, name: &Path) -> Result<()> {
    let (pieces, table) = (piece_set(game)?, tables::named(name)?);
    grasper(&table).with_context(|| name.display().to_string())?;
    match misfit(game, &pieces, &table) {
        Some(reason) => bail!(
            "the game does not fit the table: on {}, {reason}. `kibitz table` makes one for it",
            name.display()
        ),
        None => Ok(()),
    }
}

/// `wanted`; or else the first built-in table that `game` fits; or else one that is made for it.
pub fn choose_table(game: &BoardGame, wanted: Option<PathBuf>) -> Result<Choice> {
    if let Some(name) = wanted {
        return check_fit(game, &name).map(|()| Choice::Named(name));
    }
    let pieces = piece_set(game)?;
    let fits = |name: &&str| {
        Table::built_in(name).is_some_and(|table| misfit(game, &pieces, &table).is_none())
    };
    match Table::built_in_names().find(fits) {
        Some(name) => Ok(Choice::Named(name.into())),
        None => made_for(game, &pieces).map(|(_, text)| Choice::Made(text)),
    }
}

/// Runs `kibitz table`.
pub(crate) fn make_table(options: &MakeTable) -> Result<()> {
    let game = kibitz_games::open(&options.rules)?.with_warnings().game;
    let made = piece_set(&game).and_then(|pieces| made_for(&game, &pieces));
    let (arm, text) = made.with_context(|| options.rules.display().to_string())?;
    kibitz_files::write(&options.output, text, ORIGIN)?;
    let (path, arm) = (options.output.display(), arm.name());
    say(format!("The table is in {path}, and its arm is an {arm}. Use it with --table {path}."))
}

fn piece_set(game: &BoardGame) -> Result<PieceSet> {
    ensure!(game.outcome(&game.initial()).is_none(), "the game is over before it begins");
    let pieces = PieceSet::of(game);
    game.check()?;
    ensure!(!pieces.is_unwinnable(), "no one can ever win, so there is no decisive game to watch");
    Ok(pieces)
}

/// The file of a table with the shortest arm that reaches every square. If no arm has room for all
/// the pieces that may be needed, it has those that were seen to be.
fn made_for(game: &BoardGame, pieces: &PieceSet) -> Result<(ArmModel, String)> {
    let board = game.initial().board;
    for pieces in [Vec::from_iter(pieces.enough()), Vec::from_iter(pieces.seen())] {
        for arm in ArmModel::ALL {
            let text = match arm.table_file(&board, &pieces) {
                Err(Misfit::OutOfReach) => continue,
                other => other.context(NO_TABLE)?,
            };
            match grasper(&Table::parse(&text, |_| Err(io::ErrorKind::NotFound.into()))?) {
                Ok(_) => return Ok((arm, text)),
                Err(cause) => tracing::debug!("with an {}, {cause:#}", arm.name()),
            }
        }
    }
    Err(Misfit::OutOfReach).context(NO_TABLE)
}

fn misfit(game: &BoardGame, pieces: &PieceSet, table: &Table) -> Option<String> {
    if game.size() != table.size() {
        return Some(format!("the board is {}, and the game needs {}", table.size(), game.size()));
    }
    if let Some(square) = game.initial().board.hole_difference(&table.empty_board()) {
        return Some(format!("{square} is a hole on only one of its board and the game's"));
    }
    pieces.seen().find_map(|(piece, needed)| {
        let (letter, owned) = (piece.letter(), table.cache_for(piece).count());
        (needed > owned)
            .then(|| format!("{letter} has {owned} pieces, and the game can need {needed}"))
    })
}
