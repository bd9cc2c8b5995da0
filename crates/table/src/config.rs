//! A table's file. `config/tables/so101.toml` explains each setting.
#![expect(missing_docs, reason = "the settings are explained in the file that users copy")]

use std::io;

use kibitz_rules::{Size, without_bom};
use serde::Deserialize;

use crate::Viewer;

const TABLES: &[(&str, &str)] = &[("so101", include_str!("../../../config/tables/so101.toml"))];
const URDFS: &[(&str, &str)] = &[("so101.urdf", include_str!("../../../urdf/so101.urdf"))];

/// The longest side of a picture, in pixels.
const MAX_PICTURE_SIDE: u32 = 4096;
/// The longest length, in metres. A longer one was surely typed in millimetres.
const MAX_LENGTH: f64 = 3.0;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("line {line}: {message}")]
    Syntax { line: usize, message: String },
    #[error("arm.urdf: {0}: {1}")]
    Urdf(String, io::Error),
    #[error("{0} must be {1}")]
    Setting(&'static str, &'static str),
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub board: BoardSpec,
    pub squares: Squares,
    pub pieces: Pieces,
    pub caches: Caches,
    pub marks: Marks,
    pub arm: Arm,
    pub camera: Camera,
    pub pendulum: Pendulum,
    #[serde(default)]
    pub simulation: Simulation,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoardSpec {
    rows: usize,
    cols: usize,
    pub pitch: f64,
    pub centre: [f64; 2],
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
    pub x: Vec<[f64; 2]>,
    pub o: Vec<[f64; 2]>,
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
    urdf: String,
    /// The text of the URDF.
    #[serde(skip)]
    pub description: String,
    pub tool: String,
    pub gripper: String,
    pub fingertips: [String; 2],
    pub park: Vec<f64>,
    pub lift: f64,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    pub width: u32,
    pub height: u32,
    pub focal_length: f64,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pendulum {
    pub pivot: [f64; 2],
    pub radius: f64,
    pub height: f64,
    pub swing: f64,
    pub speed: f64,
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
#[serde(deny_unknown_fields)]
pub struct Simulation {
    pub board_shift: f64,
    pub board_turn: f64,
    pub pendulum_error: f64,
    pub pixel_noise: f64,
}

impl Table {
    /// The names of the built-in tables.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        TABLES.iter().map(|&(name, _)| name)
    }

    /// The built-in table called `name`.
    pub fn built_in(name: &str) -> Option<Self> {
        let (_, text) = TABLES.iter().find(|(known, _)| *known == name)?;
        let no_files = |_: &str| Err(io::ErrorKind::NotFound.into());
        Some(Self::parse(text, no_files).expect("the tests read every built-in table"))
    }

    /// Reads a table's file. Its URDF comes from `read_urdf`, or, if there is no such file, from
    /// the built-in URDF of that name.
    pub fn parse(
        text: &str,
        read_urdf: impl Fn(&str) -> io::Result<String>,
    ) -> Result<Self, Error> {
        let text = without_bom(text);
        let mut table: Self = toml::from_str(text).map_err(|error| Error::Syntax {
            line: 1 + text[..error.span().map_or(0, |span| span.start)].matches('\n').count(),
            message: error.message().to_owned(),
        })?;
        table.check()?;
        let name = &table.arm.urdf;
        table.arm.description = match (read_urdf(name), URDFS.iter().find(|u| u.0 == name)) {
            (Ok(text), _) => without_bom(&text).to_owned(),
            (Err(error), Some(&(_, text))) if error.kind() == io::ErrorKind::NotFound => {
                text.into()
            }
            (Err(error), _) => return Err(Error::Urdf(name.clone(), error)),
        };
        Ok(table)
    }

    /// The board's numbers of rows and columns.
    pub fn size(&self) -> Size {
        Size::new(self.board.rows, self.board.cols).expect("checked when the table was read")
    }

    fn check(&self) -> Result<(), Error> {
        let Self { board, squares, pieces, caches, marks, arm, camera, pendulum, simulation } =
            self;
        let lengths = [
            ("board.pitch", board.pitch),
            ("squares.radius", squares.radius),
            ("squares.depth", squares.depth),
            ("squares.floor", squares.floor),
            ("pieces.width", pieces.width),
            ("pieces.height", pieces.height),
            ("marks.dot_radius", marks.dot_radius),
            ("marks.disc_radius", marks.disc_radius),
            ("arm.lift", arm.lift),
            ("pendulum.radius", pendulum.radius),
            ("pendulum.height", pendulum.height),
        ];
        let is_length = |(name, value): (_, f64)| {
            (name, value > 0.0 && value <= MAX_LENGTH, "a length in metres, above 0 and at most 3")
        };
        let near =
            |points: &[[f64; 2]]| points.as_flattened().iter().all(|v| v.abs() <= MAX_LENGTH);
        let sides = 2..=usize::from(Size::MAX_SIDE);
        let pixels = 32..=MAX_PICTURE_SIDE;
        let faults = [simulation.board_shift, simulation.board_turn, simulation.pendulum_error];
        let in_swing = Viewer::ALL.iter().all(|&v| pendulum.viewpoint(v).abs() <= pendulum.swing);
        let rules = [
            ("board.rows", sides.contains(&board.rows), "from 2 to 20"),
            ("board.cols", sides.contains(&board.cols), "from 2 to 20"),
            ("board.centre", near(&[board.centre]), "within 3 metres"),
            ("squares.radius", 2.0 * squares.radius < board.pitch, "under half of board.pitch"),
            ("pieces.width", pieces.width < 2.0 * squares.radius, "under twice squares.radius"),
            ("caches.x", !caches.x.is_empty() && near(&caches.x), "some places within 3 metres"),
            ("caches.o", !caches.o.is_empty() && near(&caches.o), "some places within 3 metres"),
            ("marks.places", marks.places.len() >= 4 && near(&marks.places), "at least 4 places"),
            ("marks.dot_radius", marks.dot_radius < marks.disc_radius, "under marks.disc_radius"),
            ("camera.width", pixels.contains(&camera.width), "from 32 to 4096"),
            ("camera.height", pixels.contains(&camera.height), "from 32 to 4096"),
            ("camera.focal_length", (10.0..1e5).contains(&camera.focal_length), "in pixels"),
            ("pendulum.pivot", near(&[pendulum.pivot]), "within 3 metres"),
            ("pendulum.swing", pendulum.swing <= std::f64::consts::PI, "in radians, at most π"),
            ("pendulum.speed", pendulum.speed >= 0.01, "at least 0.01"),
            ("pendulum.viewpoints", in_swing, "within pendulum.swing"),
            (
                "simulation's shift, turn and error",
                faults.iter().all(|f| (0.0..1.0).contains(f)),
                "from 0 to 1",
            ),
            (
                "simulation.pixel_noise",
                (0.0..=50.0).contains(&simulation.pixel_noise),
                "from 0 to 50",
            ),
        ];
        match lengths.map(is_length).iter().chain(&rules).find(|(_, holds, _)| !holds) {
            Some(&(name, _, wanted)) => Err(Error::Setting(name, wanted)),
            None => Ok(()),
        }
    }
}
