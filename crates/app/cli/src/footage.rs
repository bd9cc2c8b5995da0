//! What the commands that read a recording have in common.

mod bag;
pub mod eye;
pub mod film;
pub mod outcomes;
pub mod viewing;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kibitz_footage::{Clock, LONGEST_INTERVAL, Order, Selection};

use self::viewing::Stills;

/// A webcam's pictures, unless the person or the table says otherwise.
pub const WEBCAM_SIZE: [u32; 2] = [1280, 720];

/// Which pictures to read.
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
    pub fn stills(&self, paths: &[PathBuf]) -> Result<Stills> {
        let order = if self.by_name { Order::Name } else { Order::Time };
        let selection =
            Selection { from: self.from.clone(), to: self.to.clone(), interval: self.every, order };
        match paths {
            [path] if kibitz_bus::bag::holds_bag(path) => {
                bag::stills(path, self.topic.as_deref(), &selection)
                    .with_context(|| path.display().to_string())
            }
            _ => Ok(Box::new(kibitz_footage::open(paths, &selection)?)),
        }
    }

    /// A webcam's, which are of the size `usual` unless the person has given one.
    pub fn live(&self, device: &Path, usual: [u32; 2]) -> Result<Stills> {
        viewing::live(
            device,
            self.resolution.unwrap_or(usual),
            self.every.unwrap_or(LONGEST_INTERVAL),
        )
    }
}

/// A number of things, in words.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
