//! A robot's file. Those in `config/robots` explain each setting.
#![expect(missing_docs, reason = "the settings are explained in the files that users copy")]

use std::collections::BTreeMap;
use std::io;
use std::ops::RangeInclusive;
use std::path::{self, Path, PathBuf};

use kibitz_files::{MAX_TEXT_MIB, Version, read_text};
use kibitz_footage::webcam::Camera;
use kibitz_table::{Eye, Hand, Table, from_toml};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::Fault;

/// Why a robot's file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{0}: {1}")]
    Unreadable(PathBuf, io::Error),
    #[error("{0}: {1}")]
    Content(PathBuf, kibitz_table::Error),
    #[error("{0}: it must have either [feetech] or [ros2_control]")]
    NotOneArm(PathBuf),
    #[error(
        "{0}: [ros2_control] must have either `action` or `trajectory`, and at most one of `gripper_action` and `gripper_trajectory`"
    )]
    NotOneController(PathBuf),
}

/// The hardware that takes the simulator's place.
#[derive(Debug, Clone)]
pub struct Robot {
    pub drive: Drive,
    pub first_moves: FirstMoves,
    pub camera: Camera,
    pub palm_camera: Option<Camera>,
    pub guard_camera: Option<Camera>,
    pub firmata: Option<Firmata>,
    /// By the URDF's names.
    pub(crate) joints: BTreeMap<String, Trim>,
}

/// What moves the arm.
#[derive(Debug, Clone)]
pub enum Drive {
    Feetech(Feetech),
    Ros2Control(Ros2Control),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(default)]
    version: Version,
    feetech: Option<Feetech>,
    ros2_control: Option<Ros2Control>,
    #[serde(default)]
    joints: BTreeMap<String, Trim>,
    #[serde(default)]
    first_moves: FirstMoves,
    camera: Camera,
    palm_camera: Option<Camera>,
    guard_camera: Option<Camera>,
    firmata: Option<Firmata>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Firmata {
    pub port: PathBuf,
    #[serde(deserialize_with = "pin")]
    pub pump: u8,
    #[serde(deserialize_with = "pin")]
    pub valve: u8,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feetech {
    pub port: PathBuf,
    pub calibration: PathBuf,
    #[serde(default = "factory_baud", deserialize_with = "baud")]
    pub baud: u32,
    #[serde(default = "light_grip", deserialize_with = "gripper_torque")]
    pub gripper_torque: f64,
    pub rest: Option<Vec<f64>>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ros2Control {
    #[serde(default, deserialize_with = "action")]
    pub action: Option<String>,
    #[serde(default, deserialize_with = "some_topic")]
    pub trajectory: Option<String>,
    #[serde(default, deserialize_with = "action")]
    pub gripper_action: Option<String>,
    #[serde(default, deserialize_with = "some_topic")]
    pub gripper_trajectory: Option<String>,
    #[serde(default = "light_effort", deserialize_with = "gripper_effort")]
    pub gripper_effort: f64,
    #[serde(deserialize_with = "topic")]
    pub joint_states: String,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Trim {
    pub name: Option<String>,
    #[serde(deserialize_with = "offset")]
    pub offset: f64,
    pub reversed: bool,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FirstMoves {
    pub count: u32,
    #[serde(deserialize_with = "speed")]
    pub speed: f64,
}

impl Robot {
    /// Reads a robot's file. The paths in it start from its folder.
    pub fn read(file: &Path) -> Result<Self, FileError> {
        let unreadable = |error| FileError::Unreadable(file.into(), error);
        let text = read_text(file, MAX_TEXT_MIB).map_err(unreadable)?;
        let mut written: Written =
            from_toml(&text).map_err(|error| FileError::Content(file.into(), error))?;

        // An absolute path cannot be taken for an option or a URL by ffmpeg.
        let whole = path::absolute(file).map_err(unreadable)?;
        let resolve = |path: &mut PathBuf| {
            *path = whole.with_file_name("").join(&*shellexpand::tilde(&path.to_string_lossy()));
        };
        written.firmata.iter_mut().for_each(|firmata| resolve(&mut firmata.port));
        let others = written.palm_camera.iter_mut().chain(&mut written.guard_camera);
        for camera in others.chain([&mut written.camera]) {
            resolve(&mut camera.device);
            // A bare name is looked for on PATH.
            if camera.ffmpeg.components().count() > 1 {
                resolve(&mut camera.ffmpeg);
            }
        }
        let Written {
            version: Version,
            feetech,
            ros2_control,
            joints,
            first_moves,
            camera,
            palm_camera,
            guard_camera,
            firmata,
        } = written;
        let drive = match (feetech, ros2_control) {
            (Some(mut feetech), None) => {
                resolve(&mut feetech.port);
                resolve(&mut feetech.calibration);
                Drive::Feetech(feetech)
            }
            (None, Some(names)) => {
                if names.action.is_some() == names.trajectory.is_some()
                    || names.gripper_action.is_some() && names.gripper_trajectory.is_some()
                {
                    return Err(FileError::NotOneController(file.into()));
                }
                Drive::Ros2Control(names)
            }
            _ => return Err(FileError::NotOneArm(file.into())),
        };
        Ok(Self { drive, first_moves, camera, palm_camera, guard_camera, firmata, joints })
    }

    /// The pump, if `table` has a suction cup.
    pub fn pump(&self, table: &Table) -> Result<Option<&Firmata>, Fault> {
        let fault = |mend| Err(Fault::new("the table", "it has a suction cup", mend));
        match (&table.arm.fingertips, &self.firmata, &self.drive) {
            (Some(_), ..) => Ok(None),
            (_, None, _) => fault("give the robot's file a [firmata]"),
            (_, _, Drive::Feetech(_)) => fault("drive its arm through [ros2_control]"),
            (_, Some(pins), _) if pins.pump == pins.valve => {
                fault("give pump and valve a pin each")
            }
            (_, firmata, _) => Ok(firmata.as_ref()),
        }
    }

    /// The guard's camera, if a person is at `table`. Fails if it is too slow.
    pub fn guard_camera(&self, table: &Table) -> Result<Option<&Camera>, Fault> {
        let Some(guard) = table.guard() else { return Ok(None) };
        let mend = "give the robot's file a [guard_camera]";
        let camera = self.guard_camera.as_ref();
        let camera = camera.ok_or_else(|| Fault::new("the table", "a person is at it", mend))?;
        /// In MuJoCo, with the makers' softer gain, an SO-101 swings on for nearly this many seconds.
        const HOBBY_BRAKING: f64 = 0.5;
        let is_hobby_arm =
            matches!(self.drive, Drive::Feetech(_)) || table.arm.urdf == "so101.urdf";
        if is_hobby_arm && guard.braking < HOBBY_BRAKING {
            let problem = format!("this arm takes up to {HOBBY_BRAKING} s to stand still");
            let mend = format!(
                "set guard.braking to {HOBBY_BRAKING} or more, and widen the guard's view to match"
            );
            return Err(Fault::new("the guard", problem, mend));
        }
        const USUAL_RATE: f64 = 30.0;
        // A picture must serve until the next but one, so that a lost frame is no stop.
        const FRAMES_OF_AGE: f64 = 2.0;
        let rate = camera.frame_rate.map_or(USUAL_RATE, |rate| rate.get().into());
        let oldest = camera.latency + FRAMES_OF_AGE / rate;
        if oldest > guard.latency {
            let problem = format!("its pictures can be {oldest:.3} s old");
            let mend = "use a faster camera, or raise guard.latency and widen the camera's view";
            return Err(Fault::new(camera.subject(), problem, mend));
        }
        Ok(Some(camera))
    }

    /// The camera for each that `table` has. Fails if the table has hardware that no driver serves.
    pub fn cameras(&self, table: &Table) -> Result<Vec<(Eye, &Camera)>, Fault> {
        let Hand { range_sensor, laser, touch, palm_camera } = &table.hand;
        if table.pendulum.is_some() || range_sensor.is_some() || laser.is_some() || *touch {
            let problem = "it has a pendulum, a range sensor, a laser or touch, and kibitz has no driver for those";
            return Err(Fault::new(
                "the table",
                problem,
                "use the table so101-webcam, or one based on it",
            ));
        }
        let no_device = || {
            Fault::new("the table", "it has a palm camera", "give the robot's file a [palm_camera]")
        };
        let palm = palm_camera
            .as_ref()
            .map(|_| self.palm_camera.as_ref().ok_or_else(no_device))
            .transpose()?;
        Ok([(Eye::Main, &self.camera)]
            .into_iter()
            .chain(palm.map(|camera| (Eye::Palm, camera)))
            .collect())
    }
}

impl Default for FirstMoves {
    /// A piece takes six moves to pick up and put down, so this is two pieces.
    fn default() -> Self {
        Self { count: 12, speed: 0.25 }
    }
}

fn factory_baud() -> u32 {
    1_000_000
}

/// LeRobot sets a gripper's overload protection to trip above a quarter of its torque.
fn light_grip() -> f64 {
    0.2
}

/// Newtons: enough for a piece, and harmless to a finger.
fn light_effort() -> f64 {
    10.0
}

/// Refusing a value while it is read gives the error its line.
macro_rules! bounded {
    ($($name:ident: $type:ty = $range:expr, $unit:literal;)*) => {$(
        fn $name<'de, D: Deserializer<'de>>(from: D) -> Result<$type, D::Error> {
            let (value, range): ($type, RangeInclusive<$type>) = (<$type>::deserialize(from)?, $range);
            if range.contains(&value) {
                return Ok(value);
            }
            let (name, (low, high)) = (stringify!($name), range.into_inner());
            Err(D::Error::custom(format!("{name} must be {}, from {low} to {high}", $unit)))
        }
    )*};
}

bounded! {
    baud: u32 = 38_400..=1_000_000, "in bits a second";
    gripper_torque: f64 = 0.05..=0.5, "a share of the servo's torque";
    gripper_effort: f64 = 0.0..=100.0, "in the gripper's own units";
    pin: u8 = 2..=127, "a digital pin's number";
    offset: f64 = -3.2..=3.2, "in radians";
    speed: f64 = 0.1..=1.0, "a share of the usual speed";
}

/// A name that ROS accepts, as it is written.
fn ros_name<'de, D: Deserializer<'de>>(from: D, what: &str) -> Result<String, D::Error> {
    let written = String::deserialize(from)?;
    let is_word = |part: &str| {
        part.starts_with(|first: char| !first.is_ascii_digit())
            && part.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
    };
    if written.strip_prefix('/').unwrap_or(&written).split('/').all(is_word) {
        Ok(written)
    } else {
        Err(D::Error::custom(format!("{written:?} is not the name of a ROS {what}")))
    }
}

/// With a slash before it, as the bus has them.
fn topic<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Ok(format!("/{}", ros_name(from, "topic")?.trim_start_matches('/')))
}

fn some_topic<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    topic(from).map(Some)
}

fn action<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    ros_name(from, "action").map(Some)
}
