//! One fit of everything to every dot that was seen.

use std::collections::BTreeMap;

use kibitz_motion::{Arm, Sensor};
use kibitz_table::{Calibration, Eye, Lens, Table, card};
use kibitz_vision::Pair;
use nalgebra::{Isometry3, Vector2, Vector3};

use super::least_squares::minimise;

/// How far each kind of unknown may well be from the config. Each is pulled back as if that were a
/// dot's usual error, which decides only what the pictures leave open.
const FOCAL: f64 = 0.3;
const ASPECT: f64 = 0.003;
const CENTRE: f64 = 0.05;
const DISTORTION: [f64; 5] = [0.3, 0.5, 0.005, 0.005, 0.0];
const OFFSET: f64 = 0.1;
const BACKLASH: f64 = 0.03;
/// In metres and in radians.
const BASE: [f64; 2] = [0.005, 0.02];
const CARD: [f64; 2] = [0.01, 0.1];
const MOUNT: [f64; 2] = [0.005, 0.05];
const CAMERA: [f64; 2] = [0.2, 0.5];
/// A dot is found to within a fraction of a pixel, but the card hangs on joints that flex. So the
/// errors that its dots share count this much less than those that they do not.
const SHARED: f64 = 0.06;
/// The pixels to which a dot is found, against which the unknowns' likely sizes are weighed.
const PRECISION: f64 = 0.25;
/// Errors of more pixels than this count less and less: they are of something that is no dot.
const OUTLIER: f64 = 3.0;

/// Where the arm's joints said that they were, and which way each had last moved.
#[derive(Debug, Clone)]
pub(super) struct Posture {
    pub state: Vec<f64>,
    pub ways: Vec<f64>,
}

/// What one picture showed.
pub(super) struct Observation {
    pub eye: Eye,
    /// The index of the camera's pose, unless it is in the hand.
    pub station: Option<usize>,
    pub posture: Posture,
    pub marks: Vec<Pair>,
    pub card: Vec<Pair>,
}

/// The unknowns, by name.
pub(super) struct Model {
    pub calibration: Calibration,
    pub stations: Vec<Isometry3<f64>>,
    arm: Arm,
    backlash: Vec<f64>,
    card: Isometry3<f64>,
}

pub(super) struct Problem<'a> {
    pub table: &'a Table,
    pub arm: &'a Arm,
    /// Roughly, each pose that a camera of the head had.
    pub stations: Vec<Isometry3<f64>>,
    pub observations: Vec<Observation>,
}

impl Problem<'_> {
    pub fn solve(&self) -> Model {
        let mut count = 0;
        self.model(&mut |_| {
            count += 1;
            0.0
        });
        let model = |unknowns: &[f64]| {
            let mut unknowns = unknowns.iter();
            self.model(&mut |size| size * unknowns.next().unwrap_or(&0.0))
        };
        let residuals = |unknowns: &[f64]| {
            let model = model(unknowns);
            let errors = self.observations.iter().flat_map(|seen| model.weighted_errors(seen));
            let tamed = errors.flat_map(|error| {
                <[f64; 2]>::from(
                    error / (1.0 + error.norm_squared() / OUTLIER.powi(2)).powf(0.25) / PRECISION,
                )
            });
            tamed.chain(unknowns.iter().copied()).collect()
        };
        let mut model = model(&minimise(count, residuals));
        for eye in self.table.eyes() {
            let own = self.observations.iter().filter(|seen| seen.eye == eye);
            let squares = Vec::from_iter(
                own.flat_map(|seen| model.errors(seen)).map(|error| error.norm_squared()),
            );
            let mean = squares.iter().sum::<f64>() / squares.len() as f64;
            model.calibration.residuals.insert(eye.name().to_owned(), mean.sqrt());
        }
        model
    }

    /// The model in which `next` gives each unknown's way from the config, told its likely size.
    fn model(&self, next: &mut dyn FnMut(f64) -> f64) -> Model {
        let joints = &self.arm.joints()[..self.arm.gripper()];
        let named = |values: &[f64]| {
            BTreeMap::from_iter(joints.iter().map(|j| j.name.clone()).zip(values.iter().copied()))
        };
        let [offsets, backlash] =
            [OFFSET, BACKLASH].map(|size| Vec::from_iter(joints.iter().map(|_| next(size))));
        let base = Isometry3::new(
            Vector3::new(next(BASE[0]), next(BASE[0]), 0.0),
            Vector3::z() * next(BASE[1]),
        );
        let lenses = self.table.eyes().filter_map(|eye| {
            let nominal = self.table.nominal_lens(eye)?;
            let focal = nominal.focal.component_mul(&Vector2::new(1.0, 1.0 + next(ASPECT)))
                * next(FOCAL).exp();
            let centre =
                nominal.centre + Vector2::from_fn(|_, _| next(CENTRE)) * f64::from(nominal.size[0]);
            Some((eye, Lens { focal, centre, distortion: DISTORTION.map(&mut *next), ..nominal }))
        });
        let lenses = lenses.collect();
        let mut near = |pose: Isometry3<f64>, sizes: [f64; 2]| {
            let [shift, turn] = sizes.map(|size| Vector3::from_fn(|_, _| next(size)));
            pose * Isometry3::new(shift, turn)
        };
        let calibration = Calibration {
            base: base.into(),
            palm_camera: self
                .arm
                .sensor_mount(Sensor::PalmCamera)
                .map(|mount| near(mount, MOUNT).into()),
            offsets: named(&offsets),
            backlash: named(&backlash),
            lenses,
            ..Calibration::default()
        };
        Model {
            arm: self
                .arm
                .clone()
                .calibrated(&calibration)
                .expect("the offsets are of its own joints"),
            card: near(card::in_tool(), CARD),
            stations: self.stations.iter().map(|&pose| near(pose, CAMERA)).collect(),
            calibration,
            backlash,
        }
    }
}

impl Model {
    pub fn arm(&self) -> &Arm {
        &self.arm
    }

    /// The errors, less most of what is shared by the dots that the arm has placed.
    fn weighted_errors(&self, seen: &Observation) -> Vec<Vector2<f64>> {
        let mut errors = self.errors(seen);
        let by_arm = &mut errors[if seen.station.is_some() { seen.marks.len() } else { 0 }..];
        let mean = by_arm.iter().sum::<Vector2<f64>>() / by_arm.len().max(1) as f64;
        by_arm.iter_mut().for_each(|error| *error -= mean * (1.0 - SHARED));
        errors
    }

    /// For each dot, the pixels from where it was seen to where it should be.
    fn errors(&self, seen: &Observation) -> Vec<Vector2<f64>> {
        // A link trails its motor by half its play.
        let trailing =
            seen.posture.ways.iter().zip(&self.backlash).map(|(way, play)| way * play / 2.0);
        let state = Vec::from_iter(
            seen.posture.state.iter().zip(trailing.chain([0.0])).map(|(motor, lag)| motor - lag),
        );
        let camera = match seen.station {
            Some(station) => self.stations[station],
            None => self.arm.sensor_pose(Sensor::PalmCamera, &state).unwrap_or_default(),
        };
        let (lens, card) =
            (&self.calibration.lenses[&seen.eye], self.arm.tool_pose(&state) * self.card);
        let dots = seen
            .marks
            .iter()
            .copied()
            .chain(seen.card.iter().map(|(point, pixel)| (card * point, *pixel)));
        dots.map(|(point, pixel)| lens.project(&camera.inverse_transform_point(&point)) - pixel)
            .collect()
    }
}
