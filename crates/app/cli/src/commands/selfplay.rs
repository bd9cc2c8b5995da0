use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};
use kibitz_board::{Legend, Outcome};
use kibitz_dice::Seed;
use kibitz_files::{Draft, Origin};
use kibitz_records::log::{MAX_BOARDS, Record};
use kibitz_terminal::{Interrupted, signals};
use tracing::warn;

const ORIGIN: Origin = Origin::Derived("selfplay");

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
        if let Some(path) = &self.output {
            kibitz_files::check_not_input(&self.rules, path)?;
            kibitz_files::check_kind(path, &["jsonl"], ORIGIN)?;
        }
        let named = kibitz_games::open(&self.rules)?.with_warnings();
        let selfplay = kibitz_play::Selfplay {
            seed: Seed(self.seed),
            like_people: self.like_people,
            noise: self.noise,
        };
        let games = selfplay.games(&named.game, self.games);
        let legend = &named.game.setting().legend();
        let Some(path) = &self.output else {
            return self.log(
                games.map(|game| named.check().map(|()| game)),
                legend,
                &mut io::stdout(),
            );
        };
        let (mut draft, is_interrupted) = (Draft::new(path)?, signals::flag()?);
        let checked = games.map(|game| {
            let message = "interrupted; nothing is written";
            ensure!(!is_interrupted.load(Ordering::Relaxed), Interrupted(message.into()));
            named.check().map(|()| game)
        });
        self.log(checked, legend, &mut draft)?;
        draft.finish(ORIGIN)
    }

    fn log(
        &self,
        games: impl Iterator<Item = Result<Record>>,
        legend: &Legend,
        sink: &mut impl Write,
    ) -> Result<()> {
        let (mut played, mut won, mut boards, mut undecided_boards) = (0, 0, 0, 0);
        for game in games {
            let game = game?;
            let written = sink.write_all(game.to_line_with(legend).as_bytes());
            match &self.output {
                Some(path) => {
                    written.with_context(|| format!("cannot write {}", path.display()))?
                }
                None => written?,
            }
            (played, boards) = (played + 1, boards + game.boards.len());
            match game.outcome.is_some_and(Outcome::is_decisive) {
                true => won += 1,
                false => undecided_boards += game.boards.len(),
            }
            // Games that show no win must not fill the log past what can be learned from.
            if won < self.games && game.outcome.is_none() && undecided_boards > MAX_BOARDS / 2 {
                break;
            }
        }
        if won < self.games {
            warn!("only {won} of {played} games were decisive");
        }
        if boards > MAX_BOARDS {
            warn!("the log has {boards} boards, and `kibitz learn` takes at most {MAX_BOARDS}");
        }
        Ok(())
    }
}
