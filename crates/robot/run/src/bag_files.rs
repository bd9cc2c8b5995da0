//! Which files are a ROS 2 bag's.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The file in a bag's folder that describes it.
pub const METADATA: &str = "metadata.yaml";
const EXTENSIONS: [&str; 4] = [".mcap", ".mcap.zstd", ".db3", ".db3.zstd"];

/// Whether `path` is a folder, or is named like one of a bag's files.
pub fn is_bag(path: &Path) -> bool {
    path.is_dir() || is_part(path) || path.ends_with(METADATA)
}

/// Whether `path` is one of a bag's files, or a folder that has one.
pub fn holds_bag(path: &Path) -> bool {
    if path.is_dir() { parts(path).is_ok_and(|parts| !parts.is_empty()) } else { is_bag(path) }
}

fn is_part(path: &Path) -> bool {
    EXTENSIONS.iter().any(|end| path.to_string_lossy().ends_with(end))
}

/// A folder's storage files, with `bag_9` before `bag_10`.
pub fn parts(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let all =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    // A recorder that is killed while it compresses a file leaves both forms.
    let is_copy =
        |file: &Path| is_part(&file.with_extension("")) && file.with_extension("").exists();
    let is_hidden = |file: &Path| file.file_name().is_some_and(|n| n.as_encoded_bytes()[0] == b'.');
    let mut parts =
        Vec::from_iter(all.into_iter().filter(|f| is_part(f) && !is_copy(f) && !is_hidden(f)));
    parts.sort_by_key(|file| (number(file), file.clone()));
    Ok(parts)
}

/// The 10 of `bag_10.mcap`.
pub fn number(part: &Path) -> Option<u32> {
    part.file_name()?.to_str()?.rsplit_once('_')?.1.split('.').next()?.parse().ok()
}
