//! What the files that users keep have in common: their text, and their format's version.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use crate::Fault;

/// The longest rules file, in bytes. A learned one has about 3,000.
const MAX_RULES_BYTES: usize = 1 << 20;
/// The longest text file but a game log, in MiB. A URDF has some dozen KiB.
pub const MAX_TEXT_MIB: u64 = 8;
/// In a format with comments, one that begins so gives the version.
const VERSION_COMMENT: &str = "kibitz format ";

/// The version of a stored format. Each has only had version 1, which a file need not state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            1 => Ok(Self),
            _ => Err(format!("this kibitz cannot read version {number}; a later one may")),
        }
    }
}

impl Version {
    /// That in a comment such as `% kibitz format 1`.
    pub fn in_comments(text: &str) -> Result<Self, Fault> {
        let stated = without_bom(text).lines().zip(1..).find_map(|(line, place)| {
            let comment =
                line.strip_prefix(['%', '#', ';'])?.trim_start_matches(['%', '#', ';', ' ']);
            let rest = comment.strip_prefix(VERSION_COMMENT)?;
            Some((rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()?, place))
        });
        stated.map_or(Ok(Self), |(number, line)| {
            number.try_into().map_err(|cause| Fault::new(line, cause))
        })
    }

    /// Fails if `text` is a JSON object whose `version` is another. Its other keys may mean anything.
    pub fn in_json(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Stated {
            version: u32,
        }
        serde_json::from_str(without_bom(text))
            .map_or(Ok(Self), |Stated { version }| version.try_into())
    }
}

/// The UTF-8 text in a file of at most `mib` MiB.
pub fn read_text(path: &Path, mib: u64) -> io::Result<String> {
    let (file, limit) = (File::open(path)?, mib << 20);
    let too_long = || io::Error::other(format!("too long: the limit is {mib} MiB"));
    if file.metadata()?.len() > limit {
        return Err(too_long());
    }
    // A device or a pipe states no length.
    let text = io::read_to_string(file.take(limit + 1))?;
    if text.len() as u64 > limit { Err(too_long()) } else { Ok(text) }
}

/// The text in a file of at most [`MAX_TEXT_MIB`]. An error names the file.
pub fn text(path: &Path) -> anyhow::Result<String> {
    read_text(path, MAX_TEXT_MIB).with_context(|| path.display().to_string())
}

/// A rules file's `text` without a byte order mark, unless it is too long or of a later version.
pub fn rules_text(text: &str) -> Result<&str, Fault> {
    if text.len() > MAX_RULES_BYTES {
        return Err(Fault::new(
            None,
            format!("too long for rules: the limit is {MAX_RULES_BYTES} bytes"),
        ));
    }
    Version::in_comments(text).map(|Version| without_bom(text))
}

/// `text` without the byte order mark that Windows editors put first.
pub fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}
