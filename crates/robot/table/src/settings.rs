//! Reads settings from TOML, and says in plain words which one is wrong, and on which line.

use kibitz_files::{Version, in_plain_words, without_bom};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_path_to_error::{Path, Segment};
use toml::de::{DeTable, DeValue};

use crate::Error;

/// Reads a file of settings, whose `version` is checked before all else.
pub fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Stated {
        #[serde(default, rename = "version")]
        _version: Version,
    }
    let text = without_bom(text);
    let settings: toml::Table = toml::from_str(text).map_err(|error| Error::Syntax {
        line: line_at(text, error.span().map_or(0, |span| span.start)),
        message: error.message().to_owned(),
    })?;
    typed::<Stated>(settings.clone(), text)?;
    typed(settings, text)
}

/// What `settings` say. Some or all of them were written in `text`.
pub(crate) fn typed<T: DeserializeOwned>(settings: toml::Table, text: &str) -> Result<T, Error> {
    serde_path_to_error::deserialize(toml::Value::Table(settings)).map_err(|error| {
        let (path, words) = (error.path(), in_plain_words(error.inner().message()));
        let line = line_of(without_bom(text), path);
        let message = if words.starts_with("must be") {
            format!("{path} {words}")
        } else if line.is_none() && path.iter().len() > 0 {
            format!("{path}: {words}")
        } else {
            words
        };
        match line {
            Some(line) => Error::Syntax { line, message },
            None => Error::Content(message),
        }
    })
}

/// The line of the setting at `path`, or of the nearest section around it that `text` has.
fn line_of(text: &str, path: &Path) -> Option<usize> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (mut value, mut offset) = (&root, None);
    for segment in path {
        let inner = match segment {
            Segment::Map { key } => value.get(key.as_str()),
            Segment::Seq { index } => value.get(*index),
            _ => None,
        };
        let Some(inner) = inner else { break };
        (value, offset) = (inner.get_ref(), Some(inner.span().start));
    }
    offset.map(|offset| line_at(text, offset))
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
