//! Finds the photos and videos in a folder and its subfolders, and says which it passes over.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::kind::Kind;

/// A Live Photo's clip lasts 3 seconds, and has a few million bytes.
const LARGEST_CLIP: u64 = 20 << 20;
/// Far more files than a recording has. It ends the search of a folder that was named by mistake.
const MAX_ENTRIES: usize = 200_000;

const CLIP: &str = "the clip of a Live Photo, whose photo is read";
const THUMBNAIL: &str = "it has the name of a video, which is read in its place";
const FORMAT: &str = "not a JPEG, PNG, WebP or HEIC picture";

pub(crate) struct Contents {
    /// At least one.
    pub files: Vec<PathBuf>,
    /// What is left out, and why.
    pub passed_over: Vec<Error>,
}

pub(crate) fn contents(folder: &Path) -> Result<Contents> {
    let (mut found, mut passed_over) = (Vec::new(), Vec::new());
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for (count, entry) in entries.filter_entry(|entry| !is_hidden(entry)).enumerate() {
        ensure!(count < MAX_ENTRIES, "too many files: the limit is {MAX_ENTRIES}");
        match entry {
            Ok(entry) if entry.file_type().is_file() => {
                found.extend(Kind::of(entry.path()).map(|kind| (entry.into_path(), kind)));
            }
            Ok(_) => {}
            Err(error) if error.depth() == 0 => bail!("{error}"),
            Err(error) => passed_over.push(anyhow!("{error}")),
        }
    }

    let photos = stems(found.iter().filter(|(_, kind)| *kind == Kind::Photo));
    let is_clip = |file: &Path| {
        photos.len() > 1
            && photos.contains(&file.with_extension(""))
            && file.metadata().is_ok_and(|file| file.len() < LARGEST_CLIP)
    };
    let videos = stems(found.iter().filter(|(file, kind)| *kind == Kind::Video && !is_clip(file)));
    let (mut files, mut by_reason) = (Vec::new(), BTreeMap::<&str, Vec<String>>::new());
    for (file, kind) in found {
        let reason = match kind {
            Kind::Video if is_clip(&file) => CLIP,
            Kind::Photo if videos.contains(&file.with_extension("")) => THUMBNAIL,
            Kind::OtherPicture => FORMAT,
            Kind::Photo | Kind::Video => {
                files.push(file);
                continue;
            }
        };
        let name = file.strip_prefix(folder).unwrap_or(&file).display().to_string();
        by_reason.entry(reason).or_default().push(name);
    }
    passed_over.extend(by_reason.iter().map(|(why, names)| anyhow!("{}: {why}", names.join(", "))));
    match passed_over.last() {
        _ if !files.is_empty() => Ok(Contents { files, passed_over }),
        Some(why) => bail!("there is no photo or video to read in this folder: {why}"),
        None => bail!("there is no JPEG, PNG, WebP, HEIC or video file in this folder"),
    }
}

/// A Synology drive keeps its thumbnails in `@eaDir`.
fn is_hidden(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.depth() > 0 && (name.starts_with('.') || name == "@eaDir")
}

fn stems<'a>(files: impl Iterator<Item = &'a (PathBuf, Kind)>) -> HashSet<PathBuf> {
    files.map(|(file, _)| file.with_extension("")).collect()
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};

    use super::*;
    use crate::parts::name;

    fn names(files: &[PathBuf]) -> String {
        Vec::from_iter(files.iter().map(|file| name(file))).join(" ")
    }

    #[test]
    fn of_a_photo_and_a_video_with_one_name_one_is_read_and_the_other_is_named() {
        for (given, megabytes, read, named) in [
            ("1.heic 1.mov 2.heic 2.mov", 5, "1.heic 2.heic", "1.mov, 2.mov: "),
            ("1.jpg 1.mp4 2.jpg 2.mp4", 500, "1.mp4 2.mp4", "1.jpg, 2.jpg: "),
            ("1.jpg 1.mp4", 5, "1.mp4", "1.jpg: "),
        ] {
            let folder = tempfile::tempdir().unwrap();
            for file in given.split(' ') {
                File::create(folder.path().join(file)).unwrap().set_len(megabytes << 20).unwrap();
            }
            let Contents { files, passed_over } = contents(folder.path()).unwrap();
            assert_eq!(names(&files), read);
            assert!(passed_over[0].to_string().starts_with(named), "{passed_over:?}");
        }
    }

    #[test]
    fn subfolders_are_read_and_pictures_are_known_by_their_contents() {
        let folder = tempfile::tempdir().unwrap();
        for (file, start) in [
            ("100APPLE/a.JFIF", &b""[..]),
            ("101APPLE/b.webp", b""),
            ("101APPLE/c", b"\xff\xd8\xff\xe0"),
            ("101APPLE/d.gif", b"GIF89a"),
            (".thumbnails/e.jpg", b""),
            ("notes.txt", b"Black won."),
        ] {
            let path = folder.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, start).unwrap();
        }
        let Contents { files, passed_over } = contents(folder.path()).unwrap();
        assert_eq!(names(&files), "a.JFIF b.webp c");
        let passed_over = Vec::from_iter(passed_over.iter().map(Error::to_string));
        assert_eq!(passed_over, [format!("101APPLE/d.gif: {FORMAT}")]);
    }
}
