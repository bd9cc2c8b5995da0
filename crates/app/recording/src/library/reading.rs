//! Reads a recording in the background, and keeps the pictures in which something has changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, imageops};
use indicatif::ProgressBar;
use kibitz_recorder::Frame;
use serde::{Deserialize, Serialize};

use super::store::{EVIDENCE, Folder, UNREAD, UPLOADS};
use crate::film::Film;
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
    /// What the frames are from, if they are of a board of cells.
    #[serde(default)]
    pub cells: Option<kibitz_recorder::Source>,
}

/// By the frame of each kept picture, where each square is in it, as shares of its width and height. A
/// picture stands for its own frame, and for those after it that show the same.
pub type Places = BTreeMap<usize, Vec<[f32; 2]>>;

pub fn picture_path(folder: &Folder, frame: usize) -> PathBuf {
    folder.path(&format!("{frame}.jpg"))
}

#[derive(Clone)]
pub enum Source {
    /// They are in the recording's folder, until they have been read.
    Uploads,
    Files(Vec<PathBuf>),
}

/// Dropping it ends it.
pub struct Reading {
    bar: ProgressBar,
    is_dropped: Arc<AtomicBool>,
    reader: Option<JoinHandle<Result<(), Failure>>>,
}

/// Why a recording has not been read.
pub struct Failure {
    pub message: String,
    /// If it has a picture, in which a person can point the board out: where that is from, and its size.
    pub retry: Option<(Source, [f64; 2])>,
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
            let paths = match &source {
                Source::Uploads => vec![uploads.clone()],
                Source::Files(paths) => paths.clone(),
            };
            let view = || {
                let stills = Box::new(kibitz_footage::open(&paths, &Default::default())?);
                let mut viewing = Viewing::new(
                    stills,
                    Eye::new(aim.clone().at_whole_board(), None),
                    shared.0,
                    shared.1.clone(),
                );
                let mut evidence = read(&mut viewing, &folder)?;
                evidence.warnings = viewing.warnings().iter().map(|text| plainly(text)).collect();
                folder.save(EVIDENCE, evidence)
            };
            // What cannot be removed does no harm.
            let Err(error) = view() else {
                drop((fs::remove_dir_all(&uploads), fs::remove_file(folder.path(UNREAD))));
                return Ok(());
            };
            let is_wanted = !shared.1.load(Ordering::Relaxed);
            let size = is_wanted.then(|| keep_first_picture(&paths, &aim, &folder)).flatten();
            if is_wanted && size.is_none() {
                drop(folder.remove());
            }
            Err(Failure {
                message: plainly(&format!("{error:#}")),
                retry: size.map(|size| (source, size)),
            })
        });
        Ok(Some(Self { bar, is_dropped, reader: Some(reader) }))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.bar.position() as f64 / BAR_STEPS as f64
    }

    /// How it went, once it is over.
    pub fn result(&mut self) -> Option<Result<(), Failure>> {
        let reader = self.reader.take_if(|reader| reader.is_finished())?;
        let crash = |_| Err(Failure { message: "the reader has crashed".into(), retry: None });
        Some(reader.join().unwrap_or_else(crash))
    }
}

impl Drop for Reading {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
        drop(self.reader.take().map(JoinHandle::join));
    }
}

/// Gives the width and height of its original.
fn keep_first_picture(paths: &[PathBuf], aim: &Aim, folder: &Folder) -> Option<[f64; 2]> {
    let still = kibitz_footage::open(paths, &Default::default()).ok()?.find_map(Result::ok)?;
    let size =
        [still.picture.width(), still.picture.height()].map(|side| f64::from(side) / still.scale);
    fs::write(folder.path(UNREAD), small_jpeg(&aim.turn(still.picture)).ok()?).ok().map(|()| size)
}

fn read(viewing: &mut Viewing, folder: &Folder) -> Result<Evidence> {
    let (mut film, mut places, mut last, mut first) = (Film::default(), Places::new(), None, None);
    for number in 0.. {
        let Some(seen) = viewing.next_seen()? else { break };
        if !viewing.eye.has_cells() {
            viewing.eye.check_go()?;
        }
        first.get_or_insert((seen.size(), seen.source));
        let frame = seen.frame(&viewing.eye);
        if last.as_ref().is_none_or(|last| !frame.repeats(last)) {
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
        last = Some(frame);
        film.add(seen);
    }
    let (size, source) = first.filter(|_| !viewing.is_interrupted()).context("interrupted")?;
    Ok(Evidence {
        size: [size.rows(), size.cols()],
        frames: film.frames(&viewing.eye).collect(),
        places,
        warnings: Vec::new(),
        cells: viewing.eye.has_cells().then_some(source),
    })
}

fn small_jpeg(picture: &RgbImage) -> Result<Vec<u8>> {
    let size = [picture.width(), picture.height()];
    let [width, height] =
        size.map(|side| (side * PICTURE_SIDE).div_ceil(PICTURE_SIDE.max(size[0]).max(size[1])));
    let mut bytes = Vec::new();
    JpegEncoder::new(&mut bytes).encode_image(&imageops::thumbnail(picture, width, height))?;
    Ok(bytes)
}
