//! The programs that decode for us.

use std::io::{self, ErrorKind};
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Error, Result, ensure};

/// A program that is needed is not installed.
#[derive(Debug, Clone, Copy, thiserror::Error)]
#[error(
    "it takes the program {name}: install it, as with `sudo apt install {debian}` or `brew install {brew}`"
)]
pub struct Missing {
    name: &'static str,
    debian: &'static str,
    brew: &'static str,
}

pub(crate) struct Program(Missing);

pub(crate) const FFMPEG: Program =
    Program(Missing { name: "ffmpeg", debian: "ffmpeg", brew: "ffmpeg" });
pub(crate) const FFPROBE: Program = Program(Missing { name: "ffprobe", ..FFMPEG.0 });
pub(crate) const HEIF_CONVERT: Program =
    Program(Missing { name: "heif-convert", debian: "libheif-examples", brew: "libheif" });

impl Program {
    pub fn command(&self) -> Command {
        let mut command = Command::new(self.0.name);
        command.stdin(Stdio::null()).env("AV_LOG_FORCE_NOCOLOR", "1");
        command
    }

    pub fn started<T>(&self, result: io::Result<T>) -> Result<T> {
        match result {
            Err(error) if error.kind() == ErrorKind::NotFound => Err(Error::new(self.0)),
            result => result.with_context(|| format!("{} does not start", self.0.name)),
        }
    }

    /// What the program wrote, if it succeeded.
    pub fn output(&self, command: &mut Command) -> Result<Vec<u8>> {
        let Output { status, stdout, stderr } = self.started(command.output())?;
        ensure!(status.success(), "{}", self.complaint(&stderr));
        Ok(stdout)
    }

    /// The first line of its errors, without the names and addresses that it puts before them.
    pub fn complaint(&self, errors: &[u8]) -> String {
        let errors = String::from_utf8_lossy(errors);
        let line = errors.lines().next().unwrap_or("nothing");
        let words = line.rsplit("] ").next().and_then(|words| words.rsplit(": ").next());
        format!("{} fails, and says \"{}\"", self.0.name, words.unwrap_or(line))
    }
}
