//! Keeps a simulated calibration away from a real robot, and from a real robot's folder.

use std::io;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use kibitz_files::Origin;
use kibitz_options::TableOptions;
use kibitz_table::{Calibration, Subject};
use kibitz_terminal::signals::Input;

/// Fails unless the calibration in `folder` is of a real robot. If it does not say, the person is
/// asked, and their answer is written into it.
pub fn check_real(folder: &Path, input: Input) -> Result<()> {
    let (path, name) = (folder.join(Calibration::FILE), folder.display());
    let text = kibitz_files::text(&path)?;
    let subject = match Calibration::subject_in(&text) {
        Some(subject) => subject,
        None => {
            let Some(subject) = ask(folder, input)? else {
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

fn ask(folder: &Path, input: Input) -> Result<Option<Subject>> {
    if input == Input::Lifeline {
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
    let text = kibitz_files::read_text(&folder.join(Calibration::FILE), kibitz_files::MAX_TEXT_MIB)
        .unwrap_or_default();
    ensure!(
        Calibration::subject_in(&text) != Some(Subject::Robot),
        "{}: it holds a real robot's calibration. To measure that robot again, add --robot FILE; for a simulated \
         one, name another folder with --out",
        folder.display()
    );
    Ok(())
}

/// Fails if the table has a calibration that is not of a real robot.
pub fn check_table(options: &TableOptions, input: Input) -> Result<()> {
    options.calibration.iter().try_for_each(|folder| check_real(folder, input))
}
