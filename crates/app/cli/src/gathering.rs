//! The games in the files, folders and bags that a command is given.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use kibitz_archives::{Collected, Collection};
use kibitz_learn::list;
use kibitz_options::TableOptions;
use kibitz_run::bag_files::{METADATA, holds_bag};
use tracing::warn;

use crate::robot::FindRobot;

/// Given the `table`, all must be bags, and their pictures are read afresh.
pub fn gather(
    paths: &[PathBuf],
    table: Option<&TableOptions>,
    robot: FindRobot,
) -> Result<Collected> {
    let mut collection = Collection::default();
    for path in paths {
        let name = path.display().to_string();
        if holds_bag(path) || path.join(METADATA).exists() || table.is_some() && path.is_dir() {
            collection.add_log(&name, robot()?.games_in_bag(path, table)?)?;
        } else {
            path.metadata().with_context(|| name.clone())?;
            ensure!(table.is_none(), "{name}: not a bag's folder, nor an .mcap or .db3 file");
            collection.add_path(path)?;
        }
    }
    let collected = collection.finish()?;
    if !collected.remarks.is_empty() {
        warn!("{}", list("not everything could be read", &collected.remarks).trim_end());
    }
    Ok(collected)
}

/// What a message calls them.
pub fn name(paths: &[PathBuf]) -> String {
    match paths {
        [first, _, ..] => format!("{} and {} more", first.display(), paths.len() - 1),
        _ => String::from_iter(paths.iter().map(|path| path.display().to_string())),
    }
}

/// Whether `file` is one of `paths`, or lies in one.
pub fn includes(paths: &[PathBuf], file: &Path) -> bool {
    let mut whole = paths.iter().filter_map(|path| path.canonicalize().ok());
    file.canonicalize().is_ok_and(|file| whole.any(|path| file.starts_with(path)))
}
