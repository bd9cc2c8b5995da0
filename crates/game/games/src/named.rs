//! A game by its name, or from its file.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use kibitz_files::text;
use kibitz_interpret::{Language, Loaded, Ties};
use kibitz_rules::BoardGame;
use kibitz_rules::Rules;
use tracing::warn;

/// A game, as a person named it.
pub struct NamedGame {
    /// Its rules, compiled or in an interpreter.
    pub game: BoardGame,
    /// Its rules, unless an interpreter runs them.
    pub rules: Option<Rules>,
    /// The positions in which another judge is needed.
    pub ties: Ties,
    /// Whether its rules are a table of cases, square by square.
    pub lists_squares: bool,
    name: String,
    warnings: Vec<String>,
}

impl NamedGame {
    /// The game with these rules.
    pub fn new(name: &str, rules: &Rules) -> Result<Self> {
        let (game, rules, ties) = (BoardGame::new(rules)?, Some(rules.clone()), Ties::default());
        Ok(Self {
            game,
            rules,
            ties,
            lists_squares: false,
            name: name.into(),
            warnings: Vec::new(),
        })
    }

    /// What the person should know about the file.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Tells the person what they should know about the file.
    pub fn with_warnings(self) -> Self {
        for warning in &self.warnings {
            warn!("{}: {warning}", self.name);
        }
        self
    }

    /// Fails if the game's interpreter has, and so nothing that the game has said can be trusted.
    pub fn check(&self) -> Result<()> {
        self.game.check().with_context(|| self.name.clone())
    }
}

/// The built-in game with this name and perhaps a size, as in `go:9`; or the rules in this file.
pub fn open(name: &Path) -> Result<NamedGame> {
    if Language::of(name).is_some() {
        return load(name, &text(name)?);
    }
    let whole = name.display().to_string();
    let (short, size) = whole.split_once(':').map_or((&*whole, None), |(a, b)| (a, Some(b)));
    let Some(game) = crate::find(short) else {
        bail!(
            "{whole}: neither a rules file ({}) nor a built-in game ({})",
            Language::EXTENSIONS,
            Vec::from_iter(crate::ALL.iter().map(|game| game.name)).join(", ")
        );
    };
    let named = || match size.map(str::parse) {
        None => NamedGame::new(&whole, &game.rules()),
        Some(Ok(size)) => NamedGame::new(&whole, &game.resized(size)?),
        Some(Err(cause)) => Err(anyhow!("the size is wrong: {cause}")),
    };
    named().with_context(|| whole.clone())
}

/// The rules in `text`, in the language that the extension of `name` names. It reads no file.
pub fn load(name: &Path, text: &str) -> Result<NamedGame> {
    let (language, name) = (Language::of(name), name.display().to_string());
    let language = language
        .with_context(|| format!("{name}: the name must end in {}", Language::EXTENSIONS))?;
    let Loaded { game, rules, warnings, ties, lists_squares } =
        language.load(text).with_context(|| name.clone())?;
    Ok(NamedGame { game, rules, ties, lists_squares, name, warnings })
}
