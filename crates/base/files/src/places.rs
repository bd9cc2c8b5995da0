//! Folders, of which some only their owner may open.

use std::env;
use std::fs::{self, DirBuilder, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

const OWNER_ONLY: u32 = 0o700;

fn failure(folder: &Path) -> String {
    format!("cannot make the folder {}", folder.display())
}

/// Makes a folder, if it is not there.
pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| failure(path))
}

/// The same, for one that no other user may open.
pub fn create_private_folder(path: &Path) -> Result<()> {
    let made = DirBuilder::new().recursive(true).mode(OWNER_ONLY).create(path);
    made.and_then(|()| fs::set_permissions(path, Permissions::from_mode(OWNER_ONLY)))
        .with_context(|| failure(path))
}

/// A temporary folder that no other user may open.
pub fn private_temp_dir() -> io::Result<TempDir> {
    tempfile::Builder::new().permissions(Permissions::from_mode(OWNER_ONLY)).tempdir()
}

/// The private folder in which kibitz keeps things from one start to the next.
pub fn state_folder() -> Result<PathBuf> {
    let chosen = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let base = chosen.or_else(|| Some(env::home_dir()?.join(".local/state")));
    let advice = "kibitz needs a folder for its state: name one in XDG_STATE_HOME";
    let folder = base.context(advice)?.join("kibitz");
    create_private_folder(&folder).context(advice)?;
    Ok(folder)
}

/// The room that is left on the disk that has `path`, if the disk says.
pub fn free_bytes(path: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(path).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}
