//! `kibitz practise`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use kibitz_engine::{CORES, Style, thinker};
use kibitz_playing::{SavedPractice, worths};
use kibitz_terminal::{counted, say};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  kibitz practise checkers --time 10")]
pub struct Practise {
    /// A rules file, or a built-in game
    rules: PathBuf,
    /// How long to practise, on two cores
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds, default_value = "90")]
    time: Duration,
}

impl Practise {
    pub fn run(self) -> Result<()> {
        ensure!(!self.time.is_zero(), "--time must be more than 0");
        let named = kibitz_games::open(&self.rules)?.with_warnings();
        let mut saved = SavedPractice::anew(&named, self.time)?;
        if !thinker(&named.game).wants_practice() {
            return say(
                "This game is small enough to solve, so kibitz plays it perfectly with no practice.",
            );
        }
        let bar = ProgressBar::new(100)
            .with_style(ProgressStyle::with_template("Practising: {percent}%, {msg}")?);
        let practice = saved.practice();
        while practice.progress() < 1.0 {
            practice.round(CORES);
            bar.set_position((100.0 * practice.progress()) as u64);
            bar.set_message(counted(practice.games() as usize, "game"));
        }
        bar.finish_and_clear();
        named.check()?;
        let (evaluation, games) =
            (practice.evaluation(), counted(practice.games() as usize, "game"));
        let search = match evaluation.style() {
            Style::AlphaBeta => "alpha-beta, with this evaluation",
            Style::Mcts => "tree search, which needs no evaluation",
        };
        let path = saved.save()?;
        say(worths(named.game.setting(), &evaluation))?;
        say(format!(
            "It played {games} against itself, and will play by {search}.\nSaved in {}",
            path.display()
        ))
    }
}
