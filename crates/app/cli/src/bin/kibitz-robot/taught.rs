//! A table that `kibitz setup` made, as the board of a recording.

use anyhow::{Context, Result, ensure};
use image::{RgbImage, imageops};
use kibitz_board::Size;
use kibitz_launcher::tables::shot;
use kibitz_reader::Reading;
use kibitz_recording::TaughtBoard;
use kibitz_table::Table;
use kibitz_vision::Appearance;

pub struct TaughtTable {
    table: Table,
    appearance: Appearance,
}

impl TaughtTable {
    pub fn new(table: Table) -> Result<Self> {
        let appearance = Appearance::taught(&table)?;
        Ok(Self {
            appearance: appearance.context("--table must be one that `kibitz setup` made")?,
            table,
        })
    }
}

impl TaughtBoard for TaughtTable {
    fn size(&self) -> Size {
        self.table.size()
    }

    fn resolution(&self) -> [u32; 2] {
        [self.table.camera.width, self.table.camera.height]
    }

    fn read(&self, picture: &RgbImage) -> Result<Reading> {
        /// Scaling a picture to whole pixels changes its shape by less than this share.
        const ROUNDING: f64 = 0.01;
        let Self { table, appearance } = self;
        let (given, taught) = (picture.dimensions(), (table.camera.width, table.camera.height));
        let shape = |(width, height): (u32, u32)| f64::from(width) / f64::from(height);
        ensure!(
            (shape(given) / shape(taught) - 1.0).abs() < ROUNDING,
            "it is {}×{}, and the table was taught from pictures of another shape, {}×{}",
            given.0,
            given.1,
            taught.0,
            taught.1
        );
        let scaled = (given != taught).then(|| imageops::thumbnail(picture, taught.0, taught.1));
        Ok(appearance.read(table, &shot(table, scaled.as_ref().unwrap_or(picture))?)?.reading)
    }
}
