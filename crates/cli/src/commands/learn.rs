use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kibitz_bus::bag::Ending;
use kibitz_nodes::{output, watched};
use kibitz_rules::log::{self, Record};
use kibitz_rules::{english, prolog};

use crate::files;

#[derive(Debug, clap::Args)]
pub struct Learn {
    /// A game log (JSON lines), a bag's folder, or an .mcap file
    #[arg(value_name = "LOG_OR_BAG")]
    games: PathBuf,
    /// Where to write the rules as Prolog
    #[arg(short, long, value_name = "RULES.pl")]
    output: Option<PathBuf>,
}

impl Learn {
    pub fn run(self) -> Result<()> {
        let (games, name) = (read_games(&self.games)?, self.games.display());
        let rules = kibitz_learn::learn(&games).with_context(|| name.to_string())?;
        let others = kibitz_learn::other_starts(&games, &rules.initial);
        if let Some(first) = others.first() {
            eprintln!(
                "warning: {name}: {} of {} games, first game {first}, do not start from the most common position ({})",
                others.len(),
                games.len(),
                rules.initial
            );
        }
        let english = english::print(&rules)?;
        if let Some(path) = &self.output {
            let is_input = path
                .canonicalize()
                .is_ok_and(|path| self.games.canonicalize().is_ok_and(|games| games == path));
            ensure!(!is_input, "{name}: the rules would overwrite the games");
            output::write(path, prolog::print(&rules))?;
        }
        Ok(io::stdout().write_all(english.as_bytes())?)
    }
}

fn read_games(path: &Path) -> Result<Vec<Record>> {
    let name = || path.display().to_string();
    if !path.is_dir() && path.extension().is_none_or(|extension| extension != "mcap") {
        return log::read(&files::text(path)?).with_context(name);
    }
    let (games, ending) = watched::games_in_bag(path).with_context(name)?;
    if ending == Ending::CutShort {
        eprintln!(
            "warning: {}: the bag is cut short; learning from its {} finished games",
            name(),
            games.len()
        );
    }
    Ok(games)
}
