use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use kibitz_board::{Board, Game, Player, Position};
use kibitz_files::{Fault, without_bom};
use kibitz_playing::Answer;
use kibitz_rules::BoardGame;
use serde::Deserialize;

/// The longest question, in bytes. An answer with all its moves can be asked again as it is.
const MAX_LINE: u64 = 16 << 20;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  echo '{\"board\": \"xx./oo./...\", \"to_move\": \"x\"}' | kibitz query tictactoe\n\nAsk {} for the initial position."
)]
pub struct Query {
    /// A built-in game, or a rules file
    rules: PathBuf,
}

#[derive(Deserialize)]
#[serde(expecting = "{\"board\": ..., \"to_move\": ...}, or {}")]
struct Question {
    board: Option<Board>,
    to_move: Option<Player>,
    #[serde(flatten)]
    other: serde_json::Map<String, serde_json::Value>,
}

impl Query {
    pub fn run(self) -> Result<()> {
        let mut named = kibitz_games::open(&self.rules)?.with_warnings();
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
                let position =
                    position(&named.game, without_bom(&line), number).context("standard input")?;
                let judge = named.ties.judge(&position)?;
                let game = judge.unwrap_or(&named.game);
                let answer = Answer::new(game, &game.state(position));
                judge.map_or(Ok(()), BoardGame::check)?;
                named.check()?;
                writeln!(output, "{}", serde_json::to_string(&answer)?)?;
            }
        }
        Ok(())
    }
}

fn position(game: &BoardGame, line: &str, number: usize) -> Result<Position, Fault> {
    let question =
        serde_json::from_str(line.trim_end()).map_err(|error| Fault::in_json(number, &error))?;
    let cause = match question {
        Question { board: None, to_move: None, other } if other.is_empty() => {
            return Ok(game.initial().position());
        }
        Question { board: Some(board), .. } if board.size() != game.size() => {
            format!("the board is {}, but the game's is {}", board.size(), game.size())
        }
        Question { board: Some(board), to_move: Some(to_move), .. } => {
            return Ok(Position { board, to_move });
        }
        _ => "a question needs both \"board\" and \"to_move\", or is {}".to_owned(),
    };
    Err(Fault::new(number, cause))
}
