//! Reads a recording in the background, and keeps the pictures in which something has changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow};
use image::{RgbImage, imageops};
use indicatif::ProgressBar;
use kibitz_record::Review;
use kibitz_rules::Square;
use kibitz_vision::boards::Grid;
use tempfile::TempDir;

use super::sheet::Sheet;
use crate::commands::aim::Aim;
use crate::commands::recording::eye::Eye;
use crate::commands::recording::viewing::{BAR_STEPS, Viewing};

/// A kept picture's longer side, in pixels.
const PICTURE_SIDE: u32 = 1280;

/// Dropping it ends it.
pub struct Reading {
    bar: ProgressBar,
    is_dropped: Arc<AtomicBool>,
    reader: Option<JoinHandle<Result<Sheet>>>,
}

impl Reading {
    pub fn start(paths: &[PathBuf], uploads: Option<TempDir>, aim: Aim) -> Result<Self> {
        paths.iter().try_for_each(|path| {
            path.metadata().map(drop).with_context(|| path.display().to_string())
        })?;
        let (paths, bar, is_dropped) =
            (paths.to_vec(), ProgressBar::hidden(), Arc::<AtomicBool>::default());
        let shared = (bar.clone(), is_dropped.clone());
        let reader = thread::spawn(move || {
            // The person knows uploaded files by their names alone.
            let folder = uploads.as_ref().map(|folder| folder.path().display().to_string());
            let plainly = |text: String| match &folder {
                Some(folder) => {
                    text.replace(&format!("{folder}/"), "").replace(folder, "the upload")
                }
                None => text,
            };
            let read = || {
                let stills = Box::new(kibitz_footage::open(&paths, &Default::default())?);
                let mut viewing = Viewing::new(stills, Eye::new(aim, None)?, shared.0, shared.1);
                let (review, album) = read(&mut viewing)?;
                Sheet::new(review, album, viewing.warnings().into_iter().map(plainly).collect())
            };
            read().map_err(|error| anyhow!(plainly(format!("{error:#}"))))
        });
        Ok(Self { bar, is_dropped, reader: Some(reader) })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.bar.position() as f64 / BAR_STEPS as f64
    }

    pub fn is_done(&self) -> bool {
        self.reader.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn finish(mut self) -> Result<Sheet> {
        self.reader
            .take()
            .and_then(|reader| reader.join().ok())
            .context("the reader has crashed")?
    }
}

impl Drop for Reading {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
        drop(self.reader.take().map(JoinHandle::join));
    }
}

fn read(viewing: &mut Viewing) -> Result<(Review, Album)> {
    let (mut review, mut album) =
        (None, Album { folder: tempfile::tempdir()?, places: BTreeMap::new() });
    for number in 0.. {
        let Some(seen) = viewing.next()? else { break };
        viewing.eye.check_go()?;
        if review.get_or_insert_with(|| Review::new(seen.size())).see(seen.frame(&viewing.eye)) {
            album.keep(number, &seen.picture, viewing.eye.grid().context("the board is lost")?)?;
        }
    }
    Ok((review.filter(|_| !viewing.is_interrupted()).context("interrupted")?, album))
}

/// A picture stands for its own frame, and for those after it that show the same.
pub struct Album {
    folder: TempDir,
    /// By frame, the board in the picture, and the picture's width and height.
    places: BTreeMap<usize, (Grid, [u32; 2])>,
}

impl Album {
    fn path(&self, frame: usize) -> PathBuf {
        self.folder.path().join(format!("{frame}.jpg"))
    }

    fn keep(&mut self, frame: usize, picture: &RgbImage, grid: &Grid) -> Result<()> {
        let size = [picture.width(), picture.height()];
        let [width, height] =
            size.map(|side| (side * PICTURE_SIDE).div_ceil(PICTURE_SIDE.max(size[0]).max(size[1])));
        imageops::thumbnail(picture, width, height).save(self.path(frame))?;
        self.places.insert(frame, (grid.clone(), size));
        Ok(())
    }

    pub fn jpeg(&self, frame: usize) -> Result<Vec<u8>> {
        let (&kept, _) =
            self.places.range(..=frame).next_back().context("there is no such picture")?;
        Ok(fs::read(self.path(kept))?)
    }

    /// Where a frame's picture has `square`, as shares of its width and height.
    pub fn place(&self, frame: usize, square: Square) -> Option<[f64; 2]> {
        let (_, (grid, [width, height])) = self.places.range(..=frame).next_back()?;
        let pixel = grid.pixel_of(square);
        Some([pixel.x / f64::from(*width), pixel.y / f64::from(*height)])
    }
}
