//! A table, from its name or its file.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use kibitz_files::{MAX_TEXT_MIB, read_text};
use kibitz_motion::Arm;
use kibitz_options::TableOptions;
use kibitz_table::{Calibration, Table, Viewer};
use kibitz_vision::{Appearance, Shot};

/// The table that `options` name, with its calibration.
pub fn read(options: &TableOptions) -> Result<Table> {
    let table = named(&options.table)?;
    let calibration = options.calibration.as_ref().map(|folder| self::calibration(&table, folder));
    let person = options.person || table.person;
    ensure!(
        !person || table.guard.is_some(),
        "{}: the table has no [guard], so a person cannot share it with the arm",
        options.table.display()
    );
    Ok(Table { calibration: calibration.transpose()?, person, ..table })
}

/// The built-in table with this name, or the one that this file describes.
pub fn named(name: &Path) -> Result<Table> {
    if let Some(table) = name.to_str().and_then(Table::built_in) {
        return Ok(table);
    }
    let folder = name.parent().unwrap_or(Path::new(""));
    let parse = || -> Result<Table> {
        let table = Table::parse(&text(name)?, |file| text(&folder.join(file)))?;
        Appearance::taught(&table)?;
        Ok(table)
    };
    parse().with_context(|| name.display().to_string())
}

/// The calibration of `table` in a folder.
pub fn calibration(table: &Table, folder: &Path) -> Result<Calibration> {
    let read = || -> Result<Calibration> {
        let calibration = Calibration::read(table, |file| text(&folder.join(file)))?;
        Arm::nominal(table)?.calibrated(&calibration)?;
        Ok(calibration)
    };
    read().with_context(|| folder.display().to_string())
}

/// A picture from the table's camera, at rest.
pub fn shot<'a>(table: &Table, picture: &'a RgbImage) -> Result<Shot<'a>> {
    let (eye, stance) = table.stance(Viewer::Wannabe, 0);
    let lens = table.lens(eye).with_context(|| format!("the table has no {eye}"))?;
    Ok(Shot { picture, lens, nominal_pose: table.camera_pose(eye, &stance) })
}

fn text(path: &Path) -> io::Result<String> {
    read_text(path, MAX_TEXT_MIB)
}
