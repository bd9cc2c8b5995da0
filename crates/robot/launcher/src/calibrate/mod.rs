//! `kibitz calibrate`.

mod sheets;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use kibitz_bus::{Bus, Enforcement, Policy, Router};
use kibitz_drivers::{Drive, Robot};
use kibitz_files::Origin;
use kibitz_handling::calibrate;
use kibitz_nodes::{calibration, drivers, output};
use kibitz_options::{Calibrate, Hardware, TableOptions};
use kibitz_table::{Calibration, Pose, Subject, Table};
use kibitz_terminal::{Interrupted, signals};
use kibitz_testbed::Simulated;

use crate::{hardware, provenance, tables};

pub async fn run(options: Calibrate) -> Result<()> {
    let name = options.table.or_else(|| options.hardware.usual_table()).unwrap_or("so101".into());
    let table = tables::named(&name)?;
    ensure!(
        !table.marks.places.is_empty(),
        "{}: a table without marks cannot be calibrated",
        name.display()
    );
    if options.sheets {
        return sheets::write(&table, &options.out);
    }
    let calibration = match hardware::robot(&options.hardware)? {
        Some(robot) => with_drivers(&table, &robot).await?,
        None => {
            provenance::check_room_for_simulated(&options.out)?;
            in_simulation(&table, &options.hardware, options.seed).await?
        }
    };
    keep(&calibration, &options.out)
}

/// Calibrates the simulated robot of this seed, which gives it pictures and joint states only.
async fn in_simulation(table: &Table, hardware: &Hardware, seed: u64) -> Result<Calibration> {
    let mut robot = Simulated::new(hardware::world(hardware, table, seed)?, table.clone());
    eprintln!("Calibrating the simulated robot.");
    let calibration = calibrate(table, &mut robot, say).await.context("cannot calibrate")?;
    Ok(Calibration { of: Some(Subject::Simulator), ..calibration })
}

fn say(step: &str) {
    eprintln!("  {step}");
}

/// Calibrates whatever serves the table's topics, with the person at the terminal.
pub(super) async fn on_bus(buses: [&Bus; 2], table: &Table) -> Result<Calibration> {
    let person = async |chore| {
        let answer = signals::line_of_input();
        eprintln!("{chore} Then stand clear, and press Enter.");
        ensure!(answer.await, "no one answered");
        Ok(())
    };
    calibration::run(buses, table, person, say).await.context("cannot calibrate")
}

async fn with_drivers(table: &Table, robot: &Robot) -> Result<Calibration> {
    if matches!(robot.drive, Drive::Ros2Control(_)) {
        bail!(
            "a ros2_control arm is calibrated on ROS: start its table node, and `ros2 run kibitz calibrate`"
        );
    }
    let (interruption, router) =
        (signals::interruption()?, Router::start(&Policy::built_in(), Enforcement::On).await?);
    let join = async |role| Bus::connect(&router.address(role)).await;
    let buses = [join("table").await?, join("arm").await?, join("pendulum_camera").await?];
    eprintln!("The arm goes slowly to its park. Ctrl-C ends the calibration.");
    let mut result = None;
    let work = async {
        result = Some(tokio::select! {
            calibration = on_bus([&buses[1], &buses[2]], table) => calibration,
            () = interruption => Err(Interrupted("interrupted".to_owned()).into()),
        });
    };
    // The drivers park the arm when the work is over, however it went.
    drivers::run(&buses[0], table, robot, work).await?;
    result.context("the drivers ended early")?
}

/// A simulated robot with faults cannot work without a calibration. If `table` names none, this
/// makes one in `folder`.
pub(super) async fn if_needed(
    table: &mut TableOptions,
    hardware: &Hardware,
    seed: u64,
    folder: &Path,
) -> Result<()> {
    if hardware.has_faults() && table.calibration.is_none() {
        let calibration = in_simulation(&tables::read(table)?, hardware, seed).await?;
        save(&calibration, table.calibration.insert(folder.join(output::CALIBRATION)))?;
    }
    Ok(())
}

fn save(calibration: &Calibration, folder: &Path) -> Result<()> {
    let origin = match calibration.of {
        Some(Subject::Simulator) => Origin::Derived("calibrate"),
        _ => Origin::Recorded,
    };
    kibitz_files::write_set(folder, calibration.files(), origin)
}

/// Saves it, and shows it to the person.
pub(super) fn keep(calibration: &Calibration, folder: &Path) -> Result<()> {
    save(calibration, folder)?;
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "{:<15} {:>8} {:>14} {:>7} {:>7} {:>12}",
        "Camera", "focal px", "centre px", "k1", "k2", "residual px"
    )?;
    for (eye, lens) in &calibration.lenses {
        let (centre, [k1, k2, ..]) =
            (format!("{:.1}, {:.1}", lens.centre.x, lens.centre.y), lens.distortion);
        let (name, residual) = (eye.name(), calibration.residuals[eye.name()]);
        writeln!(
            out,
            "{name:<15} {:>8.1} {centre:>14} {k1:>7.3} {k2:>7.3} {residual:>12.2}",
            lens.focal.x
        )?;
    }
    writeln!(out, "\n{:<15} {:>8} {:>8}", "Joint", "offset °", "play °")?;
    for (joint, offset) in &calibration.offsets {
        let play =
            calibration.backlash.get(joint).map(|play| format!(" {:>8.2}", play.to_degrees()));
        writeln!(out, "{joint:<15} {:>8.2}{}", offset.to_degrees(), play.unwrap_or_default())?;
    }
    writeln!(out, "\n{:<23} {:>23} {:>23}", "Pose", "x, y, z mm", "roll, pitch, yaw °")?;
    let poses = [
        ("arm on the mat", Some(calibration.base)),
        ("board on the mat", calibration.board),
        ("camera above the mat", Some(calibration.camera)),
        ("palm camera on the tool", calibration.palm_camera),
    ];
    for (name, Pose { xyz, rpy }) in
        poses.into_iter().filter_map(|(name, pose)| Some((name, pose?)))
    {
        let [xyz, rpy] = [xyz.map(|v| v * 1e3), rpy.map(f64::to_degrees)]
            .map(|three| three.map(|v| format!("{v:>7.1}")).join(" "));
        writeln!(out, "{name:<23} {xyz} {rpy}")?;
    }
    if calibration.board.is_none() {
        writeln!(
            out,
            "No empty board that vision knows was in sight. `kibitz setup` teaches it one."
        )?;
    }
    Ok(writeln!(
        out,
        "\nThe calibration is in {0}. Use it with --calibration {0}.",
        folder.display()
    )?)
}
