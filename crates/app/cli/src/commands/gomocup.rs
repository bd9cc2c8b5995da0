//! `kibitz gomocup`.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use kibitz_gomoku::{Method, Model, gomocup};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  printf 'START 15\\nINFO timeout_turn 500\\nTURN 7,7\\nEND\\n' | kibitz gomocup")]
pub struct Gomocup {
    /// How it chooses its moves
    #[arg(long, value_enum, default_value = "search")]
    method: Way,
    /// Search with the weights in this file, in place of those that come with kibitz
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Way {
    /// The greatest weighting value, by the table of Chiang, Tsai and Jiang
    Weights,
    /// Tree search with threat sequences, guided by a policy and a value from self-play
    Search,
}

impl Gomocup {
    pub fn run(self) -> Result<()> {
        ensure!(
            self.method == Way::Search || self.model.is_none(),
            "--model is for --method search"
        );
        let method = match (self.method, &self.model) {
            (Way::Weights, _) => Method::Weights,
            (Way::Search, None) => Method::Search(Model::trained()),
            (Way::Search, Some(path)) => Method::Search(
                Model::from_json(&kibitz_files::text(path)?)
                    .with_context(|| path.display().to_string())?,
            ),
        };
        Ok(gomocup(method, io::stdin().lock(), io::stdout())?)
    }
}
