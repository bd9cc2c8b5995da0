//! The things on the table as solids to draw.

use std::f64::consts::FRAC_PI_4;

use kibitz_motion::Visual;
use kibitz_rules::Player;
use kibitz_table::Table;
use nalgebra::{Isometry3, Vector3};

use crate::furniture::Tray;
use crate::looks::Looks;
use crate::render::{Colour, Shape, Solid};

const WHITE: Colour = Colour::new(0.94, 0.94, 0.93);
const BLACK: Colour = Colour::new(0.08, 0.08, 0.08);
/// The thickness of an X's bars and of an O's ring, as a share of the piece's width.
const STROKE: f64 = 0.26;
/// The thickness of a mark's paper, and of its ink.
const SHEET: f64 = 0.0001;

fn solid(pose: Isometry3<f64>, shape: Shape, colour: Colour) -> Solid {
    Solid { pose: pose.cast(), shape, colour }
}

fn cuboid(size: [f64; 3]) -> Shape {
    Shape::Cuboid { half: (Vector3::from(size) / 2.0).cast() }
}

fn tube(radius: f64, bore: f64, length: f64) -> Shape {
    Shape::Tube { radius: radius as f32, bore: bore as f32, half_length: length as f32 / 2.0 }
}

pub(crate) fn tray(tray: &Tray, table: &Table, looks: &Looks) -> Solid {
    let half = tray.half_size.push((table.squares.floor + table.squares.depth) / 2.0);
    let centre = tray.pose.translation.vector.push(half.z);
    let shape = Shape::Tray {
        half: half.cast(),
        holes: tray.holes.iter().map(|hole| hole.coords.cast()).collect(),
        radius: table.squares.radius as f32,
        depth: table.squares.depth as f32,
        insert: WHITE,
    };
    solid(Isometry3::new(centre, Vector3::z() * tray.pose.rotation.angle()), shape, looks.tray)
}

pub(crate) fn marks(table: &Table) -> impl Iterator<Item = Solid> {
    table.marks.places.iter().flat_map(|&[x, y]| {
        let at = Isometry3::translation(x, y, 0.0);
        [
            solid(at, tube(table.marks.disc_radius, 0.0, 2.0 * SHEET), WHITE),
            solid(at, tube(table.marks.dot_radius, 0.0, 4.0 * SHEET), BLACK),
        ]
    })
}

/// The piece of `owner` whose base has the pose `base`.
pub(crate) fn piece(
    owner: Player,
    base: &Isometry3<f64>,
    table: &Table,
    looks: &Looks,
) -> Vec<Solid> {
    let (width, height) = (table.pieces.width, table.pieces.height);
    let turned = |angle| base * Isometry3::new(Vector3::z() * height / 2.0, Vector3::z() * angle);
    let colour = looks.pieces[owner.index()];
    match owner {
        Player::X => {
            let bar = cuboid([width * (1.0 - STROKE * STROKE).sqrt(), width * STROKE, height]);
            [FRAC_PI_4, -FRAC_PI_4].map(|angle| solid(turned(angle), bar.clone(), colour)).into()
        }
        Player::O => {
            vec![solid(turned(0.0), tube(width / 2.0, width * (0.5 - STROKE), height), colour)]
        }
    }
}

pub(crate) fn arm_part(part: &Visual) -> Solid {
    let shape = match part.shape {
        kibitz_motion::Shape::Box(size) => cuboid(size),
        kibitz_motion::Shape::Cylinder(radius, length) => tube(radius, 0.0, length),
    };
    solid(part.pose, shape, Vector3::from(part.colour).cast())
}
