//! Pictures from photos and videos, as phones make them.
//!
//! JPEG, PNG and WebP are decoded here. Videos go through `ffmpeg` and HEIC through `heif-convert`, so
//! that neither is loaded by commands that have no use for it.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! for name in ["IMG_10.png", "IMG_9.png"] {
//!     kibitz_footage::write_picture(&folder.path().join(name), &image::RgbImage::new(64, 48), "example")?;
//! }
//! let mut stills = kibitz_footage::open(&[folder.path().into()], &Default::default())?;
//! assert!(stills.next().unwrap()?.name.ends_with("IMG_9.png"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod folder;
mod kind;
mod order;
mod parts;
mod photo;
mod program;
mod raw;
mod video;
pub mod webcam;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use image::RgbImage;

pub use clock::Clock;
pub use kind::{is_footage, is_photo};
pub use order::Order;
use parts::{End, Mark, Part};
pub use photo::{compressed, photo, write_picture};
pub use program::Missing;
pub use raw::Raw;

/// A video is sampled at least once in so many seconds.
pub const LONGEST_INTERVAL: f64 = 0.5;
/// It is sampled more often if that would give fewer pictures than this. So every frame of a time-lapse is read.
pub const FEW_PICTURES: u32 = 3600;

/// Which pictures are wanted.
#[derive(Debug, Clone, Default)]
pub struct Selection {
    /// The first: a file's name, a time in the videos, or a photo's number from 1.
    pub from: Option<String>,
    /// The last, likewise.
    pub to: Option<String>,
    /// The seconds between pictures of a video.
    pub interval: Option<f64>,
    /// That of the files.
    pub order: Order,
}

/// One picture of a recording.
#[derive(Debug, Clone)]
pub struct Still {
    /// The right way up.
    pub picture: RgbImage,
    /// Its file, and its time if that is a video.
    pub name: String,
    /// Its size as a share of the original's.
    pub scale: f64,
    /// Whether it is from a video.
    pub is_video: bool,
    /// How far through the recording it is, from 0 to 1.
    pub progress: f64,
}

/// The pictures of some photos, videos and folders of them, in order. A file that cannot be read gives
/// an error, and the next one follows. The last errors name the files that were passed over.
pub fn open(
    paths: &[PathBuf],
    selection: &Selection,
) -> Result<impl Iterator<Item = Result<Still>> + use<>> {
    let (parts, passed_over) = parts::list(paths, selection.order)?;
    let from =
        selection.from.as_ref().map(|text| Mark::find(&parts, text, End::From)).transpose()?;
    let to = selection.to.as_ref().map(|text| Mark::find(&parts, text, End::To)).transpose()?;
    let from = from.unwrap_or(Mark { part: 0, time: 0.0 });
    let to = to.unwrap_or(Mark { part: parts.len() - 1, time: f64::INFINITY });
    ensure!(from < to, "the recording would end before it begins");

    let span = |(index, part): (usize, Part)| {
        let start = if index == from.part { from.time } else { 0.0 };
        let end = if index == to.part { to.time } else { f64::INFINITY };
        (end.min(part.duration()) - start, part, start..end)
    };
    let spans =
        Vec::from_iter(parts.into_iter().enumerate().take(to.part + 1).skip(from.part).map(span));
    let duration: f64 = spans.iter().map(|(duration, ..)| duration).sum();
    let interval = selection.interval.unwrap_or(match duration > 0.0 {
        true => LONGEST_INTERVAL.min(duration / f64::from(FEW_PICTURES)),
        false => LONGEST_INTERVAL,
    });
    // For progress, a photo counts as a second.
    let total: f64 = spans.iter().map(|(duration, ..)| duration.max(1.0)).sum();
    let mut done = 0.0;
    let stills = spans.into_iter().flat_map(move |(duration, part, span)| {
        let before = done;
        done += duration.max(1.0);
        let overall = move |still: Still| Still {
            progress: (before + still.progress * duration.max(1.0)) / total,
            ..still
        };
        part.stills(span, interval).map(move |still| still.map(overall))
    });
    Ok(stills.chain(passed_over.into_iter().map(Err)))
}
