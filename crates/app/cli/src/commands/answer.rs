//! `kibitz answer`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use kibitz_board::Player;
use kibitz_learn::reply_by;
use kibitz_playing::BoardReader;
use kibitz_records::Asked;
use serde::Deserialize;

use super::json_lines;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz learn games.jsonl --teacher 'kibitz answer hexapawn'
  echo '{\"first\": \"x\", \"boards\": [\"xxx/.../ooo\", \".xx/x../ooo\"]}' | kibitz answer hexapawn")]
pub struct Answer {
    /// A built-in game, or a rules file
    rules: PathBuf,
}

#[derive(Deserialize)]
#[serde(expecting = "{\"first\": ..., \"boards\": [...]}")]
struct Question {
    first: Player,
    boards: Vec<String>,
}

impl Answer {
    pub fn run(self) -> Result<()> {
        let named = kibitz_games::open(&self.rules)?.with_warnings();
        let reader = BoardReader::new(named.game.setting());
        json_lines::each(|place, Question { first, boards }| {
            let boards = boards.iter().map(|text| reader.read(text)).collect::<Result<_>>();
            let reply = reply_by(&named.game, &Asked { first, boards: boards.context(place)? });
            named.check()?;
            Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&reply)?)?)
        })
    }
}
