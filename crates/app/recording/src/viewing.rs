//! Goes through a recording, and tells the person how that is going.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Error, Result, anyhow};
use image::RgbImage;
use indicatif::ProgressBar;
use kibitz_board::Size;
use kibitz_footage::webcam::{Camera, Webcam};
use kibitz_footage::{Clock, Missing, Still};
use kibitz_reader::Glimpse;
use kibitz_recorder::{Frame, Source};
use tracing::warn;

use crate::Eye;

/// The length of a [`Viewing`]'s progress bar.
pub const BAR_STEPS: u64 = 1000;
/// In a video a hand hides the board for a few pictures. So many in a row may have lost moves.
const LONG_GAP: usize = 40;

/// So many photos from before the board was found are kept.
const EARLY: usize = 8;

/// How often the count of moves is brought up to date, and with a webcam the file too.
const REFRESH: Duration = Duration::from_secs(3);

/// The pictures of a recording, in order.
pub type Stills = Box<dyn Iterator<Item = Result<Still>>>;

/// A picture that shows the board.
pub(crate) struct Seen {
    pub name: String,
    pub source: Source,
    pub glimpse: Arc<Glimpse>,
    pub picture: RgbImage,
}

impl Seen {
    pub fn size(&self) -> Size {
        self.glimpse.reading().size
    }

    /// Its evidence, by all that `eye` has seen so far.
    pub fn frame(&self, eye: &Eye) -> Frame {
        Frame::new(&self.name, eye.reading(&self.glimpse).beliefs.iter().map(|belief| belief.0))
            .with_looks(eye.looks(&self.glimpse))
    }
}

/// One pass through a recording.
pub struct Viewing {
    stills: Stills,
    pub(crate) eye: Eye,
    bar: ProgressBar,
    is_interrupted: Arc<AtomicBool>,
    /// Why files, photos and long stretches of video were left out.
    troubles: Vec<Error>,
    /// The pictures of a video since the board was last read, and why it was lost.
    gap: Option<(usize, Error)>,
    /// Whether the board has been read at all.
    has_begun: bool,
    /// The latest photos from before that. They are tried again once it is known where the board is.
    early: VecDeque<(Still, Error)>,
    /// Those, and the photo after them.
    again: VecDeque<Still>,
}

impl Viewing {
    /// It ends early once `is_interrupted`.
    pub fn new(
        stills: Stills,
        eye: Eye,
        bar: ProgressBar,
        is_interrupted: Arc<AtomicBool>,
    ) -> Self {
        let (troubles, early, again) = Default::default();
        Self {
            stills,
            eye,
            bar,
            is_interrupted,
            troubles,
            gap: None,
            has_begun: false,
            early,
            again,
        }
    }

    /// Whether it was told to end early.
    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    /// The next picture that shows the board. It fails if none ever did.
    pub(crate) fn next_seen(&mut self) -> Result<Option<Seen>> {
        while let Some(still) = self.next_still().filter(|_| !self.is_interrupted()) {
            let still = match still {
                Ok(still) => still,
                Err(error) if error.is::<Missing>() => return Err(error),
                Err(error) => {
                    self.troubles.push(error);
                    continue;
                }
            };
            self.bar.set_position((still.progress * BAR_STEPS as f64) as u64);
            let (name, is_video) = (still.name.clone(), still.is_video);
            match self.eye.see(&still) {
                Ok(_) if !self.early.is_empty() => {
                    self.again =
                        self.early.drain(..).map(|(still, _)| still).chain([still]).collect();
                    self.has_begun = true;
                }
                Ok(glimpse) => {
                    self.close_gap(&name);
                    self.has_begun = true;
                    let source = if is_video { Source::Video } else { Source::Photo };
                    return Ok(Some(Seen { name, source, glimpse, picture: still.picture }));
                }
                Err(error) if is_video => self.gap.get_or_insert((0, error.context(name))).0 += 1,
                Err(error) if self.has_begun => self.troubles.push(error.context(name)),
                Err(error) => {
                    self.early.push_back((still, error.context(name)));
                    let forgotten = self.early.drain(..self.early.len().saturating_sub(EARLY));
                    self.troubles.extend(forgotten.map(|(_, error)| error));
                }
            }
        }
        self.troubles.extend(self.early.drain(..).map(|(_, error)| error));
        if self.has_begun || self.is_interrupted() {
            self.close_gap("the end");
            return Ok(None);
        }
        self.troubles.extend(self.gap.take().map(|(_, error)| error));
        let first = self.troubles.drain(..).next();
        Err(first.unwrap_or_else(|| anyhow!("there is no picture in that part of the recording")))
    }

    /// Gives `recorder` the `first` picture and all that follow. Every few seconds `refresh` works out the
    /// games so far, and says what the bar is to show. However long the recording grows, that takes a tenth
    /// of the time at most.
    pub(crate) fn follow<R>(
        &mut self,
        first: Seen,
        recorder: &mut R,
        mut see: impl FnMut(&mut R, Seen, &Eye),
        mut refresh: impl FnMut(&R, &Eye) -> Result<String>,
    ) -> Result<()> {
        let (mut next, mut due) = (Some(first), Instant::now());
        while let Some(seen) = next {
            see(recorder, seen, &self.eye);
            let start = Instant::now();
            if start >= due {
                self.bar.set_message(refresh(recorder, &self.eye)?);
                due = Instant::now() + REFRESH.max(9 * start.elapsed());
            }
            next = self.next_seen()?;
        }
        Ok(())
    }

    /// Turned as the person wants.
    fn next_still(&mut self) -> Option<Result<Still>> {
        let turned = |still: Still| Still { picture: self.eye.turn(still.picture), ..still };
        self.again.pop_front().map(Ok).or_else(|| Some(self.stills.next()?.map(turned)))
    }

    fn close_gap(&mut self, until: &str) {
        if let Some((_, error)) = self.gap.take().filter(|&(pictures, _)| pictures >= LONG_GAP) {
            self.troubles.push(anyhow!("{error:#}; so until {until}"));
        }
    }

    /// Clears the bar away, and tells the person what was left out.
    pub fn conclude(&self) {
        self.bar.finish_and_clear();
        self.warnings().iter().for_each(|warning| warn!("{warning}"));
    }

    /// What was left out, and why.
    pub fn warnings(&self) -> Vec<String> {
        self.troubles.iter().map(|trouble| format!("left out {trouble:#}")).collect()
    }
}

/// A webcam's pictures, so many seconds apart, for as long as it works.
pub fn live(device: &Path, size: [u32; 2], interval: f64) -> Result<Stills> {
    let (mut webcam, start) = (Some(Webcam::open(&Camera::at(device), size)?), SystemTime::now());
    let mut due = start;
    Ok(Box::new(std::iter::from_fn(move || {
        let frame = webcam.as_ref()?.wait_for_frame(due).inspect_err(|_| webcam = None);
        Some(frame.map_err(Error::from).map(|frame| {
            due = frame.exposed + Duration::from_secs_f64(interval);
            let time = Clock(frame.exposed.duration_since(start).unwrap_or_default().as_secs_f64());
            let (picture, name) = (frame.picture.clone(), format!("the camera at {time}"));
            Still { picture, name, scale: 1.0, is_video: true, progress: 0.0 }
        }))
    })))
}
