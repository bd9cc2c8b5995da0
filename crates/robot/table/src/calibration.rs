//! What `kibitz calibrate` measures, and the files that keep it.

use std::collections::BTreeMap;
use std::io;

use kibitz_files::{Version, without_bom};
use nalgebra::{Isometry3, UnitQuaternion};
use serde::{Deserialize, Serialize};

use crate::settings::{from_toml, typed};
use crate::{Error, Eye, Lens, Table};

/// A pose as a URDF gives it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pose {
    /// Its position.
    pub xyz: [f64; 3],
    /// Its roll, pitch and yaw.
    pub rpy: [f64; 3],
}

impl From<Isometry3<f64>> for Pose {
    fn from(pose: Isometry3<f64>) -> Self {
        Self { xyz: pose.translation.vector.into(), rpy: pose.rotation.euler_angles().into() }
    }
}

impl From<Pose> for Isometry3<f64> {
    fn from(Pose { xyz, rpy: [roll, pitch, yaw] }: Pose) -> Self {
        Self::from_parts(xyz.into(), UnitQuaternion::from_euler_angles(roll, pitch, yaw))
    }
}

/// What a calibration was measured on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// A real arm and real cameras.
    Robot,
    /// Simulated ones.
    Simulator,
}

/// How one robot differs from its table's config.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calibration {
    /// What it is of, if its file says.
    pub of: Option<Subject>,
    /// The arm's base in the frame of the marks.
    pub base: Pose,
    /// The main camera in that frame, when the arm looks.
    pub camera: Pose,
    /// The palm camera in the tool's frame.
    pub palm_camera: Option<Pose>,
    /// The board in the frame of the marks, when it was calibrated, if vision knew it.
    pub board: Option<Pose>,
    /// For each joint, what to add to its reading.
    pub offsets: BTreeMap<String, f64>,
    /// For each joint, its play.
    pub backlash: BTreeMap<String, f64>,
    /// For each camera, the root mean square of the fit's errors, in pixels.
    pub residuals: BTreeMap<String, f64>,
    /// Each camera's intrinsics, which are kept in files of their own.
    #[serde(skip)]
    pub lenses: BTreeMap<Eye, Lens>,
}

impl Calibration {
    /// The file that holds all but the lenses.
    pub const FILE: &str = "calibration.toml";

    /// The names and the texts of its files.
    pub fn files(&self) -> Vec<(String, String)> {
        let body = toml::to_string(self).expect("it has only numbers and tables of them");
        let lens = |(eye, lens): (&Eye, &Lens)| (format!("{eye}.yaml"), lens.to_yaml(eye.name()));
        let own = (Self::FILE.to_owned(), format!("version = {}\n\n{body}", u32::from(Version)));
        self.lenses.iter().map(lens).chain([own]).collect()
    }

    /// The calibration of `table` in the files that `read` gives.
    pub fn read(table: &Table, read: impl Fn(&str) -> io::Result<String>) -> Result<Self, Error> {
        let text = |name: &str| read(name).map_err(|error| Error::File(name.to_owned(), error));
        let fault = |name: &str, cause: String| Error::Content(format!("{name}: {cause}"));
        let mut calibration =
            Self::parse(&text(Self::FILE)?).map_err(|cause| fault(Self::FILE, cause))?;
        for (eye, nominal) in Eye::ALL.map(|eye| (eye, table.nominal_lens(eye))) {
            let (Some(nominal), name) = (nominal, format!("{eye}.yaml")) else { continue };
            let lens = Lens::from_yaml(&text(&name)?).map_err(|cause| fault(&name, cause))?;
            if lens.size != nominal.size {
                let ([w, h], [width, height]) = (lens.size, nominal.size);
                let cause = format!("it is for {w}×{h} pixels, and the table has {width}×{height}");
                return Err(fault(&name, cause));
            }
            calibration.lenses.insert(eye, lens);
        }
        Ok(calibration)
    }

    /// What the text of a [`Calibration::FILE`] says that it is of.
    pub fn subject_in(text: &str) -> Option<Subject> {
        Self::parse(text).ok()?.of
    }

    /// The text of a [`Calibration::FILE`] that did not say what it is of, with a line that does.
    pub fn marked(text: &str, of: Subject) -> String {
        let line = toml::to_string(&BTreeMap::from([("of", of)])).expect("it is one word");
        line + without_bom(text)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut settings: toml::Table = from_toml(text).map_err(|error| error.to_string())?;
        settings.remove("version");
        let calibration: Self = typed(settings, text).map_err(|error| error.to_string())?;
        let poses =
            [calibration.base, calibration.camera].into_iter().chain(calibration.palm_camera);
        // More than a whole turn, or than any table is long.
        const LARGEST: f64 = 7.0;
        let numbers = poses.flat_map(|pose| [pose.xyz, pose.rpy].concat());
        match numbers.chain(calibration.offsets.values().copied()).all(|n| n.abs() < LARGEST) {
            true => Ok(calibration),
            false => Err("its numbers must be in metres and radians".to_owned()),
        }
    }
}
