//! `kibitz watch`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use kibitz_recorder::with_kinds;
use kibitz_recording::{Aim, Eye, account};
use kibitz_records::log::Watched;
use kibitz_records::log_file;

use crate::footage::{self, LIVE_BAR, Sampling, WEBCAM_SIZE};
use crate::outcomes::Outcomes;
use crate::robot::FindRobot;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  kibitz watch photos -o games.jsonl
  kibitz watch first.mp4 second.mp4 --size 3x3 --outcomes x,d -o games.jsonl
  kibitz watch --webcam /dev/video0 --size 8x8 -o games.jsonl")]
pub struct Watch {
    /// Each is one recording: a folder of photos, a video, or a ROS 2 bag
    #[arg(required_unless_present = "webcam", value_name = "PICTURES")]
    recording: Vec<PathBuf>,
    /// Watch live games until Ctrl-C, with a camera such as /dev/video0
    #[arg(long, value_name = "DEVICE", conflicts_with_all = ["recording", "from", "to", "topic"])]
    webcam: Option<PathBuf>,
    /// The game log, for `kibitz learn`. One that is there already is kept beside it [default: standard output]
    #[arg(short, long, value_name = "GAMES.jsonl")]
    out: Option<PathBuf>,
    #[command(flatten)]
    outcomes: Outcomes,
    #[command(flatten)]
    aim: Aim,
    #[command(flatten)]
    sampling: Sampling,
}

impl Watch {
    pub fn run(self, robot: FindRobot) -> Result<()> {
        self.out.iter().try_for_each(|out| kibitz_files::check_output(out, &["jsonl"]))?;
        let filmed = match &self.webcam {
            None => footage::watch_all(&self.recording, &self.sampling, &self.aim, robot)?,
            Some(device) => {
                // Live games cannot be read again, so they must outlast a crash.
                let keep = |games: Vec<Watched>| {
                    self.out.iter().try_for_each(|out| log_file::write(out, &games))
                };
                let stills = self.sampling.live(device, WEBCAM_SIZE)?;
                let eye = Eye::new(self.aim.clone().at_whole_board(), None);
                let found =
                    kibitz_recording::watch(&mut footage::viewing(stills, eye, LIVE_BAR)?, keep)?;
                for (index, game) in found.iter().enumerate() {
                    eprintln!("Game {}: {}.", index + 1, account(game));
                }
                found
            }
        };
        ensure!(
            !filmed.is_empty(),
            "no game is in these pictures; `kibitz look PHOTO --overlay seen.png` shows what kibitz sees"
        );
        let mut games = with_kinds(&filmed);
        let labelled = self.outcomes.label(&mut games);
        match &self.out {
            Some(out) => log_file::write(out, &games)?,
            None => io::stdout().write_all(log_file::lines(&games).as_bytes())?,
        }
        labelled.context("the games are written as unfinished")
    }
}
