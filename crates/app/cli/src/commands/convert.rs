//! `kibitz convert`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use kibitz_files::Origin;
use kibitz_games::NamedGame;
use kibitz_interpret::Language;
use kibitz_learn::{Restated, restate};
use kibitz_play::Comparison;
use kibitz_rules::{BoardGame, Rules};
use tracing::warn;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz convert hexapawn -o hexapawn.txt
  kibitz convert connect-four.kif -o connect-four.pl")]
pub struct Convert {
    /// A built-in game, or a rules file
    rules: PathBuf,
    /// A file in kibitz's own language (.rules), English (.txt), Prolog (.pl), Scheme (.scm) or GDL
    /// (.kif) [default: English on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let language = match &self.output {
            None => Language::English,
            Some(path) => {
                kibitz_files::check_not_input(&self.rules, path)?;
                Language::of(path).with_context(|| {
                    format!("{}: the name must end in {}", path.display(), Language::EXTENSIONS)
                })?
            }
        };
        let named = kibitz_games::open(&self.rules)?.with_warnings();
        let rules = match &named.rules {
            Some(rules) if named.lists_squares => shortened(&named.game).unwrap_or(rules.clone()),
            Some(rules) => rules.clone(),
            None => self.restated(&named)?.rules,
        };
        let text = language.print(&rules).with_context(|| self.rules.display().to_string())?;
        match &self.output {
            Some(path) => kibitz_files::write(path, text, Origin::Derived("convert")),
            None => kibitz_terminal::say(text.trim_end()),
        }
    }

    fn restated(&self, named: &NamedGame) -> Result<Restated> {
        let (name, restated) = (self.rules.display(), restate(&named.game));
        named.check()?;
        let restated = restated.map_err(|cause| {
            anyhow!("{name}: these rules are a program, and kibitz cannot learn them from their play: {cause}")
        })?;
        match restated.comparison {
            Comparison::SameSoFar(near, far) => warn!(
                "{name}: learned from the game's play, and checked in only {} positions; `kibitz compare` can try more",
                near + far
            ),
            Comparison::Same(count) => {
                eprintln!("Learned from the game's play, and checked in all {count} positions.")
            }
            Comparison::Differ(_) => {}
        }
        Ok(restated)
    }
}

/// The learner's rules for `game`, if they play as it does in every position.
fn shortened(game: &BoardGame) -> Option<Rules> {
    let Restated { rules, comparison: Comparison::Same(count) } = restate(game).ok()? else {
        return None;
    };
    eprintln!("Learned from the game's play, and checked in all {count} positions.");
    Some(rules)
}
