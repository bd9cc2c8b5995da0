//! `kibitz doctor`. Nothing here moves the arm.

use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use kibitz_drivers::check::{self, Finding};
use kibitz_drivers::{Fault, Robot};
use kibitz_footage::webcam::{Camera, Webcam};
use kibitz_motion::Arm;
use kibitz_options::Doctor;
use kibitz_table::{Eye, Stance, Table};
use kibitz_terminal::signals::Input;
use kibitz_vision::{Pattern, Scanner, Shot};

use crate::{provenance, tables};

pub fn run(options: Doctor) -> Result<()> {
    let mut table = tables::named(&options.table)?;
    let calibration = calibration(&mut table, &options.calibration);
    let mut findings = match Robot::read(&options.robot) {
        Ok(robot) => hardware(&robot, &table)?,
        Err(error) => {
            let mend = "copy config/robots/so101.toml to robot.toml and fill it in, or name your file with --robot";
            vec![Fault::new("the robot's file", error, mend).into()]
        }
    };
    findings.extend([calibration, reach(&table)]);

    let mut out = io::stdout().lock();
    for Finding { subject, found, mend } in &findings {
        match mend {
            None => writeln!(out, "ok    {subject}: {found}")?,
            Some(mend) => writeln!(out, "FAIL  {subject}: {found}\n      To mend it, {mend}.")?,
        }
    }
    let failed = findings.iter().filter(|finding| !finding.is_ok()).count();
    ensure!(failed == 0, "{failed} of {} checks failed", findings.len());
    Ok(())
}

fn hardware(robot: &Robot, table: &Table) -> Result<Vec<Finding>> {
    let mut findings = check::arm(robot, &Arm::nominal(table)?);
    let cameras = robot.cameras(table).unwrap_or_else(|fault| {
        findings.push(fault.into());
        vec![(Eye::Main, &robot.camera)]
    });
    for (eye, camera, lens) in
        cameras.into_iter().filter_map(|(eye, camera)| Some((eye, camera, table.lens(eye)?)))
    {
        findings.push(check::camera(camera, lens.size));
        if eye == Eye::Main && findings.last().is_some_and(Finding::is_ok) {
            findings.push(view(camera, table, lens).unwrap_or_else(Into::into));
        }
    }
    if let Some((camera, guard)) = robot.guard_camera.as_ref().zip(table.guard.as_ref()) {
        findings.push(check::camera(camera, guard.lens().size));
    }
    Ok(findings)
}

/// Whether the camera sees the marks, and, once it is calibrated, the board.
fn view(camera: &Camera, table: &Table, lens: kibitz_table::Lens) -> Result<Finding, Fault> {
    const SUBJECT: &str = "the view";
    let frame = Webcam::open(camera, lens.size)?.wait_for_frame(SystemTime::now())?;
    let shot = Shot {
        picture: &frame.picture,
        lens,
        nominal_pose: table.camera_pose(Eye::Main, &Stance::default()),
    };
    let Ok(Some(marks)) = Pattern::marks(table).find(&shot, Pattern::ROUGH) else {
        let mend = "aim the camera at the whole mat, light it, and set camera.position to roughly where the camera is";
        return Err(Fault::new(SUBJECT, "fewer than four marks are in sight", mend));
    };
    let seen = format!("{} of {} marks", marks.dots.len(), table.marks.places.len());
    if table.calibration.is_none() {
        return Ok(Finding::ok(SUBJECT, seen));
    }
    let scan = Scanner::default().read(table, &shot).map_err(|error| {
        let mend = match error {
            kibitz_vision::Error::NoMarks => "calibrate again: the lens is not as it was",
            _ => "empty the board, put it in its place and fill the caches; teach a board of your own with `kibitz setup`",
        };
        Fault::new(SUBJECT, error, mend)
    })?;
    match scan.reading.board() {
        Ok(board) => Ok(Finding::ok(SUBJECT, format!("{seen}, and the board {board}"))),
        Err(_) => Err(Fault::new(
            SUBJECT,
            format!("squares are in doubt: {}", scan.reading),
            "move the lamp or whatever hides them",
        )),
    }
}

/// Gives `table` its calibration, if that is sound.
fn calibration(table: &mut Table, folder: &Path) -> Finding {
    const SUBJECT: &str = "the calibration";
    let found = tables::calibration(table, folder);
    match found.and_then(|found| provenance::check_real(folder, Input::Person).map(|()| found)) {
        Ok(found) => {
            let residuals = table.calibration.insert(found).residuals.iter();
            let residuals = Vec::from_iter(
                residuals.map(|(camera, pixels)| format!("{camera} {pixels:.2} px")),
            );
            Finding::ok(SUBJECT, format!("it fits the table; residuals: {}", residuals.join(", ")))
        }
        Err(error) => {
            Fault::new(SUBJECT, format!("{error:#}"), "run `kibitz calibrate --robot FILE`").into()
        }
    }
}

fn reach(table: &Table) -> Finding {
    const SUBJECT: &str = "the reach";
    match kibitz_nodes::arm::grasper(table) {
        Ok(_) => Finding::ok(
            SUBJECT,
            format!("the arm gets at all {} places, even on a full table", table.places().count()),
        ),
        Err(error) => {
            let mend = "bring the board and the caches nearer to the arm, or use a smaller board or smaller pieces";
            Fault::new(SUBJECT, format!("{error:#}"), mend).into()
        }
    }
}
