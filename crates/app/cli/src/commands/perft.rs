//! `kibitz perft`.

use std::path::PathBuf;

use anyhow::Result;
use kibitz_board::Game;
use kibitz_games::NamedGame;
use kibitz_play::{MoveNotation, perft};
use kibitz_rules::State;
use kibitz_terminal::say;

use crate::start::Origin;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz perft chess 4
  kibitz perft chess 2 --from 4k3/8/8/8/8/8/8/R3K2R --to-move white --divide")]
pub struct Perft {
    /// A built-in game, or a rules file
    rules: PathBuf,
    /// How many turns ahead to count
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: u32,
    #[command(flatten)]
    origin: Origin,
    /// Count for each first move, and only at the full depth
    #[arg(long)]
    divide: bool,
}

impl Perft {
    pub fn run(self) -> Result<()> {
        let named = kibitz_games::open(&self.rules)?.with_warnings();
        let state = self.origin.state(&named.game)?;
        if self.divide {
            return self.divide(&named, &state);
        }
        for depth in 1..=self.depth {
            let count = perft(&named.game, &state, depth);
            named.check()?;
            say(format!("{depth} {count}"))?;
        }
        Ok(())
    }

    fn divide(&self, named: &NamedGame, state: &State) -> Result<()> {
        let game = &named.game;
        let boards = game.moves(state);
        let names = MoveNotation::new(game.setting()).names(state, &boards);
        let mut moves = Vec::from_iter(names.into_iter().zip(boards));
        moves.sort();
        let mut total = 0;
        for (name, board) in moves {
            let count = perft(game, &game.play(state, &board), self.depth - 1);
            named.check()?;
            say(format!("{name} {count}"))?;
            total += count;
        }
        named.check()?;
        say(format!("total {total}"))
    }
}
