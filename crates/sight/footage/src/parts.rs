//! The files of a recording, in order.

use std::iter::once;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail, ensure};

use crate::kind::is_photo;
use crate::order::{self, Order, Taken};
use crate::video::Video;
use crate::{Clock, Missing, Still, folder, photo};

pub(crate) enum Part {
    Photo(PathBuf),
    Video(Video),
    /// A file with a video's name that is none.
    Unreadable(PathBuf, Error),
}

/// At least one part, and why some files are none. A folder's files are put in `order`. Files that are
/// named one by one stay as they are, unless a shell may have sorted them.
pub(crate) fn list(paths: &[PathBuf], order: Order) -> Result<(Vec<Part>, Vec<Error>)> {
    for path in paths {
        let kind = path.metadata().with_context(|| path.display().to_string())?;
        ensure!(
            kind.is_dir() || kind.is_file(),
            "{}: a device or a pipe, not a file",
            path.display()
        );
    }
    let (mut parts, mut passed_over) = (Vec::new(), Vec::new());
    for run in paths.chunk_by(|a, b| a.is_dir() == b.is_dir()) {
        let mut groups = Vec::new();
        for path in run {
            if path.is_dir() {
                let contents =
                    folder::contents(path).with_context(|| path.display().to_string())?;
                groups.push(contents.files);
                passed_over.extend(contents.passed_over);
            } else {
                groups.push(vec![path.clone()]);
            }
        }
        if order::is_as_a_shell_sorts(run) {
            groups = vec![groups.concat()];
        }
        for files in groups {
            parts.extend(sorted(files, order)?);
        }
    }
    ensure!(!parts.is_empty(), "no photo or video is named");
    Ok((parts, passed_over))
}

fn sorted(mut files: Vec<PathBuf>, order: Order) -> Result<Vec<Part>> {
    files.sort_by(|a, b| order::by_name(a, b));
    let mut parts = Vec::new();
    for file in files {
        let part = Part::new(file)?;
        let taken = part.taken().filter(|_| order == Order::Time);
        parts.push((part, taken));
    }
    Ok(order::by_time(parts))
}

pub(crate) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Part {
    fn new(file: PathBuf) -> Result<Self> {
        if is_photo(&file) {
            return Ok(Self::Photo(file));
        }
        match Video::probe(&file).with_context(|| file.display().to_string()) {
            Ok(video) => Ok(Self::Video(video)),
            Err(error) if error.is::<Missing>() => Err(error),
            Err(error) => Ok(Self::Unreadable(file, error)),
        }
    }

    fn path(&self) -> &Path {
        match self {
            Self::Photo(path) | Self::Unreadable(path, _) | Self::Video(Video { path, .. }) => path,
        }
    }

    fn taken(&self) -> Option<Taken> {
        match self {
            Self::Photo(path) => Taken::of_photo(path),
            Self::Video(video) => video.taken,
            Self::Unreadable(..) => None,
        }
    }

    pub fn duration(&self) -> f64 {
        if let Self::Video(video) = self { video.duration } else { 0.0 }
    }

    pub fn stills(
        self,
        span: Range<f64>,
        interval: f64,
    ) -> Box<dyn Iterator<Item = Result<Still>>> {
        let (place, name) = (self.path().display().to_string(), name(self.path()));
        match self {
            Self::Photo(path) => {
                let still =
                    |picture| Still { picture, name, scale: 1.0, is_video: false, progress: 1.0 };
                Box::new(once(photo(&path).map(still)))
            }
            Self::Unreadable(_, error) => Box::new(once(Err(error))),
            Self::Video(video) => match video.play(span, interval) {
                Ok(playing) => Box::new(playing),
                Err(error) => Box::new(once(Err(error.context(place)))),
            },
        }
    }
}

/// A place in a recording.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Mark {
    pub part: usize,
    pub time: f64,
}

/// Which end of a selection a mark is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    From,
    To,
}

impl Mark {
    pub fn find(parts: &[Part], text: &str, end: End) -> Result<Self> {
        let whole = if end == End::To { f64::INFINITY } else { 0.0 };
        let is_named = |part: &Part| name(part.path()).eq_ignore_ascii_case(&name(Path::new(text)));
        let has_stem = |part: &Part| {
            part.path().file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(text))
        };
        if let Some(part) = parts.iter().position(is_named) {
            return Ok(Self { part, time: whole });
        }
        if !parts.iter().any(|part| matches!(part, Part::Video(_))) {
            let number =
                text.parse::<usize>().ok().filter(|number| (1..=parts.len()).contains(number));
            let part = parts.iter().position(has_stem).or(number.map(|number| number - 1));
            return part.map(|part| Self { part, time: whole }).with_context(|| {
                format!("{text:?} is neither a photo's name nor a number from 1 to {}", parts.len())
            });
        }
        let Clock(mut time) =
            text.parse().with_context(|| format!("{text:?} is no file's name"))?;
        for (part, length) in parts.iter().map(Part::duration).enumerate() {
            let is_last = part + 1 == parts.len();
            let is_here = match end {
                End::From => time < length || is_last && length == 0.0,
                // An end past the last video is its end.
                End::To => time <= length || is_last,
            };
            if is_here {
                return Ok(Self { part, time });
            }
            time -= length;
        }
        bail!("{text} is past the end, at {}", Clock(parts.iter().map(Part::duration).sum()))
    }
}
