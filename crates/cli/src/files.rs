//! Reading the files that commands are given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use kibitz_bus::bag::{self, Ending};
use kibitz_learn::Watched;
use kibitz_nodes::replay;
use kibitz_rules::form::{Facing, Predicate};
use kibitz_rules::{BoardGame, Probe, Size, log, prolog};
use kibitz_table::Table;

/// The longest text file: room for as many of the largest boards as can be learned from.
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
    /// What the person should know about the file.
    warnings: Vec<String>,
}

impl NamedGame {
    /// Tells the person what they should know about the file.
    pub fn with_warnings(self) -> Self {
        self.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        self
    }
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
    let prolog::File { rules, undefined, unused } = prolog::read(&source).with_context(place)?;
    let game = BoardGame::compile(&rules).with_context(place)?;
    let lacks = |name| {
        format!("the background lacks {name}; kibitz uses its own, but SWI-Prolog would not")
    };
    let notes =
        undefined.iter().map(lacks).chain(unused.iter().map(|name| format!("no rule uses {name}")));
    let warnings = notes.map(|note| format!("{}: {note}", place())).collect();
    Ok(NamedGame { game, warnings })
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

/// The games in a log or in a bag. Given the `table`, a bag's pictures are read afresh.
pub fn games(path: &Path, table: Option<&Table>) -> Result<Vec<Watched>> {
    let name = || path.display().to_string();
    if !bag::is_bag(path) {
        path.metadata().with_context(name)?;
        ensure!(table.is_none(), "{}: not a bag's folder, nor an .mcap or .db3 file", name());
        return Ok(log::read(&text(path)?)
            .with_context(name)?
            .into_iter()
            .map(Watched::from)
            .collect());
    }
    let (games, ending) = replay::games_in_bag(path, table).with_context(name)?;
    if ending == Ending::CutShort {
        eprintln!(
            "warning: {}: the bag is cut short; learning from its {} finished games",
            name(),
            games.len()
        );
    }
    Ok(games)
}

/// A person's own predicates, of which the learner can try at least one.
pub fn helpers(path: &Path, size: Size) -> Result<Vec<Predicate>> {
    let name = || path.display().to_string();
    let (helpers, mut is_of_use) =
        (prolog::read_helpers(&text(path)?, size).with_context(name)?, false);
    for helper in &helpers {
        is_of_use |= Probe::new(helper, size, Facing::default()).with_context(name)?.is_some();
    }
    ensure!(
        is_of_use,
        "{}: the learner tries predicates of a player, a board and up to two squares, and there is none",
        name()
    );
    Ok(helpers)
}
