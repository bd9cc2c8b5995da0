//! `kibitz uci`.

use std::io;
use std::path::PathBuf;

use anyhow::Result;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  printf 'position startpos moves e2e4\\ngo movetime 200\\n' | kibitz uci chess")]
pub struct Uci {
    /// A file of rules for chess, learned or written; or chess, for the built-in rules
    rules: PathBuf,
}

impl Uci {
    pub fn run(self) -> Result<()> {
        let named = kibitz_games::open(&self.rules)?.with_warnings();
        kibitz_playing::uci(&named, io::stdin().lock(), io::stdout())
    }
}
