//! Keeps a simulated calibration away from a real robot, and from a real robot's folder.

use std::io;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use kibitz_files::Origin;
use kibitz_table::{Calibration, Subject};

use crate::files;

/// Whether a person can be asked on standard input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asking {
    Allowed,
    Impossible,
}

impl Asking {
    /// A process with a lifeline has a program on its standard input.
    pub fn unless_lifeline(has_lifeline: bool) -> Self {
        if has_lifeline { Self::Impossible } else { Self::Allowed }
    }
}

/// Fails unless the calibration in `folder` is of a real robot. If it does not say, the person is
/// asked, and their answer is written into it.
pub fn check_real(folder: &Path, asking: Asking) -> Result<()> {
    let (path, name) = (folder.join(Calibration::FILE), folder.display());
    let text = files::text(&path)?;
    let subject = match Calibration::subject_in(&text) {
        Some(subject) => subject,
        None => {
            let Some(subject) = ask(folder, asking)? else {
                bail!(
                    "{name}: the calibration does not say whether it is of a real robot. If it is, say so to `kibitz \
                     doctor`, or put the line of = \"robot\" first in {}",
                    path.display()
                );
            };
            kibitz_files::adopt(&path, &text);
            kibitz_files::write(&path, Calibration::marked(&text, subject), Origin::Recorded)?;
            subject
        }
    };
    ensure!(
        subject == Subject::Robot,
        "{name}: the calibration is of a simulated robot; make this one's with `kibitz calibrate --robot FILE`"
    );
    Ok(())
}

fn ask(folder: &Path, asking: Asking) -> Result<Option<Subject>> {
    if asking == Asking::Impossible {
        return Ok(None);
    }
    eprintln!(
        "Was {} measured on this real robot, and not in simulation? Type yes or no.",
        folder.display()
    );
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(match answer.trim().to_lowercase().as_str() {
        "y" | "yes" => Some(Subject::Robot),
        "n" | "no" => Some(Subject::Simulator),
        _ => None,
    })
}

/// Fails if a simulated calibration in `folder` would take the place of a real robot's.
pub fn check_room_for_simulated(folder: &Path) -> Result<()> {
    let text = files::short_text(&folder.join(Calibration::FILE)).unwrap_or_default();
    ensure!(
        Calibration::subject_in(&text) != Some(Subject::Robot),
        "{}: it holds a real robot's calibration. To measure that robot again, add --robot FILE; for a simulated \
         one, name another folder with --out",
        folder.display()
    );
    Ok(())
}
