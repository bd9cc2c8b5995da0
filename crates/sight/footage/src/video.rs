//! A video's pictures, through ffmpeg.

use std::ffi::OsString;
use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::path::{self, Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};

use anyhow::{Context, Result, bail, ensure};
use image::RgbImage;
use serde::Deserialize;
use tempfile::NamedTempFile;

use crate::order::Taken;
use crate::photo::check_size;
use crate::program::{FFMPEG, FFPROBE};
use crate::{Clock, Missing, Still, parts};

/// A larger video is scaled down to this many pixels, which are plenty.
const MAX_SIDE: u32 = 1920;

#[derive(Debug, Clone)]
pub(crate) struct Video {
    pub path: PathBuf,
    /// In seconds; 0 if the file does not say.
    pub duration: f64,
    /// Enough pictures a second to get every frame.
    rate: f64,
    scale: f64,
    pub taken: Option<Taken>,
}

#[derive(Deserialize)]
struct Probe {
    streams: Vec<Stream>,
    format: Format,
}

#[derive(Deserialize)]
struct Stream {
    width: u32,
    height: u32,
    r_frame_rate: String,
}

#[derive(Deserialize)]
struct Format {
    duration: Option<String>,
    #[serde(default)]
    tags: Tags,
}

#[derive(Default, Deserialize)]
struct Tags {
    creation_time: Option<String>,
}

/// So that no name is taken for an option or an address.
fn input(path: &Path) -> Result<OsString> {
    Ok(OsString::from_iter(["file:".as_ref(), path::absolute(path)?.as_os_str()]))
}

impl Video {
    pub fn probe(path: &Path) -> Result<Self> {
        let mut command = FFPROBE.command();
        command.args(["-v", "error", "-of", "json", "-select_streams", "V:0", "-show_entries"]);
        command
            .arg("stream=width,height,r_frame_rate:format=duration:format_tags=creation_time")
            .arg(input(path)?);
        let json = FFPROBE.output(&mut command).map_err(|error| match error.is::<Missing>() {
            true => error,
            false => error.context("not a whole video; copy it again, or export it as MP4"),
        })?;
        let Probe { streams, format } = serde_json::from_slice(&json)?;
        let Stream { width, height, r_frame_rate } =
            streams.first().context("it has no pictures")?;
        check_size(*width, *height)?;
        let rate = r_frame_rate.split_once('/').and_then(|(frames, seconds)| {
            Some(frames.parse::<f64>().ok()? / seconds.parse::<f64>().ok()?)
        });
        Ok(Self {
            path: path.into(),
            taken: format.tags.creation_time.as_deref().and_then(Taken::at_utc),
            duration: format.duration.and_then(|text| text.parse().ok()).unwrap_or(0.0),
            // Twice, so that frames at an uneven rate do not fall between two samples.
            rate: rate.filter(|&rate| rate > 0.0).map_or(f64::INFINITY, |rate| 2.0 * rate),
            scale: f64::from(MAX_SIDE) / f64::from(MAX_SIDE.max(*width).max(*height)),
        })
    }

    /// Its pictures from `span`, in seconds, and `interval` apart.
    pub fn play(self, span: Range<f64>, interval: f64) -> Result<Playing> {
        let rate = self.rate.min(1.0 / interval);
        let mut command = FFMPEG.command();
        command.args(["-v", "error", "-ss", &format!("{:.6}", span.start)]);
        if span.end.is_finite() {
            command.args(["-to", &format!("{:.6}", span.end)]);
        }
        command.arg("-i").arg(input(&self.path)?).args(["-map", "0:V:0", "-vf"]);
        command.arg(format!("fps={rate}:round=up,scale=iw*{0}:ih*{0}:flags=area", self.scale));
        command.args(["-pix_fmt", "rgb24", "-c:v", "ppm", "-f", "image2pipe", "pipe:1"]);
        // A file, since a pipe that no one reads would fill.
        let errors = NamedTempFile::new()?;
        let mut ffmpeg =
            FFMPEG.started(command.stdout(Stdio::piped()).stderr(errors.reopen()?).spawn())?;
        let pictures = BufReader::new(ffmpeg.stdout.take().context("ffmpeg has no output")?);
        let (count, last, has_ended) = Default::default();
        Ok(Playing { video: self, span, rate, ffmpeg, pictures, errors, count, last, has_ended })
    }
}

/// ffmpeg ends when this is dropped.
pub(crate) struct Playing {
    video: Video,
    span: Range<f64>,
    rate: f64,
    ffmpeg: Child,
    pictures: BufReader<ChildStdout>,
    errors: NamedTempFile,
    count: u32,
    last: RgbImage,
    has_ended: bool,
}

impl Playing {
    fn time(&self) -> f64 {
        self.span.start + f64::from(self.count.saturating_sub(1)) / self.rate
    }

    /// A frame that lasts for several samples is given once.
    fn next_still(&mut self) -> Result<Option<Still>> {
        while let Some(picture) = self.next_picture()? {
            self.count += 1;
            if picture.as_raw() != self.last.as_raw() {
                self.last.clone_from(&picture);
                let length = self.span.end.min(self.video.duration) - self.span.start;
                return Ok(Some(Still {
                    picture,
                    name: format!("{} at {}", parts::name(&self.video.path), Clock(self.time())),
                    scale: self.video.scale,
                    is_video: true,
                    progress: ((self.time() - self.span.start) / length.max(1e-3)).min(1.0),
                }));
            }
        }
        let (status, errors) = (self.ffmpeg.wait()?, fs::read(&self.errors)?);
        ensure!(status.success(), "{}", FFMPEG.complaint(&errors));
        // It passes over damage, and ends a file that is cut short as if it were whole.
        ensure!(
            errors.is_empty(),
            "damaged; read to {}: {}",
            Clock(self.time()),
            FFMPEG.complaint(&errors)
        );
        Ok(None)
    }

    fn next_picture(&mut self) -> Result<Option<RgbImage>> {
        let header = (&mut self.pictures).lines().take(3).collect::<Result<Vec<_>, _>>()?;
        let Some(size) = header.get(1) else { return Ok(None) };
        let Some((Ok(width), Ok(height))) =
            size.split_once(' ').map(|(w, h)| (w.parse(), h.parse()))
        else {
            bail!("ffmpeg gives no picture's size");
        };
        let mut picture = RgbImage::new(width, height);
        Ok(self.pictures.read_exact(&mut picture).is_ok().then_some(picture))
    }
}

impl Iterator for Playing {
    type Item = Result<Still>;

    fn next(&mut self) -> Option<Result<Still>> {
        if self.has_ended {
            return None;
        }
        let still = self.next_still().with_context(|| self.video.path.display().to_string());
        self.has_ended = !matches!(still, Ok(Some(_)));
        still.transpose()
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        drop(self.ffmpeg.kill().and_then(|()| self.ffmpeg.wait()));
    }
}
