//! Each recording's folder, which outlasts the server.

use std::fmt;
use std::fs::{self, File};
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use kibitz_files::Version;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// What a person knows the recording by.
pub const NAME: &str = "name.json";
/// The uploaded files, until they have been read.
pub const UPLOADS: &str = "uploads";
/// What the pictures show. It is written once, when all of them have been read.
pub const EVIDENCE: &str = "evidence.json";
pub const CORRECTIONS: &str = "corrections.json";
/// One for each game; and one for those that have none there.
pub const HEADINGS: &str = "headings.json";
pub const HEADING: &str = "heading.json";
/// The first picture, while no board has been found in it.
pub const UNREAD: &str = "unread.jpg";

/// The name of a recording's folder: hexadecimal digits.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Id(String);

impl Id {
    pub(super) fn random() -> Self {
        Self(format!("{:016x}", rand::random::<u64>()))
    }
}

impl TryFrom<String> for Id {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        let is_sound =
            (1..=32).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        ensure!(is_sound, "there is no such recording");
        Ok(Self(text))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: Version,
    contents: T,
}

/// One recording's files.
#[derive(Clone)]
pub struct Folder(PathBuf);

impl Folder {
    pub fn of(store: &Path, id: &Id) -> Self {
        Self(store.join(&id.0))
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.join(file)
    }

    pub fn has(&self, file: &str) -> bool {
        self.path(file).exists()
    }

    /// Nothing, if there is no such file.
    pub fn load<T: DeserializeOwned>(&self, file: &str) -> Result<Option<T>> {
        let read = || match File::open(self.path(file)) {
            Err(error) if error.kind() == ErrorKind::NotFound => anyhow::Ok(None),
            opened => Ok(Some(
                serde_json::from_reader::<_, Versioned<T>>(BufReader::new(opened?))?.contents,
            )),
        };
        read().with_context(|| self.path(file).display().to_string())
    }

    pub fn save(&self, file: &str, contents: impl Serialize) -> Result<()> {
        kibitz_files::replace(
            &self.path(file),
            serde_json::to_vec(&Versioned { version: Version, contents })?,
        )
    }

    /// An open file, by whose lock two servers take turns with the recording.
    pub fn lock_file(&self) -> Result<File> {
        File::open(&self.0).context("there is no such recording; it may have been removed")
    }

    /// When a file in it was last written.
    pub fn changed(&self) -> Option<SystemTime> {
        self.0.metadata().and_then(|folder| folder.modified()).ok()
    }

    pub fn remove(&self) -> Result<()> {
        Ok(fs::remove_dir_all(&self.0)?)
    }
}
