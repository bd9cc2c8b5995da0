//! Games and the rules learned from them, as a run or a lesson keeps them in its folder.

use std::path::Path;

use anyhow::Result;
use kibitz_files::{Origin, create_folder, write};
use kibitz_languages::{english, prolog};
use kibitz_rules::Rules;

/// The games that were watched.
pub const GAMES: &str = "games.jsonl";
/// The learned rules in Prolog.
pub const PROLOG: &str = "rules.pl";
/// The learned rules in English.
pub const ENGLISH: &str = "rules.txt";

/// That of the rules in a run's or a lesson's folder, which its games give again.
pub const RULES_ORIGIN: Origin = Origin::Derived("learner");

/// Writes learned rules into `folder`, in Prolog and in English.
pub fn write_rules(folder: &Path, rules: &Rules) -> Result<()> {
    let (english, prolog) = (english::print(rules)?, prolog::print(rules)?);
    write(&folder.join(PROLOG), prolog, RULES_ORIGIN)?;
    write(&folder.join(ENGLISH), english, RULES_ORIGIN)
}

/// Writes a game log into `folder`.
pub fn write_games(folder: &Path, log: &str) -> Result<()> {
    create_folder(folder)?;
    write(&folder.join(GAMES), log, Origin::Recorded)
}
