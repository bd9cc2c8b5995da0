//! Measures a robot with its own eyes.
//!
//! The arm shows a card of dots to the cameras above the table, which see the marks too; then the
//! palm camera looks at the marks. One fit to all those dots gives the lenses, where the cameras
//! are, and how far the joints' readings are off.

mod fit;
mod least_squares;
mod tour;

use image::RgbImage;
use kibitz_motion::{Arm, ModelError, Sensor};
use kibitz_table::{Calibration, Eye, Lens, Table, Viewer};
use kibitz_vision::{Pattern, Scanner, Shot};
use nalgebra::{Isometry3, Point3, Vector3};

use self::fit::{Model, Observation, Problem};
use self::tour::Tour;
use crate::{Chore, Rig};

/// The poses in which the card is shown, over all viewpoints, and those of the palm camera.
const CARD_POSES: usize = 36;
const PALM_POSES: usize = 40;
/// One picture may be shaken, or older than the last move.
const MARKS_LOOKS: usize = 3;
/// Radians by which a still joint's reading may change: one step of a hobby servo's encoder.
const STILL: f64 = 0.002;
/// The fewest pictures from each camera that must show something.
const LEAST_PICTURES: usize = 12;
/// The errors' root mean square must be below this share of the focal length: under 3 mm
/// at the card, and twice what a hobby arm's flex gives.
const MAX_RESIDUAL: f64 = 0.0075;
/// The palm camera is a third as far from its dots, and also turns with every joint.
const MAX_PALM_RESIDUAL: f64 = 0.03;
/// A joint that is off by more radians than this was zeroed wrongly, or turns the wrong way.
const MAX_OFFSET: f64 = 0.25;
/// Metres that pads under the arm explain. A mat that is printed 3% too small seems lower than that.
const MAX_HEIGHT: f64 = 0.012;
/// A pattern is seen from within this many radians of straight on, and this share of a picture's
/// width from its edge.
const MAX_SLANT: f64 = 0.8;
const BORDER: f64 = 0.04;
/// The palm camera looks at marks from between these many metres.
const PALM_DISTANCES: [f64; 2] = [0.1, 0.22];

/// Why there is no calibration.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each case has its message")]
pub enum Refusal {
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Motion(#[from] kibitz_motion::Error),
    #[error("{0}")]
    Vision(#[from] kibitz_vision::Error),
    #[error(
        "the {0} does not see four of the marks: aim it at the whole mat, and set camera.position to roughly where it is"
    )]
    NoMarks(Eye),
    #[error(
        "the {0} saw {1} in only {2} pictures, and needs {LEAST_PICTURES}: check that it is in focus and has light, that the mat was printed at full size, and that the arm moves as its URDF says"
    )]
    TooFew(Eye, &'static str, usize),
    #[error(
        "the fit is bad: the {0}'s dots are off by {1:.1} pixels, and the limit is {2:.1}. Check that the mat was printed at full size, that neither it, the card nor a camera moved, and that the URDF is this arm's"
    )]
    BadFit(Eye, f64, f64),
    #[error("the fit is bad: {0} seems off by {1:.0}°. Calibrate its servo again")]
    BadJoint(String, f64),
    #[error(
        "the arm seems to stand {0:.0} mm above the mat. Check that the mat was printed at full size, and that the arm is clamped on it"
    )]
    BadHeight(f64),
}

/// Calibrates `rig`, and finds its board if that is empty and the caches are full. It tells
/// `progress` what it is doing.
pub async fn calibrate(
    table: &Table,
    rig: &mut impl Rig,
    mut progress: impl FnMut(&str),
) -> Result<Calibration, Refusal> {
    let table = &Table { calibration: None, ..table.clone() };
    let arm = Arm::nominal(table)?;
    let mut problem = Problem { table, arm: &arm, stations: Vec::new(), observations: Vec::new() };
    let mut tour = Tour::new(table, &arm);
    tour.go(rig, arm.park()).await?;

    // The card may hide the marks from a camera that is near the park, so this comes first.
    let cameras = find_cameras(&mut problem, Viewer::Arm, rig).await?;
    if table.pendulum.is_none() {
        let mut as_found = table.clone();
        as_found.camera.position = Some(cameras[0].pose.translation.vector.into());
        tour = Tour::new(&as_found, &arm);
    }
    let mut gripper = None;
    if !arm.has_cup() {
        let offset = tour.measure_gripper(rig).await?;
        gripper = Some((table.arm.gripper.clone(), offset));
    }

    rig.have_done(Chore::GiveCard).await?;
    tour.has_card = true;
    progress("Showing the card to the cameras.");
    let shown = show_card(&mut problem, cameras, &mut tour, rig).await;
    tour.go(rig, arm.park()).await?;
    rig.have_done(Chore::TakeCard).await?;
    tour.has_card = false;
    shown?;
    let mut model = problem.solve();
    model.calibration.offsets.extend(gripper.clone());
    judge(table, &model.calibration, &[Eye::Main, Eye::Second])?;

    if let Some(lens) = table.lens(Eye::Palm) {
        progress("Looking at the marks with the palm camera.");
        let looked = look_at_marks(&mut problem, &model, lens, &mut tour, rig).await;
        tour.go(rig, arm.park()).await?;
        looked?;
        model = problem.solve();
        model.calibration.offsets.extend(gripper);
        judge(table, &model.calibration, &Eye::ALL)?;
    }
    progress("Finding the board.");
    let calibration = Calibration { camera: model.stations[0].into(), ..model.calibration };
    let board =
        find_board(&Table { calibration: Some(calibration.clone()), ..table.clone() }, rig).await?;
    Ok(Calibration { board: board.map(Into::into), ..calibration })
}

/// Whether `lens` at `pose` would see `point` well, on a surface that faces along `normal`.
fn sees(lens: &Lens, pose: &Isometry3<f64>, point: &Point3<f64>, normal: &Vector3<f64>) -> bool {
    (pose.translation.vector - point.coords).angle(normal) < MAX_SLANT
        && lens
            .shows(&pose.inverse_transform_point(point), BORDER * f64::from(lens.size[0]))
            .is_some()
}

/// Where a camera is, by the picture with the most marks. A few can be taken for others, and all that
/// follows goes by this pose.
async fn locate(
    rig: &mut impl Rig,
    marks: &Pattern,
    eye: Eye,
    lens: Lens,
    nominal_pose: Isometry3<f64>,
) -> Result<Isometry3<f64>, Refusal> {
    let mut finds = Vec::new();
    for _ in 0..MARKS_LOOKS {
        let shot = Shot { picture: &rig.photograph(eye).await?, lens, nominal_pose };
        finds.extend(marks.find(&shot, Pattern::ROUGH)?);
        if finds.last().is_some_and(|found| found.dots.len() == marks.points().len()) {
            break;
        }
    }
    Ok(finds.iter().max_by_key(|found| found.dots.len()).ok_or(Refusal::NoMarks(eye))?.pose)
}

/// A picture during which the joints stayed in `state`, which is brought up to date. The drivers may
/// still be making up for sag when a move counts as over.
async fn still_picture(
    rig: &mut impl Rig,
    eye: Eye,
    state: &mut Vec<f64>,
) -> Result<RgbImage, Refusal> {
    let mut tries = 1..MARKS_LOOKS;
    loop {
        let picture = rig.photograph(eye).await?;
        let before = std::mem::replace(state, rig.state()?);
        let is_still = before.iter().zip(&*state).all(|(then, now)| (then - now).abs() < STILL);
        if is_still || tries.next().is_none() {
            return Ok(picture);
        }
    }
}

/// A camera of the head, where it is now.
struct Station {
    eye: Eye,
    lens: Lens,
    pose: Isometry3<f64>,
    /// Its place among the problem's stations.
    index: usize,
}

/// Swings the head to `viewer`'s viewpoint, and finds its cameras there.
async fn find_cameras(
    problem: &mut Problem<'_>,
    viewer: Viewer,
    rig: &mut impl Rig,
) -> Result<Vec<Station>, Refusal> {
    let (table, marks) = (problem.table, Pattern::marks(problem.table));
    let (stance, mut cameras) = (table.stance(viewer, 0).1, Vec::new());
    rig.swing(stance).await?;
    for eye in [Eye::Main, Eye::Second] {
        let Some(lens) = table.lens(eye) else { continue };
        let pose = locate(rig, &marks, eye, lens, table.camera_pose(eye, &stance)).await?;
        cameras.push(Station { eye, lens, pose, index: problem.stations.len() });
        problem.stations.push(pose);
    }
    Ok(cameras)
}

/// The head is at the arm's own viewpoint, with these `cameras`.
async fn show_card(
    problem: &mut Problem<'_>,
    mut cameras: Vec<Station>,
    tour: &mut Tour<'_>,
    rig: &mut impl Rig,
) -> Result<(), Refusal> {
    let (table, arm, marks, card) =
        (problem.table, problem.arm, Pattern::marks(problem.table), Pattern::card());
    let viewers = &[Viewer::Arm, Viewer::Protagonist, Viewer::Antagonist]
        [..if table.pendulum.is_some() { 3 } else { 1 }];
    let in_tool = arm.card_in_tool();
    for &viewer in viewers {
        if viewer != Viewer::Arm {
            tour.go(rig, arm.park()).await?;
            cameras = find_cameras(problem, viewer, rig).await?;
        }
        let is_shown = |state: &[f64]| {
            let at = arm.tool_pose(state) * in_tool;
            let sees_all = |Station { lens, pose, .. }: &Station| {
                card.points().iter().all(|dot| sees(lens, pose, &(at * dot), &(at * Vector3::z())))
            };
            cameras.iter().all(sees_all)
        };
        for state in tour.choose(CARD_POSES / viewers.len(), is_shown) {
            let mut posture = tour.go(rig, &state).await?;
            let to_card = (arm.tool_pose(&posture.state) * in_tool).inverse();
            for &Station { eye, lens, pose, index: station } in &cameras {
                let picture = &still_picture(rig, eye, &mut posture.state).await?;
                let shot = Shot { picture, lens, nominal_pose: pose };
                // A few dots can be laid on the card in more ways than one.
                let found = card
                    .find(&Shot { nominal_pose: to_card * pose, ..shot }, Pattern::ROUGH / 4.0)?;
                let card =
                    found.map(|found| found.dots).filter(|dots| dots.len() == card.points().len());
                let marks = marks.glimpse(&shot, Pattern::ROUGH)?;
                let (posture, station) = (posture.clone(), Some(station));
                problem.observations.push(Observation {
                    eye,
                    station,
                    posture,
                    marks,
                    card: card.unwrap_or_default(),
                });
            }
        }
    }
    let count = |eye| {
        problem.observations.iter().filter(|seen| seen.eye == eye && !seen.card.is_empty()).count()
    };
    match table.eyes().find(|&eye| eye != Eye::Palm && count(eye) < LEAST_PICTURES) {
        Some(eye) => Err(Refusal::TooFew(eye, "the card", count(eye))),
        None => Ok(()),
    }
}

/// `model` knows the arm by now, so each dot can be told by where it is.
async fn look_at_marks(
    problem: &mut Problem<'_>,
    model: &Model,
    lens: Lens,
    tour: &mut Tour<'_>,
    rig: &mut impl Rig,
) -> Result<(), Refusal> {
    let marks = Pattern::marks(problem.table);
    let camera =
        |state: &[f64]| model.arm().sensor_pose(Sensor::PalmCamera, state).unwrap_or_default();
    let sees_two = |state: &[f64]| {
        let pose = camera(state);
        let is_near = |mark: &Point3<f64>| {
            (PALM_DISTANCES[0]..PALM_DISTANCES[1])
                .contains(&(mark.coords - pose.translation.vector).norm())
        };
        marks
            .points()
            .iter()
            .filter(|mark| is_near(mark) && sees(&lens, &pose, mark, &Vector3::z()))
            .count()
            >= 2
    };
    let mut pictures = 0;
    for state in tour.choose(PALM_POSES, sees_two) {
        let posture = tour.go(rig, &state).await?;
        let shot = Shot {
            picture: &rig.photograph(Eye::Palm).await?,
            lens,
            nominal_pose: camera(&posture.state),
        };
        let marks = marks.glimpse(&shot, f64::INFINITY)?;
        pictures += usize::from(!marks.is_empty());
        problem.observations.push(Observation {
            eye: Eye::Palm,
            station: None,
            posture,
            marks,
            card: Vec::new(),
        });
    }
    if pictures < LEAST_PICTURES {
        Err(Refusal::TooFew(Eye::Palm, "a mark", pictures))
    } else {
        Ok(())
    }
}

fn judge(table: &Table, calibration: &Calibration, eyes: &[Eye]) -> Result<(), Refusal> {
    for (&eye, lens) in eyes.iter().filter_map(|eye| Some((eye, table.lens(*eye)?))) {
        let limit = lens.focal.x * if eye == Eye::Palm { MAX_PALM_RESIDUAL } else { MAX_RESIDUAL };
        let residual = calibration.residuals[eye.name()];
        if residual > limit || residual.is_nan() {
            return Err(Refusal::BadFit(eye, residual, limit));
        }
    }
    if calibration.base.xyz[2].abs() > MAX_HEIGHT {
        return Err(Refusal::BadHeight(calibration.base.xyz[2] * 1e3));
    }
    match calibration.offsets.iter().find(|(_, offset)| offset.abs() > MAX_OFFSET) {
        Some((joint, offset)) => Err(Refusal::BadJoint(joint.clone(), offset.to_degrees())),
        None => Ok(()),
    }
}

/// A board from a shop is taught only after the lens is known, so it is no fault to find none.
async fn find_board(table: &Table, rig: &mut impl Rig) -> Result<Option<Isometry3<f64>>, Refusal> {
    let mut found = Err(kibitz_vision::Error::NoGrid);
    for (eye, stance) in (0..Table::ANGLES).map(|angle| table.stance(Viewer::Arm, angle)) {
        let (Some(lens), true) = (table.lens(eye), found.is_err()) else { break };
        rig.swing(stance).await?;
        let shot = Shot {
            picture: &rig.photograph(eye).await?,
            lens,
            nominal_pose: table.camera_pose(eye, &stance),
        };
        found = Scanner::default().read(table, &shot);
    }
    Ok(found.ok().map(|scan| scan.survey.board_pose).map(|pose| {
        Isometry3::new(
            pose.translation.vector.push(table.squares.floor),
            Vector3::z() * pose.rotation.angle(),
        )
    }))
}
