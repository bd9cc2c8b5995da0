//! What a file's name says.

use std::path::Path;

/// Whether the name ends in one of `extensions`, in either case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|one| own.eq_ignore_ascii_case(one)))
}
