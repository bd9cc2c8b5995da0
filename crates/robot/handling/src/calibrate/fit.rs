//! One fit of everything to every dot that was seen.

use std::collections::BTreeMap;

use kibitz_motion::{Arm, Sensor};
use kibitz_table::{Calibration, Eye, Lens, Table};
use kibitz_vision::Pair;
use nalgebra::{DMatrix, DVector, Isometry3, Vector2, Vector3};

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
const CARD: [f64; 2] = [0.003, 0.04];
const MOUNT: [f64; 2] = [0.005, 0.05];
const CAMERA: [f64; 2] = [0.2, 0.5];
/// A dot is found to within a fraction of a pixel, but it hangs on joints that are each about this
/// many radians from where the model has them. Errors that this can explain count that much less.
const WOBBLE: f64 = 0.004;
/// An arm that turns out to wobble less than this is fitted again, with the wobble that it has.
const RIGID: f64 = 0.0007;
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

impl Posture {
    /// For each joint, the end of its play at which its link is, from -1 to 1.
    fn sides(&self, arm: &Arm) -> Vec<f64> {
        // Without a load, a link trails its motor.
        let side = |(by_weight, way): (f64, &f64)| by_weight - way * (1.0 - by_weight.abs());
        arm.loaded_sides(&self.state).into_iter().zip(&self.ways).map(side).collect()
    }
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
        let sides =
            Vec::from_iter(self.observations.iter().map(|seen| seen.posture.sides(self.arm)));
        let (rough, seen) = (model(&vec![0.0; count]), self.observations.iter().zip(&sides));
        let fit = |wobble: f64| {
            let whiteners = Vec::from_iter(
                seen.clone().map(|(seen, sides)| rough.whitener(seen, sides, wobble)),
            );
            let residuals = |unknowns: &[f64]| {
                let (model, mut residuals) = (model(unknowns), unknowns.to_vec());
                for ((seen, sides), whitener) in seen.clone().zip(&whiteners) {
                    let errors = whitener * model.errors(seen, &model.links(seen, sides));
                    let tamed = |error: &f64| error / (1.0 + (error / OUTLIER).powi(2)).powf(0.25);
                    residuals.extend(errors.iter().map(|error| tamed(error) / PRECISION));
                }
                residuals
            };
            model(&minimise(count, residuals))
        };
        let mut model = fit(WOBBLE);
        // An industrial arm hardly wobbles, and so has more to tell.
        let mut wobbles =
            Vec::from_iter(seen.clone().filter_map(|(seen, sides)| model.wobble(seen, sides)));
        wobbles.sort_by(f64::total_cmp);
        if let Some(&usual) = wobbles.get(wobbles.len() / 2).filter(|&&usual| usual < RIGID) {
            model = fit(usual);
        }
        for eye in self.table.eyes() {
            let own = seen.clone().filter(|(seen, _)| seen.eye == eye);
            let errors = own.map(|(seen, sides)| model.errors(seen, &model.links(seen, sides)));
            let (squares, dots) = errors.fold((0.0, 0), |(sum, n), errors| {
                (sum + errors.norm_squared(), n + errors.len() / 2)
            });
            model
                .calibration
                .residuals
                .insert(eye.name().to_owned(), (squares / dots as f64).sqrt());
        }
        self.settle_play(&mut model);
        model
    }

    /// Over the board, the arm's weight keeps some joints at one end of their play. That goes into
    /// their offsets, so that motions make up for it.
    fn settle_play(&self, model: &mut Model) {
        let sides = self.arm.loaded_sides_at_work(self.table);
        for ((joint, side), play) in self.arm.joints().iter().zip(sides).zip(&model.backlash) {
            model
                .calibration
                .offsets
                .entry(joint.name.clone())
                .and_modify(|at| *at += side * play / 2.0);
        }
    }

    /// The model in which `next` gives each unknown's way from the config, told its likely size.
    fn model(&self, next: &mut dyn FnMut(f64) -> f64) -> Model {
        let joints = &self.arm.joints()[..self.arm.gripper()];
        let named = |values: &[f64]| {
            BTreeMap::from_iter(joints.iter().map(|j| j.name.clone()).zip(values.iter().copied()))
        };
        let [offsets, backlash] =
            [OFFSET, BACKLASH].map(|size| Vec::from_iter(joints.iter().map(|_| next(size))));
        let base =
            Isometry3::new(Vector3::from_fn(|_, _| next(BASE[0])), Vector3::z() * next(BASE[1]));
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
            card: near(self.arm.card_in_tool(), CARD),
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

    /// How one picture's errors change with each joint, for each radian.
    fn jacobian(&self, seen: &Observation, sides: &[f64]) -> DMatrix<f64> {
        let state = self.links(seen, sides);
        let errors = self.errors(seen, &state);
        let column = |joint: usize| {
            let mut wobbled = state.clone();
            wobbled[joint] += WOBBLE;
            (self.errors(seen, &wobbled) - &errors) / WOBBLE
        };
        DMatrix::from_columns(&Vec::from_iter((0..sides.len()).map(column)))
    }

    /// The wobble that would give errors as large as this picture's, if the arm has placed any dot in it.
    fn wobble(&self, seen: &Observation, sides: &[f64]) -> Option<f64> {
        let errors = self.errors(seen, &self.links(seen, sides));
        Some(errors.norm() / self.jacobian(seen, sides).norm()).filter(|wobble| wobble.is_finite())
    }

    /// The matrix that makes one picture's errors independent, with a dot's own error as their unit.
    fn whitener(&self, seen: &Observation, sides: &[f64], wobble: f64) -> DMatrix<f64> {
        let changes = self.jacobian(seen, sides) * (wobble / PRECISION);
        let identity = DMatrix::identity(changes.nrows(), changes.nrows());
        let covariance = &identity + &changes * changes.transpose();
        let root = covariance.cholesky();
        root.and_then(|root| root.l().solve_lower_triangular(&identity)).unwrap_or(identity)
    }

    /// The joints' readings, with each link at its side of the play.
    fn links(&self, seen: &Observation, sides: &[f64]) -> Vec<f64> {
        let leads = sides.iter().zip(&self.backlash).map(|(side, play)| side * play / 2.0);
        seen.posture
            .state
            .iter()
            .zip(leads.chain([0.0]))
            .map(|(motor, lead)| motor + lead)
            .collect()
    }

    /// For each dot, the pixels across and down from where it was seen to where it should be.
    fn errors(&self, seen: &Observation, state: &[f64]) -> DVector<f64> {
        let camera = match seen.station {
            Some(station) => self.stations[station],
            None => self.arm.sensor_pose(Sensor::PalmCamera, state).unwrap_or_default(),
        };
        let (lens, card) =
            (&self.calibration.lenses[&seen.eye], self.arm.tool_pose(state) * self.card);
        let dots = seen
            .marks
            .iter()
            .copied()
            .chain(seen.card.iter().map(|(point, pixel)| (card * point, *pixel)));
        let errors = dots
            .map(|(point, pixel)| lens.project(&camera.inverse_transform_point(&point)) - pixel);
        Vec::from_iter(errors.flat_map(<[f64; 2]>::from)).into()
    }
}
