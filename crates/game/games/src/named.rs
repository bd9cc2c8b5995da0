//! A game by its name, or from its file.

use std::path::Path;

use anyhow::{Context, Result, bail};
use kibitz_files::text;
use kibitz_interpret::{Language, Loaded, Ties};
use kibitz_rules::BoardGame;
use kibitz_rules::form::Rules;
use tracing::warn;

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

fn native(path: &Path) -> Result<Option<kibitz_rules::Rules>> {
    if path.extension().is_some_and(|extension| extension == "rules") {
        let rules = kibitz_rules::Rules::read(kibitz_files::rules_text(&text(path)?)?, None);
        let lines = |faults: Vec<_>| {
            Vec::from_iter(faults.iter().map(kibitz_files::Fault::to_string)).join("\n")
        };
        return Ok(Some(rules.map_err(|faults| anyhow::anyhow!(lines(faults)))?));
    }
    let name = path.to_str().unwrap_or_default();
    let (name, size) = name.split_once(':').map_or((name, None), |(name, size)| (name, Some(size)));
    Ok(match (crate::find(name), size) {
        (Some(game), Some(size)) => {
            let size =
                size.parse().map_err(|cause| anyhow::anyhow!("the size is wrong: {cause}"))?;
            Some(game.resized(size)?)
        }
        (game, _) => game.filter(|game| game.prolog.is_empty()).map(|game| game.read()),
    })
}

/// The built-in game with this name, or the rules in this file.
pub fn open(name: &Path) -> Result<NamedGame> {
    if let Some(rules) = native(name).with_context(|| name.display().to_string())? {
        let (name, ties) = (name.display().to_string(), Ties::default());
        let game = BoardGame::new(&rules).with_context(|| name.clone())?;
        return Ok(NamedGame { game, rules: None, ties, name, warnings: Vec::new() });
    }
    let (language, source) = match (name.to_str().and_then(crate::find), Language::of(name)) {
        (Some(game), _) => (Language::Prolog, game.prolog.to_owned()),
        (None, Some(language)) => (language, text(name)?),
        (None, None) => bail!(
            "{}: neither a rules file ({}) nor a built-in game ({})",
            name.display(),
            Language::EXTENSIONS,
            Vec::from_iter(crate::ALL.iter().chain(crate::MORE).map(|game| game.name)).join(", ")
        ),
    };
    let name = name.display().to_string();
    let Loaded { game, rules, warnings, ties } =
        language.load(&source).with_context(|| name.clone())?;
    Ok(NamedGame { game, rules, ties, name, warnings })
}
