use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use kibitz_board::{Game, Player};
use kibitz_files::{Fault, without_bom};
use kibitz_playing::{Answer, Follower};
use kibitz_rules::{BoardGame, State};
use serde::Deserialize;

/// The longest question, in bytes. An answer with all its moves can be asked again as it is.
const MAX_LINE: u64 = 16 << 20;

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
        let (mut input, mut output, mut line) =
            (io::stdin().lock(), io::stdout().lock(), String::new());
        for number in 1.. {
            let place = || format!("standard input: line {number}");
            line.clear();
            if (&mut input).take(MAX_LINE).read_line(&mut line).with_context(place)? == 0 {
                break;
            }
            ensure!(
                (line.len() as u64) < MAX_LINE,
                "{}: longer than {} MiB",
                place(),
                MAX_LINE >> 20
            );
            if !without_bom(&line).trim().is_empty() {
                let question: Question = serde_json::from_str(without_bom(&line).trim_end())
                    .map_err(|error| Fault::in_json(number, &error))
                    .context("standard input")?;
                let state = question.state(game, &mut follower).with_context(place)?;
                let judge = ties.judge(&state)?;
                let answer = match judge {
                    Some(judge) => Answer::new(judge, &judge.state(state.position())),
                    None => Answer::new(game, &state),
                };
                judge.map_or(Ok(()), BoardGame::check)?;
                named.check()?;
                writeln!(output, "{}", serde_json::to_string(&answer)?)?;
            }
        }
        Ok(())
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
