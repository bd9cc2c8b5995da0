//! What the commands that read a recording have in common.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use kibitz_footage::{Clock, LONGEST_INTERVAL, Order, Selection};
use kibitz_recorder::Filmed;
use kibitz_recording::{Aim, BAR_STEPS, Eye, Stills, Viewing, account};
use kibitz_run::bag_files::holds_bag;
use kibitz_terminal::{Interrupted, signals};
use tracing::warn;

use crate::robot::FindRobot;

/// The progress bar of files, and that of a webcam.
pub const FILE_BAR: &str = "{bar:30} {percent:>3}%  {eta:>3} left  {msg}";
pub const LIVE_BAR: &str = "{spinner} {elapsed_precise}  {msg}  (Ctrl-C ends the game)";
/// A webcam's pictures, unless the person or the table says otherwise.
pub const WEBCAM_SIZE: [u32; 2] = [1280, 720];

// Which pictures to read.
#[derive(Debug, Default, clap::Args)]
pub struct Sampling {
    /// Begin at this time in the videos, such as 1:30, or at this photo's name or number
    #[arg(long, value_name = "WHEN")]
    from: Option<String>,
    /// End there
    #[arg(long, value_name = "WHEN")]
    to: Option<String>,
    /// The time between the pictures that are read from a video [default: 0.5, and less for one
    /// under 30 minutes]
    #[arg(long, value_name = "SECONDS", value_parser = interval)]
    every: Option<f64>,
    /// Order the files by name, and not by when they were taken
    #[arg(long)]
    by_name: bool,
    /// A webcam's pixels [default: 1280x720, or the table's]
    #[arg(long, value_name = "WxH", value_parser = resolution, conflicts_with = "recording")]
    resolution: Option<[u32; 2]>,
    /// The camera's topic in a bag [default: the only one]
    #[arg(long, value_name = "NAME")]
    topic: Option<String>,
}

fn interval(text: &str) -> Result<f64> {
    let Clock(seconds) = text.parse()?;
    ensure!((0.001..=60.0).contains(&seconds), "it must be from 0.001 to 60");
    Ok(seconds)
}

fn resolution(text: &str) -> Result<[u32; 2]> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (64..=8192).contains(side));
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.context("it must be like 1280x720")
}

impl Sampling {
    /// The pictures of one recording: a bag, or else photos, videos and folders of them.
    pub fn stills(&self, paths: &[PathBuf], robot: FindRobot) -> Result<Stills> {
        let order = if self.by_name { Order::Name } else { Order::Time };
        let selection =
            Selection { from: self.from.clone(), to: self.to.clone(), interval: self.every, order };
        match paths {
            [path] if holds_bag(path) => robot()?
                .stills_in_bag(path, self.topic.as_deref(), &selection)
                .with_context(|| path.display().to_string()),
            _ => Ok(Box::new(kibitz_footage::open(paths, &selection)?)),
        }
    }

    /// A webcam's, which are of the size `usual` unless the person has given one.
    pub fn live(&self, device: &Path, usual: [u32; 2]) -> Result<Stills> {
        kibitz_recording::live(
            device,
            self.resolution.unwrap_or(usual),
            self.every.unwrap_or(LONGEST_INTERVAL),
        )
    }
}

/// A pass through `stills` that shows a progress bar, and that Ctrl-C ends.
pub fn viewing(stills: Stills, eye: Eye, bar: &str) -> Result<Viewing> {
    let bar = ProgressBar::new(BAR_STEPS).with_style(ProgressStyle::with_template(bar)?);
    Ok(Viewing::new(stills, eye, bar.with_message("looking for the board"), signals::flag()?))
}

/// The games in one recording that is not live.
fn watch(stills: Stills, aim: &Aim) -> Result<Vec<Filmed>> {
    let mut viewing = viewing(stills, Eye::new(aim.clone().at_whole_board(), None), FILE_BAR)?;
    let games = kibitz_recording::watch(&mut viewing, |_| Ok(()))?;
    ensure!(!viewing.is_interrupted(), Interrupted("interrupted; nothing is written".into()));
    Ok(games)
}

/// The games in some recordings, each told of as it is found. Photos that are named in a row are one recording.
pub fn watch_all(
    paths: &[PathBuf],
    sampling: &Sampling,
    aim: &Aim,
    robot: FindRobot,
) -> Result<Vec<Filmed>> {
    let recordings = Vec::from_iter(
        paths.chunk_by(|a, b| kibitz_footage::is_photo(a) && kibitz_footage::is_photo(b)),
    );
    // A name that is mistyped fails now, and not after an hour of the others.
    let opened =
        recordings.iter().map(|paths| sampling.stills(paths, robot)).collect::<Result<Vec<_>>>()?;
    let (mut games, mut aim) = (Vec::new(), aim.clone());
    for (paths, stills) in recordings.into_iter().zip(opened) {
        let name = paths[0].display().to_string();
        let found =
            watch(stills, &aim).map_err(|error| match error.to_string().contains(&name) {
                true => error,
                false => error.context(name.clone()),
            })?;
        if found.is_empty() {
            warn!("{name}: the board is in sight, but no one moves");
        }
        for game in found {
            eprintln!("Game {}: {name}, {}.", games.len() + 1, account(&game));
            aim.size = Some(game.watched.record.boards[0].size());
            games.push(game);
        }
    }
    Ok(games)
}
