//! What a person has typed for the head of each game's record.

use anyhow::{Context, Result};
use kibitz_records::sgf::Header;
use serde::{Deserialize, Serialize};

use super::store::{Folder, HEADING, HEADINGS};
use crate::header::{points, result};

/// As typed; empty if nothing was.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Heading {
    black: String,
    white: String,
    komi: String,
    result: String,
}

impl Heading {
    /// Those of the first `count` games, and of any later ones that have one. A recording may have a single
    /// heading, which is that of each game that has none of its own.
    pub(super) fn all(folder: &Folder, count: usize) -> Result<Vec<Self>> {
        let mut all: Vec<Self> = folder.load(HEADINGS)?.unwrap_or_default();
        all.resize(count.max(all.len()), folder.load(HEADING)?.unwrap_or_default());
        Ok(all)
    }

    pub(super) fn header(self) -> Result<Header> {
        let given = |text: String| Some(text).filter(|text| !text.trim().is_empty());
        Ok(Header {
            black: given(self.black),
            white: given(self.white),
            komi: given(self.komi).map(|text| points(&text).context("komi")).transpose()?,
            result: given(self.result).map(|text| result(&text).context("result")).transpose()?,
        })
    }
}
