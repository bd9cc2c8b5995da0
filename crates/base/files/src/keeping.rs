//! Moves earlier work out of the way, and says where it is.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tracing::warn;

/// The first of some numbered names that is not taken.
fn free(name: impl Fn(u64) -> PathBuf) -> PathBuf {
    let mut number = 1;
    while name(number).symlink_metadata().is_ok() {
        number += 1;
    }
    name(number)
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to).with_context(|| format!("cannot keep the earlier {}", from.display()))
}

/// Renames a file or a folder to `NAME-earlier-N`, with the same extension.
pub fn move_aside(path: &Path) -> Result<()> {
    let kept = free(|number| {
        let mut name = OsString::from(path.file_stem().unwrap_or_default());
        name.push(format!("-earlier-{number}"));
        name.extend(path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
        path.with_file_name(name)
    });
    rename(path, &kept)?;
    warn!("the earlier {} is kept as {}", path.display(), kept.display());
    Ok(())
}

/// Moves those of `names` that are in `folder` into its new subfolder `earlier-N`.
pub fn move_set_aside(folder: &Path, names: &[impl AsRef<str>]) -> Result<()> {
    let is_there = |name: &&str| folder.join(name).symlink_metadata().is_ok();
    let names = Vec::from_iter(names.iter().map(AsRef::as_ref).filter(is_there));
    if names.is_empty() {
        return Ok(());
    }
    let kept = free(|number| folder.join(format!("earlier-{number}")));
    crate::create_folder(&kept)?;
    names.iter().try_for_each(|name| rename(&folder.join(name), &kept.join(name)))?;
    warn!("{} keeps the earlier {}", kept.display(), names.join(", "));
    Ok(())
}
