//! Reads a recording in the background, and keeps the pictures in which something has changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow};
use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, imageops};
use indicatif::ProgressBar;
use kibitz_recorder::{Frame, Review};
use serde::{Deserialize, Serialize};

use super::store::{EVIDENCE, Folder, UPLOADS};
use crate::viewing::{BAR_STEPS, Viewing};
use crate::{Aim, Eye};

/// A kept picture's longer side, in pixels.
const PICTURE_SIDE: u32 = 1280;

/// What a recording's pictures show.
#[derive(Serialize, Deserialize)]
pub struct Evidence {
    /// The board's rows and columns.
    pub size: [u8; 2],
    pub frames: Vec<Frame>,
    pub places: Places,
    pub warnings: Vec<String>,
}

/// By the frame of each kept picture, where each square is in it, as shares of its width and height. A
/// picture stands for its own frame, and for those after it that show the same.
pub type Places = BTreeMap<usize, Vec<[f32; 2]>>;

pub fn picture_path(folder: &Folder, frame: usize) -> PathBuf {
    folder.path(&format!("{frame}.jpg"))
}

pub enum Source {
    /// They are in the recording's folder, until they have been read.
    Uploads,
    Files(Vec<PathBuf>),
}

/// Dropping it ends it.
pub struct Reading {
    bar: ProgressBar,
    is_dropped: Arc<AtomicBool>,
    reader: Option<JoinHandle<Result<()>>>,
}

impl Reading {
    /// None, if the recording has been read or another server is reading it.
    pub fn start(folder: &Folder, source: Source, aim: Aim) -> Result<Option<Self>> {
        let turn = folder.lock_file()?;
        if turn.try_lock().is_err() || folder.has(EVIDENCE) {
            return Ok(None);
        }
        let (bar, is_dropped) = (ProgressBar::hidden(), Arc::<AtomicBool>::default());
        let (folder, shared) = (folder.clone(), (bar.clone(), is_dropped.clone()));
        let reader = thread::spawn(move || {
            let (_turn, uploads) = (turn, folder.path(UPLOADS));
            // The person knows uploaded files by their names alone.
            let place = uploads.display().to_string();
            let plainly =
                |text: &str| text.replace(&format!("{place}/"), "").replace(&place, "the upload");
            let paths = match source {
                Source::Uploads => vec![uploads.clone()],
                Source::Files(paths) => paths,
            };
            let view = || {
                let stills = Box::new(kibitz_footage::open(&paths, &Default::default())?);
                let mut viewing =
                    Viewing::new(stills, Eye::new(aim, None), shared.0, shared.1.clone());
                let mut evidence = read(&mut viewing, &folder)?;
                evidence.warnings = viewing.warnings().iter().map(|text| plainly(text)).collect();
                folder.save(EVIDENCE, evidence)
            };
            let result = view();
            // What cannot be removed does no harm.
            match &result {
                Ok(()) => drop(fs::remove_dir_all(&uploads)),
                Err(_) if shared.1.load(Ordering::Relaxed) => {}
                Err(_) => drop(folder.remove()),
            }
            result.map_err(|error| anyhow!(plainly(&format!("{error:#}"))))
        });
        Ok(Some(Self { bar, is_dropped, reader: Some(reader) }))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.bar.position() as f64 / BAR_STEPS as f64
    }

    /// How it went, once it is over.
    pub fn result(&mut self) -> Option<Result<()>> {
        let reader = self.reader.take_if(|reader| reader.is_finished())?;
        Some(reader.join().unwrap_or_else(|_| Err(anyhow!("the reader has crashed"))))
    }
}

impl Drop for Reading {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
        drop(self.reader.take().map(JoinHandle::join));
    }
}

fn read(viewing: &mut Viewing, folder: &Folder) -> Result<Evidence> {
    let (mut review, mut places) = (None, Places::new());
    for number in 0.. {
        let Some(seen) = viewing.next_seen()? else { break };
        viewing.eye.check_go()?;
        if review.get_or_insert_with(|| Review::new(seen.size())).see(seen.frame(&viewing.eye)) {
            let (grid, (width, height)) =
                (viewing.eye.grid().context("the board is lost")?, seen.picture.dimensions());
            let pixels = seen.size().squares().map(|square| grid.pixel_of(square));
            places.insert(
                number,
                pixels
                    .map(|at| [at.x as f32 / width as f32, at.y as f32 / height as f32])
                    .collect(),
            );
            fs::write(picture_path(folder, number), small_jpeg(&seen.picture)?)?;
        }
    }
    let review = review.filter(|_| !viewing.is_interrupted()).context("interrupted")?;
    let size = [review.size().rows(), review.size().cols()];
    Ok(Evidence { size, frames: review.frames().to_vec(), places, warnings: Vec::new() })
}

fn small_jpeg(picture: &RgbImage) -> Result<Vec<u8>> {
    let size = [picture.width(), picture.height()];
    let [width, height] =
        size.map(|side| (side * PICTURE_SIDE).div_ceil(PICTURE_SIDE.max(size[0]).max(size[1])));
    let mut bytes = Vec::new();
    JpegEncoder::new(&mut bytes).encode_image(&imageops::thumbnail(picture, width, height))?;
    Ok(bytes)
}
