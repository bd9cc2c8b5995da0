use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use kibitz_board::{Game, Player};
use kibitz_playing::{Answer, Follower};
use kibitz_rules::{BoardGame, State};
use serde::Deserialize;

use super::json_lines;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  echo '{\"board\": \"xx./oo./...\", \"to_move\": \"x\"}' | kibitz query tictactoe\n\nAsk {} for the initial position. \"history\" may list the boards before \"board\", oldest first."
)]
pub struct Query {
    /// A built-in game, or a rules file
    rules: PathBuf,
}

#[derive(Deserialize)]
#[serde(expecting = "{\"board\": ..., \"to_move\": ...}, or {}")]
struct Question {
    board: Option<String>,
    to_move: Option<Player>,
    history: Option<Vec<String>>,
    #[serde(flatten)]
    other: serde_json::Map<String, serde_json::Value>,
}

impl Query {
    pub fn run(self) -> Result<()> {
        let mut named = kibitz_games::open(&self.rules)?.with_warnings();
        let mut ties = std::mem::take(&mut named.ties);
        let (game, mut follower) = (&named.game, Follower::new(&named.game));
        json_lines::each(|place, question: Question| {
            let state = question.state(game, &mut follower).context(place)?;
            let judge = ties.judge(&state)?;
            let answer = match judge {
                Some(judge) => Answer::new(judge, &judge.state(state.position())),
                None => Answer::new(game, &state),
            };
            judge.map_or(Ok(()), BoardGame::check)?;
            named.check()?;
            Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&answer)?)?)
        })
    }
}

impl Question {
    fn state(&self, game: &BoardGame, follower: &mut Follower) -> Result<State> {
        match self {
            Self { board: None, to_move: None, history: None, other } if other.is_empty() => {
                Ok(game.initial())
            }
            Self { board: Some(board), to_move: Some(to_move), history, .. } => {
                follower.state(history.as_deref().unwrap_or_default(), board, *to_move)
            }
            _ => bail!("a question needs both \"board\" and \"to_move\", or is {{}}"),
        }
    }
}
