//! One viewpoint's reader, by whichever method its table has.

use kibitz_table::{Recognition, Table};

use crate::{Appearance, Error, Scan, Shot, StoneReader};

/// Reads picture after picture from one viewpoint. Unless the table has stones or has been taught,
/// the first that it can read must show the board empty and the caches full.
#[derive(Debug, Clone, Default)]
pub struct Scanner {
    appearance: Option<Appearance>,
    stones: StoneReader,
}

impl Scanner {
    /// What `shot` shows.
    pub fn read(&mut self, table: &Table, shot: &Shot) -> Result<Scan, Error> {
        match &self.appearance {
            _ if table.vision.method == Recognition::Stones => self.stones.read(table, shot),
            Some(known) => known.read(table, shot),
            None => {
                let appearance = Appearance::taught_or_calibrated(table, shot)?;
                self.appearance.insert(appearance).read(table, shot)
            }
        }
    }

    /// What it has learned of a board of cells.
    pub fn appearance(&self) -> Option<&Appearance> {
        self.appearance.as_ref()
    }
}
