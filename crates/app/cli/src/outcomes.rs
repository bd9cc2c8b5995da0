//! Who won, which no picture shows.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};
use kibitz_board::{Outcome, Player};
use kibitz_playing::picture;
use kibitz_records::log::Watched;
use kibitz_terminal::{counted, runtime, signals, typed};

const CHOICES: &str = "x if the side that moved first won, o if the other did, d for a draw, or u if it is unfinished";

#[derive(Debug, clap::Args)]
pub struct Outcomes {
    /// For each game: x if the side that moved first won, o if the other did, d for a draw, or u if it is
    /// unfinished [default: ask at a terminal, and else u]
    #[arg(long, value_name = "x,o,d,u", value_parser = ending, value_delimiter = ',')]
    outcomes: Vec<Ending>,
}

#[derive(Debug, Clone, Copy)]
struct Ending(Option<Outcome>);

fn ending(text: &str) -> Result<Ending> {
    Ok(Ending(match text.trim().to_lowercase().as_str() {
        "u" => None,
        "d" => Some(Outcome::Draw),
        side => Some(Outcome::Win(
            Player::try_from(side.to_owned())
                .ok()
                .with_context(|| format!("it must be {CHOICES}"))?,
        )),
    }))
}

impl Outcomes {
    /// Gives each game the outcome that was given for it, or that the person now gives.
    pub fn label(&self, games: &mut [Watched]) -> Result<()> {
        if self.outcomes.is_empty() {
            return if io::stdin().is_terminal() {
                runtime()?.block_on(ask(games))
            } else {
                Ok(())
            };
        }
        ensure!(
            self.outcomes.len() == games.len(),
            "--outcomes names {}, and the pictures show {}",
            counted(self.outcomes.len(), "game"),
            games.len()
        );
        games
            .iter_mut()
            .zip(&self.outcomes)
            .for_each(|(game, Ending(outcome))| game.record.outcome = *outcome);
        Ok(())
    }
}

/// Ctrl-C or the end of the input leaves the other games unfinished.
async fn ask(games: &mut [Watched]) -> Result<()> {
    let (mut lines, mut interruption) = (typed::lines(), Box::pin(signals::interruption()?));
    for (number, Watched { record, .. }) in (1..).zip(games) {
        let [.., before, last] = &record.boards[..] else { continue };
        eprintln!(
            "\nGame {number} ends with this board:\n\n{}\n",
            picture(last, &before.differences(last))
        );
        record.outcome = loop {
            eprintln!("Who won? Type {CHOICES}.");
            let line =
                tokio::select! { line = lines.recv() => line, () = &mut interruption => None };
            match line.as_deref().map(ending) {
                None => return Ok(()),
                Some(Ok(Ending(outcome))) => break outcome,
                Some(Err(_)) => {}
            }
        };
    }
    Ok(())
}
