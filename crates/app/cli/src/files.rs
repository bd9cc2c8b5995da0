//! The files that commands are given.

use std::io::{self, Cursor};
use std::path::{self, Path};

use anyhow::{Context, Result, bail, ensure};
use image::{ImageFormat, RgbImage};
use kibitz_board::Size;
use kibitz_bus::bag::{self, Ending};
use kibitz_files::{MAX_TEXT_MIB, Origin, has_extension, read_text};
use kibitz_interpret::{Language, Loaded, Ties};
use kibitz_languages::prolog;
use kibitz_motion::Arm;
use kibitz_nodes::replay;
use kibitz_records::log::{self, Watched};
use kibitz_rules::form::{Facing, Predicate, Rules};
use kibitz_rules::{BoardGame, Probe};
use kibitz_table::{Calibration, Table};
use kibitz_vision::Appearance;

/// The longest log, in MiB: room for as many of the largest boards as can be learned from.
const MAX_LOG_MIB: u64 = 256;

/// The text in a game log.
pub fn log_text(path: &Path) -> Result<String> {
    read_text(path, MAX_LOG_MIB).with_context(|| path.display().to_string())
}

/// That in any other file.
pub fn text(path: &Path) -> Result<String> {
    short_text(path).with_context(|| path.display().to_string())
}

/// The same, for a caller that names the file itself.
pub fn short_text(path: &Path) -> io::Result<String> {
    read_text(path, MAX_TEXT_MIB)
}

/// A game, as a person named it.
pub struct NamedGame {
    /// Its rules, compiled or in an interpreter.
    pub game: BoardGame,
    /// Its rules, if they are in the typed form.
    pub rules: Option<Rules>,
    /// The positions in which another judge is needed.
    pub ties: Ties,
    name: String,
    /// What the person should know about the file.
    warnings: Vec<String>,
}

impl NamedGame {
    /// The game with these rules.
    pub fn new(name: &str, rules: &Rules) -> Result<Self> {
        let (game, rules) = (BoardGame::compile(rules)?, Some(rules.clone()));
        Ok(Self { game, rules, ties: Ties::default(), name: name.to_owned(), warnings: Vec::new() })
    }

    /// Tells the person what they should know about the file.
    pub fn with_warnings(self) -> Self {
        self.warnings.iter().for_each(|warning| eprintln!("warning: {}: {warning}", self.name));
        self
    }

    /// Fails if the game's interpreter has, and so nothing that the game has said can be trusted.
    pub fn check(&self) -> Result<()> {
        self.game.check().with_context(|| self.name.clone())
    }
}

/// The built-in game with this name, or the rules in this file.
pub fn game(name: &Path) -> Result<NamedGame> {
    let (language, source) = match (name.to_str().and_then(kibitz_games::find), Language::of(name))
    {
        (Some(game), _) => (Language::Prolog, game.prolog.to_owned()),
        (None, Some(language)) => (language, text(name)?),
        (None, None) => bail!(
            "{}: neither a rules file ({}) nor a built-in game ({})",
            name.display(),
            Language::EXTENSIONS,
            Vec::from_iter(kibitz_games::ALL.iter().map(|game| game.name)).join(", ")
        ),
    };
    let name = name.display().to_string();
    let Loaded { game, rules, warnings, ties } =
        language.load(&source).with_context(|| name.clone())?;
    Ok(NamedGame { game, rules, ties, name, warnings })
}

/// Fails if writing `output` would take the place of `input`.
pub fn check_not_input(input: &Path, output: &Path) -> Result<()> {
    let is_input = output
        .canonicalize()
        .is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output));
    ensure!(!is_input, "{}: the output would overwrite this input", input.display());
    Ok(())
}

/// For a command whose output may have any name: fails if `path` is a file of another kind than
/// those with these `extensions`. Such a file is named by mistake, and should not even be moved aside.
pub fn check_kind(path: &Path, extensions: &[&str], origin: Origin) -> Result<()> {
    ensure!(
        has_extension(path, extensions) || kibitz_files::is_replaceable(path, origin),
        "{}: the output would overwrite a file of another kind; choose a new name, or one that ends in .{}",
        path.display(),
        extensions.join(" or .")
    );
    Ok(())
}

/// Fails now for an output that could not be written after long work.
pub fn check_output(path: &Path, extensions: &[&str]) -> Result<()> {
    let name = path.display();
    ensure!(
        has_extension(path, extensions),
        "{name}: the name must end in .{}",
        extensions.join(" or .")
    );
    ensure!(
        path::absolute(path)?.parent().is_some_and(Path::is_dir),
        "{name}: there is no such folder"
    );
    ensure!(!path.is_dir(), "{name}: it is a folder");
    Ok(())
}

/// The text of a log of `games`.
pub fn log_lines(games: &[Watched]) -> String {
    games.iter().map(Watched::to_line).collect()
}

/// Writes a log of recorded `games`. With none it leaves the file alone.
pub fn write_log(path: &Path, games: &[Watched]) -> Result<()> {
    match games {
        [] => Ok(()),
        _ => kibitz_files::write(path, log_lines(games), Origin::Recorded),
    }
}

/// The built-in table with this name, or the one that this file describes.
pub fn table(name: &Path) -> Result<Table> {
    if let Some(table) = name.to_str().and_then(Table::built_in) {
        return Ok(table);
    }
    let folder = name.parent().unwrap_or(Path::new(""));
    let parse = || -> Result<Table> {
        let table = Table::parse(&short_text(name)?, |file| short_text(&folder.join(file)))?;
        Appearance::taught(&table)?;
        Ok(table)
    };
    parse().with_context(|| name.display().to_string())
}

/// The calibration of `table` in a folder.
pub fn calibration(table: &Table, folder: &Path) -> Result<Calibration> {
    let read = || -> Result<Calibration> {
        let calibration = Calibration::read(table, |file| short_text(&folder.join(file)))?;
        Arm::nominal(table)?.calibrated(&calibration)?;
        Ok(calibration)
    };
    read().with_context(|| folder.display().to_string())
}

/// `picture` as a PNG or a JPEG, as the name `path` says.
pub fn encode_picture(path: &Path, picture: &RgbImage) -> Result<Vec<u8>> {
    let format = ImageFormat::from_path(path).ok();
    let format = format
        .filter(|format| matches!(format, ImageFormat::Png | ImageFormat::Jpeg))
        .with_context(|| format!("{}: the name must end in .png or .jpg", path.display()))?;
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format)?;
    Ok(bytes.into_inner())
}

/// Writes a picture that `command` has drawn.
pub fn write_picture(path: &Path, picture: &RgbImage, command: &'static str) -> Result<()> {
    kibitz_files::write(path, encode_picture(path, picture)?, Origin::Derived(command))
}

/// The games in a log or in a bag. Given the `table`, a bag's pictures are read afresh.
pub fn games(path: &Path, table: Option<&Table>) -> Result<Vec<Watched>> {
    let name = || path.display().to_string();
    if !bag::is_bag(path) {
        path.metadata().with_context(name)?;
        ensure!(table.is_none(), "{}: not a bag's folder, nor an .mcap or .db3 file", name());
        return log::read_watched(&log_text(path)?).with_context(name);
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
