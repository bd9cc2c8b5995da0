//! Where a run's files go.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use kibitz_nodes::output;

/// The folder for the results. If it holds an earlier run's, the new run works in a subfolder
/// until it succeeds, and the earlier files are then moved aside.
pub struct Folder {
    results: PathBuf,
    staging: Option<PathBuf>,
}

impl Folder {
    pub fn new(wanted: Option<PathBuf>) -> Result<Self> {
        let Some(results) = wanted else {
            let results =
                create_fresh(Path::new(""), "kibitz-demo").context("cannot make a folder here")?;
            return Ok(Self { results, staging: None });
        };
        let is_used = output::ALL.iter().any(|name| results.join(name).exists());
        let staging = fs::create_dir_all(&results)
            .and_then(|()| is_used.then(|| create_fresh(&results, "unfinished")).transpose())
            .with_context(|| format!("cannot make the folder {}", results.display()))?;
        Ok(Self { results, staging })
    }

    /// Where the nodes write.
    pub fn working(&self) -> &Path {
        self.staging.as_ref().unwrap_or(&self.results)
    }

    /// Puts the new files in place, and says where that is.
    pub fn finish(self) -> Result<PathBuf> {
        if let Some(staging) = &self.staging {
            // A calibration or a table that this run was given stays where it is.
            let is_superseded = |name: &&str| {
                ![output::CALIBRATION, output::TABLE].contains(name) || staging.join(name).exists()
            };
            let superseded = Vec::from_iter(output::ALL.into_iter().filter(is_superseded));
            kibitz_files::move_set_aside(&self.results, &superseded)?;
            move_into(staging, &self.results)
                .with_context(|| format!("cannot move the results out of {}", staging.display()))?;
        }
        Ok(self.results)
    }
}

/// Makes the first of `name`, `name-2`, ... that does not exist, even if others try at once.
fn create_fresh(parent: &Path, name: &str) -> io::Result<PathBuf> {
    let (mut path, mut number) = (parent.join(name), 1);
    loop {
        match fs::create_dir(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            other => return other.map(|()| path),
        }
        path = parent.join(format!("{name}-{number}"));
    }
}

fn move_into(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if target.symlink_metadata().is_ok() {
            kibitz_files::move_aside(&target)?;
        }
        fs::rename(entry.path(), target)?;
    }
    Ok(fs::remove_dir(from)?)
}
