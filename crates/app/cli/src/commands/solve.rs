//! `kibitz solve`.

use std::time::Duration;

use anyhow::Result;
use kibitz_board::{Game, Outcome, Player};
use kibitz_engine::{Analysis, Extent, thinker};
use kibitz_games::NamedGame;
use kibitz_heaps::{Strategy, spell};
use kibitz_play::{Budget, MoveNotation, Value};
use kibitz_rules::State;
use kibitz_terminal::say;
use serde_json::json;

use crate::start::{Start, Started};

/// A heap game's line is cut off after so many turns.
const TURNS_SHOWN: usize = 12;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz solve hexapawn
  kibitz solve tictactoe --from x../.../... --to-move o
  kibitz solve nim --from 1000,2000,3000")]
pub struct Solve {
    #[command(flatten)]
    start: Start,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds, default_value = "20")]
    time: Duration,
    /// Print the outcome and the line as JSON
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        match self.start.read()? {
            Started::Board(named, start) => self.board(&named, start),
            Started::Heaps(_, strategy, start, side) => self.heaps(strategy, &start, side),
        }
    }

    fn board(&self, named: &NamedGame, mut state: State) -> Result<()> {
        let game = &named.game;
        let Analysis { value, line, extent } =
            thinker(game).analyse(&state, Budget::time(self.time));
        let side = |side| game.setting().side_name(side);
        let mut text = match (value.map(|value| value.describe(side)), extent) {
            (Some(value), Extent::Positions(count)) => {
                format!("With perfect play {value}. Play can reach {count} positions.")
            }
            (Some(value), Extent::Turns(_)) => format!("With perfect play {value}."),
            (None, Extent::Turns(turns)) => format!(
                "Unsolved: neither side can force a win within {turns} turns. A longer --time looks further."
            ),
            (None, Extent::Positions(_)) => "Unsolved.".into(),
        };
        let notation = MoveNotation::new(game.setting());
        let width =
            Player::BOTH.map(|player| side(player).chars().count()).into_iter().max().unwrap_or(0);
        for (turn, next) in (1..).zip(&line).filter(|_| value.is_some()) {
            let nexts = game.moves(&state);
            let named =
                nexts.iter().zip(notation.names(&state, &nexts)).find(|(board, _)| *board == next);
            text += &format!(
                "\n{turn:>3}. {:<width$} {:<7} {next}",
                side(state.to_move),
                named.map(|(_, name)| name).unwrap_or_default()
            );
            state = game.play(&state, next);
        }
        if value.is_some() && game.outcome(&state).is_none() {
            text += "\n     and so on";
        }
        named.check()?;
        let positions = if let Extent::Positions(count) = extent { Some(count) } else { None };
        let json = json!({ "outcome": value.map(Value::outcome), "line": value.map(|_| line), "positions": positions });
        if self.json { say(json) } else { say(text) }
    }

    fn heaps(&self, mut strategy: Strategy, start: &[u32], side: Player) -> Result<()> {
        let winner = if strategy.is_p(start) == Some(true) { side.opponent() } else { side };
        let method =
            strategy.formula().map_or("search".into(), |formula| format!("the formula {formula}"));
        let (mut text, mut line) =
            (format!("With perfect play {winner} wins, by {method}."), Vec::<Vec<u32>>::new());
        while let Some(next) =
            strategy.advise(line.last().map_or(start, |last| last), side.after(line.len()))
        {
            if line.len() == TURNS_SHOWN {
                text += "\n     and so on";
                break;
            }
            text +=
                &format!("\n{:>3}. {} {}", line.len() + 1, side.after(line.len()), spell(&next));
            line.push(next);
        }
        if self.json {
            say(json!({ "outcome": Outcome::Win(winner), "line": line }))
        } else {
            say(text)
        }
    }
}
