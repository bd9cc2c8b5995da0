//! Reading a table's file.

use std::io;

use kibitz_board::Size;
use kibitz_files::without_bom;
use toml::Value;

use crate::settings::{from_toml, typed};
use crate::{Recognition, Table};

const TABLES: &[(&str, &str)] = &[
    ("so101", include_str!("../../../../config/tables/so101.toml")),
    ("so101-webcam", include_str!("../../../../config/tables/so101-webcam.toml")),
    ("so101-4x4", include_str!("../../../../config/tables/so101-4x4.toml")),
    ("gomoku", include_str!("../../../../config/tables/gomoku.toml")),
];
const URDFS: &[(&str, &str)] = &[
    ("so101.urdf", include_str!("../../../../urdf/so101.urdf")),
    ("ra605.urdf", include_str!("../../../../urdf/ra605.urdf")),
];

/// Why a table's file, or a calibration, cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each case has its message")]
pub enum Error {
    #[error("line {line}: {message}")]
    Syntax { line: usize, message: String },
    #[error("{0}")]
    Content(String),
    #[error("{0}: {1}")]
    File(String, io::Error),
    #[error("{0} must be {1}")]
    Setting(&'static str, &'static str),
}

impl Table {
    /// The names of the built-in tables.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        TABLES.iter().map(|&(name, _)| name)
    }

    /// The file of the built-in table called `name`.
    pub fn built_in_text(name: &str) -> Option<&'static str> {
        TABLES.iter().find(|(known, _)| *known == name).map(|&(_, text)| text)
    }

    /// The built-in table called `name`.
    pub fn built_in(name: &str) -> Option<Self> {
        let no_files = |_: &str| Err(io::ErrorKind::NotFound.into());
        let table = Self::parse(Self::built_in_text(name)?, no_files);
        Some(table.expect("the tests read every built-in table"))
    }

    /// Reads a table's file, and with `read` the files that it names. A URDF that is not there may
    /// be a built-in one.
    pub fn parse(text: &str, read: impl Fn(&str) -> io::Result<String>) -> Result<Self, Error> {
        let mut table: Self = typed(settings(text)?, text)?;
        table.check()?;
        let name = &table.arm.urdf;
        table.arm.description = match (read(name), URDFS.iter().find(|urdf| urdf.0 == name)) {
            (Ok(text), _) => without_bom(&text).to_owned(),
            (Err(error), Some(&(_, text))) if error.kind() == io::ErrorKind::NotFound => {
                text.into()
            }
            (Err(error), _) => return Err(Error::File(format!("arm.urdf: {name}"), error)),
        };
        if let Some(name) = &table.vision.taught {
            let text = read(name).map_err(|e| Error::File(format!("vision.taught: {name}"), e))?;
            table.vision.appearance = Some(without_bom(&text).to_owned());
        }
        Ok(table)
    }

    /// The board's numbers of rows and columns.
    pub fn size(&self) -> Size {
        Size::new(self.board.rows, self.board.cols).expect("checked when the table was read")
    }

    /// Whether vision learns its looks at the start of each run, from the empty board and full caches.
    pub fn is_learned_anew(&self) -> bool {
        self.vision.method != Recognition::Stones && self.vision.appearance.is_none()
    }

    /// The table's file `text` with the settings of `changes` in place of its own, as one file.
    pub fn amend(text: &str, changes: &str) -> Result<String, Error> {
        let mut amended = from_toml(text)?;
        overlay(&mut amended, from_toml(changes)?);
        Ok(amended.to_string())
    }
}

/// The settings in `text`, over those of the built-in table that it is based on.
fn settings(text: &str) -> Result<toml::Table, Error> {
    let mut own: toml::Table = from_toml(text)?;
    let Some(base) = own.remove("based_on") else { return Ok(own) };
    let base = base.as_str().and_then(Table::built_in_text);
    let mut all = settings(base.ok_or(Error::Setting("based_on", "a built-in table's name"))?)?;
    let wrong = || Error::Setting("without", "a list of sections of the table that it is based on");
    let without = own.remove("without").map_or(Ok(Vec::new()), Value::try_into::<Vec<String>>);
    for section in without.map_err(|_| wrong())? {
        all.remove(&section).ok_or_else(wrong)?;
    }
    overlay(&mut all, own);
    Ok(all)
}

fn overlay(base: &mut toml::Table, changes: toml::Table) {
    for (key, change) in changes {
        match (base.get_mut(&key), change) {
            (Some(Value::Table(section)), Value::Table(changes)) => overlay(section, changes),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}
