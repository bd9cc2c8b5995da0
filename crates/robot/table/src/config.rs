//! A table's settings. `config/tables/so101.toml` explains each setting.
#![expect(missing_docs, reason = "the settings are explained in the file that users copy")]

use kibitz_board::Board;
use kibitz_files::Version;
use serde::{Deserialize, Deserializer, de};

use crate::Calibration;
use crate::kinds::Kinds;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    #[serde(default)]
    pub version: Version,
    pub board: BoardSpec,
    pub squares: Squares,
    pub pieces: Pieces,
    pub caches: Caches,
    pub marks: Marks,
    pub arm: Arm,
    #[serde(default)]
    pub hand: Hand,
    #[serde(default)]
    pub vision: Vision,
    pub camera: Camera,
    pub pendulum: Option<Pendulum>,
    #[serde(default)]
    pub person: bool,
    pub guard: Option<Guard>,
    #[serde(default)]
    pub simulation: Simulation,
    pub faults: Option<Faults>,
    /// What `kibitz calibrate` has measured, which takes the place of the rough settings.
    #[serde(skip)]
    pub calibration: Option<Calibration>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoardSpec {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub pitch: f64,
    pub centre: [f64; 2],
    /// The empty board, if it has holes.
    pub(crate) cells: Option<Board>,
}

/// The places of a cache, in rows and columns.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Grid {
    rows: usize,
    cols: usize,
    pitch: f64,
    centre: [f64; 2],
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squares {
    pub radius: f64,
    pub depth: f64,
    pub floor: f64,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pieces {
    pub width: f64,
    pub height: f64,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caches {
    #[serde(deserialize_with = "places")]
    pub x: Vec<[f64; 2]>,
    #[serde(deserialize_with = "places")]
    pub o: Vec<[f64; 2]>,
    pub(crate) floor: Option<f64>,
    pub(crate) kinds: Option<Kinds>,
}

/// A list of places, or a grid of them that is given as a board is.
fn places<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<[f64; 2]>, D::Error> {
    const LONGEST_SIDE: usize = 20;
    let written = toml::Value::deserialize(from)?;
    let fault = |error: toml::de::Error| de::Error::custom(error.message());
    if !written.is_table() {
        return written.try_into().map_err(fault);
    }
    let Grid { rows, cols, pitch, centre } = written.try_into().map_err(fault)?;
    if rows.max(cols) > LONGEST_SIDE {
        return Err(de::Error::custom(format!("a cache has at most {LONGEST_SIDE} rows and cols")));
    }
    let along = |i: usize, n: usize| (i as f64 - (n as f64 - 1.0) / 2.0) * pitch;
    let place = |i| [centre[0] + along(i / cols, rows), centre[1] + along(i % cols, cols)];
    Ok((0..rows * cols).map(place).collect())
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marks {
    pub dot_radius: f64,
    pub disc_radius: f64,
    pub places: Vec<[f64; 2]>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arm {
    pub urdf: String,
    /// The text of the URDF.
    #[serde(skip)]
    pub description: String,
    pub tool: String,
    pub gripper: String,
    pub fingertips: Option<[String; 2]>,
    pub park: Vec<f64>,
    pub lift: f64,
    pub speed: Option<f64>,
    #[serde(default)]
    pub method: Handling,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Handling {
    DeadReckoning,
    #[default]
    Servoing,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hand {
    pub palm_camera: Option<PalmCamera>,
    pub range_sensor: Option<String>,
    pub laser: Option<String>,
    pub touch: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PalmCamera {
    pub link: String,
    pub width: u32,
    pub height: u32,
    pub focal_length: f64,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Vision {
    pub method: Recognition,
    /// The file in which `kibitz setup` has put what the board and the pieces look like.
    pub taught: Option<String>,
    /// The text of that file.
    #[serde(skip)]
    pub appearance: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recognition {
    Ellipses,
    #[default]
    Templates,
    Stones,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    pub width: u32,
    pub height: u32,
    pub focal_length: f64,
    pub position: Option<[f64; 3]>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guard {
    pub camera: Camera,
    pub hand_speed: f64,
    pub latency: f64,
    pub braking: f64,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pendulum {
    pub pivot: [f64; 2],
    pub radius: f64,
    pub height: f64,
    pub swing: f64,
    pub speed: f64,
    pub baseline: Option<f64>,
    pub viewpoints: Viewpoints,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Viewpoints {
    pub protagonist: f64,
    pub antagonist: f64,
    pub wannabe: f64,
    pub arm: f64,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Simulation {
    pub board_shift: f64,
    pub board_turn: f64,
    pub pendulum_error: f64,
    pub pixel_noise: f64,
    pub design: Option<Design>,
}

/// A flat board with discs for pieces, as shops sell them. Colours are red, green and blue, 0 to 1.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    pub pattern: Pattern,
    /// The ground, and the lines or the other squares.
    pub board: [[f32; 3]; 2],
    pub pieces: [[f32; 3]; 2],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    Lines,
    Checks,
    /// Lines through the squares' middles, and Go stones.
    Goban,
}

/// The default is no fault at all.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Faults {
    pub backlash: f64,
    pub flex: f64,
    pub sag: f64,
    pub dead_band: f64,
    pub zero_offset: f64,
    pub mount_shift: f64,
    pub mount_turn: f64,
    pub distortion: f64,
    pub centre_error: f64,
    pub focal_error: f64,
    pub nudge_rate: f64,
    pub nudge_shift: f64,
    pub nudge_turn: f64,
    pub nudge_range: f64,
    pub light_period: f64,
    pub dimming: f64,
    pub tint: f64,
    pub glare: f64,
    pub blur: f64,
    pub shake: f64,
    pub shake_rate: f64,
    pub late_rate: f64,
    pub loss_rate: f64,
    pub off_centre: f64,
    pub miss_rate: f64,
    pub drop_rate: f64,
    pub bounce: f64,
    pub range_error: f64,
}
