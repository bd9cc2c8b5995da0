use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use kibitz_nodes::output;
use kibitz_play::Dice;
use kibitz_rules::Outcome;

use crate::files;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  kibitz selfplay connect-four --games 10 -o connect-four.jsonl")]
pub struct Selfplay {
    /// A built-in game, or a rules file
    rules: PathBuf,
    /// How many decisive games to play; draws and unfinished games are logged too
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// Decides the moves and the misreadings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Favour winning at once, and then the middle of the board
    #[arg(long)]
    like_people: bool,
    /// The share of boards on which one square is misread
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = share)]
    noise: f64,
    /// Where to write the log [default: standard output]
    #[arg(short, long, value_name = "LOG")]
    output: Option<PathBuf>,
}

fn share(text: &str) -> Result<f64> {
    let share = text.parse()?;
    ensure!((0.0..=1.0).contains(&share), "a share is from 0 to 1");
    Ok(share)
}

impl Selfplay {
    pub fn run(self) -> Result<()> {
        self.output.iter().try_for_each(|path| files::spare(&self.rules, path))?;
        let named = files::game(&self.rules)?.with_warnings();
        let selfplay = kibitz_play::Selfplay {
            dice: Dice { seed: self.seed },
            like_people: self.like_people,
            noise: self.noise,
        };
        let (mut log, mut played, mut won) = (Vec::new(), 0, 0);
        let sink: &mut dyn Write = if self.output.is_some() { &mut log } else { &mut io::stdout() };
        for record in selfplay.games(&named.game, self.games) {
            named.check()?;
            sink.write_all(record.to_line().as_bytes())?;
            (played, won) =
                (played + 1, won + u32::from(record.outcome.is_some_and(Outcome::is_decisive)));
        }
        if won < self.games {
            eprintln!("warning: only {won} of {played} games were decisive");
        }
        self.output.map_or(Ok(()), |path| output::write(&path, log))
    }
}
