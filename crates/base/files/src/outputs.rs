//! Checks of an output's name, before the work begins.

use std::path::{self, Path};

use anyhow::{Result, ensure};

use crate::{Origin, has_extension, is_replaceable};

/// Fails if writing `output` would take the place of `input`.
pub fn check_not_input(input: &Path, output: &Path) -> Result<()> {
    let is_input = output
        .canonicalize()
        .is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output));
    ensure!(!is_input, "{}: the output would overwrite this input", input.display());
    Ok(())
}

/// For a command whose output may have any name: fails if `path` is a file of another kind than
/// those with these `extensions`. Such a file is named by mistake, and should not even be moved aside.
pub fn check_kind(path: &Path, extensions: &[&str], origin: Origin) -> Result<()> {
    ensure!(
        has_extension(path, extensions) || is_replaceable(path, origin),
        "{}: the output would overwrite a file of another kind; choose a new name, or one that ends in .{}",
        path.display(),
        extensions.join(" or .")
    );
    Ok(())
}

/// Fails now for an output that could not be written after long work.
pub fn check_output(path: &Path, extensions: &[&str]) -> Result<()> {
    let name = path.display();
    ensure!(
        has_extension(path, extensions),
        "{name}: the name must end in .{}",
        extensions.join(" or .")
    );
    ensure!(
        path::absolute(path)?.parent().is_some_and(Path::is_dir),
        "{name}: there is no such folder"
    );
    ensure!(!path.is_dir(), "{name}: it is a folder");
    Ok(())
}
