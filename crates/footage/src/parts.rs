//! The files of a recording, in order.

use std::collections::HashSet;
use std::iter::once;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail, ensure};

use crate::video::Video;
use crate::{Clock, Missing, Still, photo};

const PHOTOS: [&str; 5] = ["jpg", "jpeg", "png", "heic", "heif"];
const VIDEOS: [&str; 9] = ["mp4", "mov", "m4v", "mkv", "webm", "avi", "3gp", "mts", "ts"];
/// A Live Photo's clip lasts 3 seconds, and has a few million bytes.
const LARGEST_CLIP: u64 = 20 << 20;

pub(crate) enum Part {
    Photo(PathBuf),
    Video(Video),
    /// A file with a video's name that is none.
    Unreadable(PathBuf, Error),
}

/// At least one part. Photos go by the numbers in their names, even if a shell has put 10 before 9.
pub(crate) fn list(paths: &[PathBuf]) -> Result<Vec<Part>> {
    let is_beside =
        |a: &PathBuf, b: &PathBuf| has(a, &PHOTOS) && has(b, &PHOTOS) && a.parent() == b.parent();
    let mut paths = paths.to_vec();
    paths.chunk_by_mut(is_beside).for_each(sort);
    let mut parts = Vec::new();
    for path in paths {
        let place = || path.display().to_string();
        let kind = path.metadata().with_context(place)?;
        ensure!(kind.is_dir() || kind.is_file(), "{}: a device or a pipe, not a file", place());
        let files = match kind.is_dir() {
            true => in_folder(&path).with_context(place)?,
            false => vec![path],
        };
        for file in files {
            parts.push(Part::new(file)?);
        }
    }
    ensure!(!parts.is_empty(), "no photo or video is named");
    Ok(parts)
}

/// Without hidden files, files of other kinds, the clips of Live Photos, and videos' thumbnails.
fn in_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.is_file() && !name(file).starts_with('.'));
    let stems = |files: &[PathBuf], kinds: &[&str]| -> HashSet<PathBuf> {
        files.iter().filter(|file| has(file, kinds)).map(|file| file.with_extension("")).collect()
    };
    let photos = stems(&files, &PHOTOS);
    let is_clip = |file: &Path| {
        photos.len() > 1
            && photos.contains(&file.with_extension(""))
            && file.metadata().is_ok_and(|file| file.len() < LARGEST_CLIP)
    };
    files.retain(|file| has(file, &PHOTOS) || has(file, &VIDEOS) && !is_clip(file));
    let videos = stems(&files, &VIDEOS);
    files.retain(|file| has(file, &VIDEOS) || !videos.contains(&file.with_extension("")));
    ensure!(!files.is_empty(), "there is no JPEG, PNG, HEIC or video file in this folder");
    sort(&mut files);
    Ok(files)
}

/// Whether a file is named as a photo is.
pub fn is_photo(path: &Path) -> bool {
    has(path, &PHOTOS)
}

fn has(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|kind| own.eq_ignore_ascii_case(kind)))
}

/// By stem, so that `game.mp4` comes before `game (2).mp4`.
fn sort(files: &mut [PathBuf]) {
    let stem = |path: &PathBuf| name(&path.with_extension("")).to_lowercase();
    files.sort_by(|a, b| alphanumeric_sort::compare_str(stem(a), stem(b)).then(a.cmp(b)));
}

pub(crate) fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Part {
    fn new(file: PathBuf) -> Result<Self> {
        if has(&file, &PHOTOS) {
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

#[cfg(test)]
mod tests {
    use std::fs::File;

    use super::*;

    #[test]
    fn of_a_photo_and_a_video_with_one_name_only_one_is_read() {
        for (given, megabytes, read) in [
            ("1.heic 1.mov 2.heic 2.mov", 5, "1.heic 2.heic"),
            ("1.jpg 1.mp4 2.jpg 2.mp4", 500, "1.mp4 2.mp4"),
            ("1.jpg 1.mp4", 5, "1.mp4"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            for file in given.split(' ') {
                File::create(folder.path().join(file)).unwrap().set_len(megabytes << 20).unwrap();
            }
            let files = in_folder(folder.path()).unwrap();
            assert_eq!(Vec::from_iter(files.iter().map(|file| name(file))).join(" "), read);
        }
    }
}
