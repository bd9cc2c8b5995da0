//! What a file is: by its name, or else by how it begins.

use std::path::Path;

use infer::MatcherType;
use kibitz_files::has_extension;

const PHOTOS: [&str; 8] = ["jpg", "jpeg", "jfif", "jpe", "png", "webp", "heic", "heif"];
const VIDEOS: [&str; 10] = ["mp4", "mov", "m4v", "mkv", "webm", "avi", "3gp", "mts", "m2ts", "ts"];
/// Those whose beginnings do not show that they are pictures.
const OTHER_PICTURES: [&str; 10] =
    ["svg", "ppm", "pgm", "pnm", "tga", "dng", "raf", "orf", "rw2", "cr3"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Photo,
    Video,
    /// In a format that kibitz does not read.
    OtherPicture,
}

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        if has_extension(path, &PHOTOS) {
            return Some(Self::Photo);
        }
        if has_extension(path, &VIDEOS) {
            return Some(Self::Video);
        }
        if has_extension(path, &OTHER_PICTURES) {
            return Some(Self::OtherPicture);
        }
        let format = path.is_file().then(|| infer::get_from_path(path).ok()).flatten().flatten()?;
        match format.matcher_type() {
            MatcherType::Image if PHOTOS.contains(&format.extension()) => Some(Self::Photo),
            MatcherType::Image => Some(Self::OtherPicture),
            MatcherType::Video => Some(Self::Video),
            _ => None,
        }
    }
}

/// Whether a file is a photo in a format that kibitz reads.
pub fn is_photo(path: &Path) -> bool {
    Kind::of(path) == Some(Kind::Photo)
}

/// Whether it is such a photo, or a video.
pub fn is_footage(path: &Path) -> bool {
    matches!(Kind::of(path), Some(Kind::Photo | Kind::Video))
}
