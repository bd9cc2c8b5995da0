//! The cameras, and where those above the table are.

use std::fmt;

use nalgebra::{Isometry3, Point3, Translation3, UnitQuaternion, Vector3};

use crate::{Lens, Pendulum, Table, Viewer};

/// Radians between the angles from which one viewer looks: enough to move the lamp's reflection
/// off a square.
const SIDESTEP: f64 = 0.35;

/// A camera.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Eye {
    /// The one above the table; of two, the left one.
    Main,
    /// The right one of two.
    Second,
    /// The one in the hand.
    Palm,
}

impl Eye {
    /// Every camera that a table may have.
    pub const ALL: [Self; 3] = [Self::Main, Self::Second, Self::Palm];

    /// Its name in topics, files and frames.
    pub fn name(self) -> &'static str {
        ["camera", "second_camera", "palm_camera"][self as usize]
    }
}

impl fmt::Display for Eye {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Where the head's joints are. Those that a table lacks are 0.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Stance {
    /// The pendulum's angle.
    pub angle: f64,
    /// The pan and the tilt of [`Eye::Main`], and those of [`Eye::Second`].
    pub aims: [[f64; 2]; 2],
}

impl Stance {
    /// The names of the joints, of which a table has the first [`Table::head_joints`].
    pub const JOINTS: [&str; 5] =
        ["pendulum", "camera_pan", "camera_tilt", "second_camera_pan", "second_camera_tilt"];
    /// How far a camera can pan or tilt.
    pub const AIM_LIMIT: f64 = 0.6;

    /// A position for each of [`Stance::JOINTS`].
    pub fn positions(&self) -> [f64; 5] {
        let [[a, b], [c, d]] = self.aims;
        [self.angle, a, b, c, d]
    }

    /// The stance with these positions.
    pub fn from_positions([angle, a, b, c, d]: [f64; 5]) -> Self {
        Self { angle, aims: [[a, b], [c, d]] }
    }
}

impl Pendulum {
    /// The angle from which `viewer` looks first.
    pub fn viewpoint(&self, viewer: Viewer) -> f64 {
        match viewer {
            Viewer::Protagonist => self.viewpoints.protagonist,
            Viewer::Antagonist => self.viewpoints.antagonist,
            Viewer::Wannabe => self.viewpoints.wannabe,
            Viewer::Arm => self.viewpoints.arm,
        }
    }

    /// The optical frame of `eye` when it neither pans nor tilts, with the pendulum at `angle`.
    pub fn mount(&self, eye: Eye, angle: f64) -> Isometry3<f64> {
        let pivot = Point3::new(self.pivot[0], self.pivot[1], 0.0);
        let offset =
            Vector3::new(self.radius * angle.cos(), self.radius * angle.sin(), self.height);
        let aside = self.baseline.unwrap_or(0.0) * if eye == Eye::Main { -0.5 } else { 0.5 };
        facing(pivot + offset, pivot) * Translation3::new(aside, 0.0, 0.0)
    }
}

/// An upright camera. One that looks straight down has the arm at the top of its picture.
pub(crate) fn facing(eye: Point3<f64>, target: Point3<f64>) -> Isometry3<f64> {
    let is_plumb = (eye - target).xy().norm() < 1e-6;
    Isometry3::face_towards(&eye, &target, &if is_plumb { Vector3::x() } else { -Vector3::z() })
}

impl Table {
    /// How many ways there are for one viewer to look.
    pub const ANGLES: u8 = 6;

    /// The cameras that it has.
    pub fn eyes(&self) -> impl Iterator<Item = Eye> {
        Eye::ALL.into_iter().filter(|&eye| self.nominal_lens(eye).is_some())
    }

    /// The names of the head's joints.
    pub fn head_joints(&self) -> &'static [&'static str] {
        let count = self.pendulum.as_ref().map_or(0, |p| if p.baseline.is_some() { 5 } else { 1 });
        &Stance::JOINTS[..count]
    }

    /// The lens of `eye` as the config has it, if there is such a camera.
    pub fn nominal_lens(&self, eye: Eye) -> Option<Lens> {
        let head = Lens::ideal([self.camera.width, self.camera.height], self.camera.focal_length);
        match eye {
            Eye::Main => Some(head),
            Eye::Second => self.pendulum.as_ref()?.baseline.map(|_| head),
            Eye::Palm => (self.hand.palm_camera.as_ref())
                .map(|palm| Lens::ideal([palm.width, palm.height], palm.focal_length)),
        }
    }

    /// That lens as calibrated, or else as the config has it.
    pub fn lens(&self, eye: Eye) -> Option<Lens> {
        let measured = self.calibration.as_ref().and_then(|known| known.lenses.get(&eye));
        self.nominal_lens(eye).map(|nominal| measured.copied().unwrap_or(nominal))
    }

    /// The camera that `viewer` uses for the look with this number, and the head's stance. Look 0
    /// is from its own viewpoint. Later ones step to either side, and use each camera in turn.
    pub fn stance(&self, viewer: Viewer, look: u8) -> (Eye, Stance) {
        let Some(pendulum) = &self.pendulum else { return (Eye::Main, Stance::default()) };
        let (own, look) = (pendulum.viewpoint(viewer), look % Self::ANGLES);
        let sidesteps = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5].map(|n| f64::from(n) * SIDESTEP);
        let mut angles = sidesteps.into_iter().filter(|step| (own + step).abs() <= pendulum.swing);
        let angle = own + angles.nth(look.into()).unwrap_or(0.0);
        if pendulum.baseline.is_none() {
            return (Eye::Main, Stance { angle, ..Stance::default() });
        }
        // Each camera centres on the places and the marks, so that it has most room around them.
        let aims = [Eye::Main, Eye::Second].map(|eye| {
            let to = pendulum.mount(eye, angle).inverse_transform_point(&self.middle());
            [to.x.atan2(to.z), -to.y.atan2(to.x.hypot(to.z))]
        });
        (if look % 2 == 0 { Eye::Main } else { Eye::Second }, Stance { angle, aims })
    }

    /// From the optical frame of a camera of the head to the table's, as far as is known.
    pub fn camera_pose(&self, eye: Eye, stance: &Stance) -> Isometry3<f64> {
        let Some(pendulum) = &self.pendulum else {
            let rough =
                facing(self.camera.position.unwrap_or([0.0, 0.0, 1.0]).into(), self.middle());
            return self.calibration.as_ref().map_or(rough, |known| known.camera.into());
        };
        let [pan, tilt] = stance.aims[usize::from(eye == Eye::Second)];
        let turn = |axis: Vector3<f64>| UnitQuaternion::from_scaled_axis(axis);
        pendulum.mount(eye, stance.angle) * turn(Vector3::y() * pan) * turn(Vector3::x() * tilt)
    }

    fn middle(&self) -> Point3<f64> {
        let [low, high] = self.extent();
        nalgebra::center(&low, &high).coords.push(0.0).into()
    }
}
