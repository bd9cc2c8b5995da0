//! The things on the table as solids to draw.

use std::f64::consts::FRAC_PI_4;

use kibitz_board::{Piece, Player};
use kibitz_motion::Visual;
use kibitz_table::{Guard, Pattern, Table, Tray, card};
use nalgebra::{Isometry3, Point3, Translation3, Vector3};

use crate::looks::Looks;
use crate::render::{Cloth, Colour, Shape, Solid};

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

fn slab(tray: &Tray, shape: impl Fn(Vector3<f32>) -> Shape, colour: Colour) -> Solid {
    let half = tray.half_size.push(tray.top.max(SHEET) / 2.0);
    let centre = tray.pose.translation.vector.push(half.z);
    let pose = Isometry3::new(centre, Vector3::z() * tray.pose.rotation.angle());
    solid(pose, shape(half.cast()), colour)
}

pub(crate) fn tray(tray: &Tray, table: &Table, looks: &Looks) -> Solid {
    let shape = |half| Shape::Tray {
        half,
        holes: tray.holes.iter().map(|hole| hole.coords.cast()).collect(),
        radius: table.squares.radius as f32,
        depth: table.squares.depth as f32,
        insert: WHITE,
    };
    slab(tray, shape, looks.tray)
}

pub(crate) fn board(board: &Tray, table: &Table, looks: &Looks) -> Solid {
    let Some(design) = &table.simulation.design else { return tray(board, table, looks) };
    let (pitch, pattern) = (table.board.pitch, design.pattern);
    let corner = board.holes[0].coords.add_scalar(-pitch / 2.0).cast();
    let ink = design.board[1].into();
    let shape = |half| Shape::Printed { half, corner, pitch: pitch as f32, pattern, ink };
    slab(board, shape, design.board[0].into())
}

pub(crate) fn is_goban(table: &Table) -> bool {
    table.simulation.design.as_ref().is_some_and(|design| design.pattern == Pattern::Goban)
}

/// The checks along the edges of the guard's picture.
pub(crate) fn cloth(table: &Table, guard: &Guard) -> Cloth {
    /// A check is so many of the guard's pixels wide.
    const CHECK: f64 = 4.0;
    let [low, high] = table.extent();
    let pixel = guard.pose().translation.z / guard.camera.focal_length;
    Cloth {
        middle: nalgebra::center(&low, &high).coords.cast(),
        bare: ((high - low) / 2.0).add_scalar(guard.margin()).cast(),
        check: (CHECK * pixel) as f32,
        colours: [WHITE, BLACK],
    }
}

/// The calibration card with this pose.
pub(crate) fn card(pose: Isometry3<f64>) -> impl Iterator<Item = Solid> {
    const THICKNESS: f64 = 0.001;
    let [length, width] = card::SIZE;
    let middle = Translation3::new(length / 2.0, 0.0, -THICKNESS / 2.0);
    let ink = tube(card::DOT_RADIUS, 0.0, 2.0 * SHEET);
    let dots = (card::dots().into_iter())
        .map(move |dot| solid(pose * Translation3::from(dot), ink.clone(), BLACK));
    dots.chain([solid(pose * middle, cuboid([length, width, THICKNESS]), WHITE)])
}

pub(crate) fn laser_dot(spot: Point3<f64>) -> Solid {
    const RADIUS: f64 = 0.002;
    // Brighter than any paint.
    solid(spot.coords.into(), tube(RADIUS, 0.0, 6.0 * SHEET), Colour::new(3.0, 0.1, 0.1))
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

/// `piece`, whose base has the pose `base`.
pub(crate) fn piece(
    piece: Piece,
    base: &Isometry3<f64>,
    table: &Table,
    looks: &Looks,
) -> Vec<Solid> {
    let (width, height) = (table.pieces.width, table.pieces.height);
    let turned = |angle| base * Isometry3::new(Vector3::z() * height / 2.0, Vector3::z() * angle);
    let side = table.colour_of(piece);
    let colour = looks.pieces[side.index()];
    match side {
        _ if is_goban(table) => {
            let half = (Vector3::new(width, width, height) / 2.0).cast();
            vec![solid(turned(0.0), Shape::Ellipsoid { half }, colour)]
        }
        // An emblem and a suction cup both need a flat top.
        _ if table.simulation.design.is_some()
            || table.has_kinds()
            || table.arm.fingertips.is_none() =>
        {
            let [radius, half_length] = [width, height].map(|size| size as f32 / 2.0);
            let disc = Shape::Disc { radius, half_length, emblem: table.emblem(piece), ink: WHITE };
            vec![solid(turned(0.0), disc, colour)]
        }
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
