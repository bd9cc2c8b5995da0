//! `kibitz convert`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use kibitz_archives::Format;
use kibitz_files::{Origin, has_extension};
use kibitz_games::NamedGame;
use kibitz_interpret::Language;
use kibitz_learn::{Restated, restate};
use kibitz_play::Comparison;
use kibitz_rules::{BoardGame, Rules};
use kibitz_run::bag_files::is_bag;
use tracing::warn;

use crate::gathering;
use crate::robot::FindRobot;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz convert hexapawn -o hexapawn.txt
  kibitz convert connect-four.kif -o connect-four.pl
  kibitz convert club.pgn more-games/ -o all.jsonl
  kibitz convert all.jsonl -o all.pgn")]
pub struct Convert {
    /// A built-in game or a rules file; or games, as logs, .pgn, .pdn and .sgf files, folders of those, or bags
    #[arg(value_name = "RULES_OR_GAMES", required = true)]
    inputs: Vec<PathBuf>,
    /// For rules, a file in kibitz's own language (.rules), English (.txt), Prolog (.pl), Scheme (.scm) or GDL
    /// (.kif). For games, a .jsonl, .pgn, .pdn or .sgf file [default: English or a log, on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Convert {
    pub fn run(self, robot: FindRobot) -> Result<()> {
        let is_games =
            |path: &PathBuf| Format::of(path).is_some() || has_extension(path, &["jsonl"]);
        // A folder may have the name of a built-in game.
        let is_folder =
            |path: &PathBuf| is_bag(path) && kibitz_games::find(&path.to_string_lossy()).is_none();
        match &self.inputs[..] {
            [only] if !is_games(only) && !is_folder(only) && !self.output.iter().any(is_games) => {
                self.rules(only)
            }
            _ => self.games(robot),
        }
    }

    fn games(&self, robot: FindRobot) -> Result<()> {
        if let Some(path) = &self.output {
            kibitz_files::check_output(path, &["jsonl", "pgn", "pdn", "sgf"])?;
            self.inputs.iter().try_for_each(|input| kibitz_files::check_not_input(input, path))?;
        }
        let (log, name) =
            (gathering::gather(&self.inputs, None, robot)?.log, gathering::name(&self.inputs));
        let Some(path) = &self.output else {
            return kibitz_terminal::say(log.to_text().trim_end());
        };
        let text = match Format::of(path) {
            Some(format) => format.write(&log.games).with_context(|| name.clone())?,
            None => log.to_text(),
        };
        if Format::of(path).is_some() && !log.answers.is_empty() {
            warn!("{name}: only a log can hold its answers, so they are left out");
        }
        kibitz_files::write(path, text, Origin::Derived("convert"))
    }

    fn rules(&self, rules: &Path) -> Result<()> {
        let name = rules.display().to_string();
        let language = match &self.output {
            None => Language::English,
            Some(path) => {
                kibitz_files::check_not_input(rules, path)?;
                Language::of(path).with_context(|| {
                    format!("{}: the name must end in {}", path.display(), Language::EXTENSIONS)
                })?
            }
        };
        let named = kibitz_games::open(rules)?.with_warnings();
        let rules = match &named.rules {
            Some(rules) if named.lists_squares => shortened(&named.game).unwrap_or(rules.clone()),
            Some(rules) => rules.clone(),
            None => restated(&name, &named)?.rules,
        };
        let text = language.print(&rules).with_context(|| name)?;
        match &self.output {
            Some(path) => kibitz_files::write(path, text, Origin::Derived("convert")),
            None => kibitz_terminal::say(text.trim_end()),
        }
    }
}

fn restated(name: &str, named: &NamedGame) -> Result<Restated> {
    let restated = restate(&named.game);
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

/// The learner's rules for `game`, if they play as it does in every position.
fn shortened(game: &BoardGame) -> Option<Rules> {
    let Restated { rules, comparison: Comparison::Same(count) } = restate(game).ok()? else {
        return None;
    };
    eprintln!("Learned from the game's play, and checked in all {count} positions.");
    Some(rules)
}
