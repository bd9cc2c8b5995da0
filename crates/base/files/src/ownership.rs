//! Tells a command's own, unedited output from everything else.
//!
//! A file that can be made again carries an extended attribute with its command's name and a checksum.
//! A file without one, as on a file system that has none, counts as someone's work.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::fs::{XattrFlags, fsetxattr, getxattr};

const ATTRIBUTE: &str = "user.kibitz.written";

/// Where a file's contents come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The command with this name makes it from other things, and may replace it when it is run again.
    Derived(&'static str),
    /// It is of something that happened once, such as a game. Only the process that writes it may replace it.
    Recorded,
}

/// The fingerprint of each file that this process has written or adopted.
fn own_files() -> MutexGuard<'static, BTreeMap<PathBuf, String>> {
    static OWN: Mutex<BTreeMap<PathBuf, String>> = Mutex::new(BTreeMap::new());
    OWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The checksum and the length of some contents, in hexadecimal.
pub fn fingerprint(contents: impl Read) -> io::Result<String> {
    let (mut contents, mut sum, mut length) =
        (BufReader::new(contents), crc32fast::Hasher::new(), 0);
    loop {
        let chunk = contents.fill_buf()?;
        let count = chunk.len();
        if count == 0 {
            return Ok(format!("{:08x}{length:x}", sum.finalize()));
        }
        sum.update(chunk);
        contents.consume(count);
        length += count;
    }
}

/// Lets this process replace the file at `path` for as long as that holds `contents`. It is for a
/// caller that has read the file, and carries all of it over into what it writes.
pub fn adopt(path: &Path, contents: impl AsRef<[u8]>) {
    if let (Ok(path), Ok(print)) = (fs::canonicalize(path), fingerprint(contents.as_ref()))
        && File::open(&path).and_then(fingerprint).is_ok_and(|own| own == print)
    {
        own_files().insert(path, print);
    }
}

/// Whether nothing would be lost if something of this `origin` took the place of the file at `path`.
pub fn is_replaceable(path: &Path, origin: Origin) -> bool {
    let Some(file) = fs::metadata(path).ok().filter(|file| file.is_file() && file.len() > 0) else {
        return true;
    };
    let (Ok(path), Ok(print)) = (fs::canonicalize(path), File::open(path).and_then(fingerprint))
    else {
        return false;
    };
    let is_marked = |mark: String| {
        let mut found = [0; 128];
        getxattr(&path, ATTRIBUTE, &mut found)
            .is_ok_and(|length| found[..length] == *mark.as_bytes())
    };
    let is_own =
        own_files().get(&path) == Some(&print) || mark(origin, &print).is_some_and(is_marked);
    is_own && !file.permissions().readonly()
}

/// Notes that `file`, with the fingerprint `print`, is about to be at `path`.
pub(crate) fn claim(file: &File, path: &Path, origin: Origin, print: String) {
    if let Some(mark) = mark(origin, &print) {
        // Without the mark, the file is only kept where it could have been replaced.
        let _ = fsetxattr(file, ATTRIBUTE, mark.as_bytes(), XattrFlags::empty());
    }
    own_files().insert(path.to_owned(), print);
}

fn mark(origin: Origin, print: &str) -> Option<String> {
    match origin {
        Origin::Derived(command) => Some(format!("{command} {print}")),
        Origin::Recorded => None,
    }
}
