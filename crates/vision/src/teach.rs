//! Learns a board of any design from three pictures: empty, with a piece of x in each corner
//! square, and with one of o in each.

use image::RgbImage;
use kibitz_rules::{Player, Size, Square};
use kibitz_table::{BoardPose, Lens, Place, Table};
use nalgebra::{Point2, Point3, Vector2};
use opencv::core::{CV_32S, Mat};
use opencv::imgproc;
use opencv::prelude::*;

use crate::appearance::Example;
use crate::sight::{Rgb, Sight, quantile};
use crate::templates::differ;
use crate::{Appearance, Error, Pattern, Shot, grid, marks};

/// A change of less than this share of the fourth largest is not a piece.
const CLUTTER: f64 = 0.5;
/// The smallest piece, in pixels.
const LEAST_PIXELS: usize = 60;
/// A corner piece may be this many pitches off its square's middle.
const MAX_OFF_CENTRE: f64 = 0.2;
/// A square's radius, in pitches: its circle stays clear of the lines, and the glare is measured on them.
const RADIUS: f64 = 0.42;

/// The pictures, all from one camera that has not moved.
#[derive(Debug, Clone, Copy)]
pub struct Lesson<'a> {
    /// The empty board, with no piece in sight.
    pub empty: Shot<'a>,
    /// For each side, the board with a piece of that side in each corner square.
    pub corners: [&'a RgbImage; 2],
}

/// What the pictures show.
#[derive(Debug, Clone)]
pub struct Taught {
    /// The table with the board's place and pitch and the pieces' width, as measured. With no marks
    /// in sight it has none, its sizes are in the scale of the first table's pitch, and its camera
    /// is as estimated.
    pub table: Table,
    /// What it looks like.
    pub appearance: Appearance,
}

/// Measures the board and the pieces of `table`, whose size and heights are right.
pub fn teach(table: &Table, lesson: &Lesson) -> Result<Taught, Error> {
    let (mut table, empty) = (table.clone(), &lesson.empty);
    let changes = |side: Player| corner_pieces(empty.picture, lesson.corners[side.index()], side);
    let outlines = [changes(Player::X)?, changes(Player::O)?].concat();
    let middle = table.squares.floor + table.pieces.height / 2.0;
    let pixels = Vec::from_iter(outlines.iter().map(|outline| centroid(outline)));
    let sight = match marks::locate(&table, empty) {
        // A lens that was never calibrated finds its marks only roughly.
        Err(Error::NoMarks) if Pattern::marks(&table).find(empty, Pattern::ROUGH)?.is_none() => {
            let sight = unmarked(&table, empty, &pixels, middle)?;
            (table.camera.focal_length, table.camera.position) =
                (sight.lens.focal.x, Some(sight.pose.translation.vector.into()));
            (table.marks.places, table.pendulum, table.calibration) = (Vec::new(), None, None);
            sight
        }
        other => other?,
    };

    let points = Vec::from_iter(pixels.iter().map(|pixel| sight.point_at(pixel, middle)));
    let board = measure_board(&mut table, &points)?;
    let widths = outlines.iter().map(|outline| width(&sight, outline, middle) as f32);
    table.pieces.width = quantile(widths, 0.5).unwrap_or_default().into();
    table.squares.radius =
        (RADIUS * table.board.pitch).max(table.pieces.width / 2.0 + 0.02 * table.board.pitch);
    if !(0.25..0.9).contains(&(table.pieces.width / table.board.pitch)) {
        let share = 100.0 * table.pieces.width / table.board.pitch;
        return Err(Error::Lesson(format!(
            "the pieces seem {share:.0}% as wide as a square, and must be 25% to 90%: is the size right?"
        )));
    }

    let example = |picture| {
        let own = if table.marks.places.is_empty() {
            None
        } else {
            Some(marks::locate(&table, &Shot { picture, ..*empty })?)
        };
        let places = corners(table.size()).map(Place::Board).into();
        Ok::<_, Error>(Example { sight: own.unwrap_or(Sight { picture, ..sight }), places })
    };
    let examples = [example(lesson.corners[0])?, example(lesson.corners[1])?];
    Ok(Taught { appearance: Appearance::learn(&table, &sight, &board, &examples)?, table })
}

fn corners(size: Size) -> [Square; 4] {
    let (row, col) = (size.rows() - 1, size.cols() - 1);
    [(0, 0), (0, col), (row, 0), (row, col)].map(|(row, col)| Square { row, col })
}

fn centroid(points: &[Point2<f64>]) -> Point2<f64> {
    (points.iter().map(|point| point.coords).sum::<Vector2<f64>>() / points.len() as f64).into()
}

/// Four points in the order of [`corners`], given which way the rows and the columns count.
fn in_order(points: &[Point2<f64>], [row, col]: [usize; 2]) -> Vec<Point2<f64>> {
    let mut points = points.to_vec();
    points.sort_by(|a, b| a[row].total_cmp(&b[row]));
    points.chunks_mut(2).for_each(|pair| pair.sort_by(|a, b| a[col].total_cmp(&b[col])));
    points
}

/// The pixels of each of the four things that `picture` has and `empty` lacks.
fn corner_pieces(
    empty: &RgbImage,
    picture: &RgbImage,
    side: Player,
) -> Result<Vec<Vec<Point2<f64>>>, Error> {
    if picture.dimensions() != empty.dimensions() {
        return Err(Error::Lesson(format!(
            "the picture with {side} is not of the size of the empty one"
        )));
    }
    let colours = |picture: &RgbImage| {
        Vec::from_iter(picture.pixels().map(|p| Rgb::from(p.0.map(|c| f32::from(c) / 255.0))))
    };
    let (before, after) = (colours(empty), colours(picture));
    // The light, or the camera's idea of it, may have changed in between.
    let ratios = |i: usize| {
        before.iter().zip(&after).step_by(17).map(move |(a, b)| (a[i] + 0.01) / (b[i] + 0.01))
    };
    let gain = Rgb::from_fn(|i, _| quantile(ratios(i), 0.5).unwrap_or(1.0));
    let mask = Vec::from_iter(
        before.iter().zip(&after).map(|(a, b)| u8::from(differ(*a, b.component_mul(&gain)))),
    );

    let (width, mut labels) = (empty.width() as usize, Mat::default());
    let mask = Mat::new_rows_cols_with_data(empty.height() as i32, width as i32, &mask)?;
    let count = imgproc::connected_components(&mask, &mut labels, 8, CV_32S)?;
    let mut outlines = vec![Vec::new(); count as usize];
    for (index, &label) in
        labels.data_typed::<i32>()?.iter().enumerate().filter(|&(_, &label)| label > 0)
    {
        outlines[label as usize].push(Point2::new(index % width, index / width).cast());
    }
    outlines.sort_by_key(|outline| std::cmp::Reverse(outline.len()));
    let least = outlines.get(3).map_or(0, |fourth| (fourth.len() as f64 * CLUTTER) as usize);
    outlines.retain(|outline| outline.len() >= least.max(LEAST_PIXELS));
    match outlines.len() {
        4 => Ok(outlines),
        count => Err(Error::Lesson(format!(
            "the picture with {side} differs from the empty one in {count} places, and must in 4: put a piece in each \
             corner square, of a colour unlike the board's, and move nothing else"
        ))),
    }
}

/// With no marks, the corner pieces say where the camera is, and roughly its focal length. The
/// first row is then the one at the top of the picture.
fn unmarked<'a>(
    table: &Table,
    shot: &Shot<'a>,
    pixels: &[Point2<f64>],
    height: f64,
) -> Result<Sight<'a>, Error> {
    let known =
        corners(table.size()).map(|square| table.nominal_board_pose() * table.on_board(square));
    let seen = pixels.chunks(4).flat_map(|four| in_order(four, [1, 0]));
    let pairs =
        Vec::from_iter(known.iter().cycle().map(|p| Point3::new(p.x, p.y, height)).zip(seen));
    let mut best = (f64::MAX, marks::bare(shot));
    for step in -4..=6 {
        let lens = Lens::ideal(
            shot.lens.size,
            f64::from(shot.lens.size[0].max(shot.lens.size[1])) * 0.9 * 1.12_f64.powi(step),
        );
        let sight = Sight { lens, pose: marks::fit(&lens, &pairs)?, ..best.1 };
        // From straight above every focal length fits, and then a usual one is best.
        let error = pairs
            .iter()
            .map(|(point, pixel)| (sight.pixel_of(point) - pixel).norm_squared())
            .sum::<f64>();
        let error = error * (1.0 + f64::from(step * step) / 20.0);
        best = if error < best.0 { (error, sight) } else { best };
    }
    Ok(best.1)
}

/// Gives `table` the pitch and the centre that fit the corner pieces at `points`, and gives the pose.
fn measure_board(table: &mut Table, points: &[Point2<f64>]) -> Result<BoardPose, Error> {
    let found = Vec::from_iter(points.chunks(4).flat_map(|four| in_order(four, [0, 1])));
    let ideal =
        |table: &Table| corners(table.size()).map(|square| table.on_board(square)).repeat(2);
    let spread =
        |points: &[Point2<f64>]| points.iter().map(|p| (p - centroid(points)).norm()).sum::<f64>();
    table.board.pitch *= spread(&found) / spread(&ideal(table));
    let pose = grid::best_fit(&ideal(table), &found);
    table.board.centre = pose.translation.vector.into();
    let worst = ideal(table)
        .iter()
        .zip(&found)
        .map(|(ideal, found)| (pose * ideal - found).norm())
        .fold(0.0, f64::max);
    let fault = match pose.rotation.angle().abs() {
        _ if worst > MAX_OFF_CENTRE * table.board.pitch || worst.is_nan() => {
            format!(
                "the pieces are not at the corners of a {} board of squares: are its rows and columns swapped?",
                table.size()
            )
        }
        turn if turn > crate::landmarks::MAX_TURN / 2.0 => {
            format!("the board is turned by {:.0}°: lay it square to the arm", turn.to_degrees())
        }
        _ => return Ok(pose),
    };
    Err(Error::Lesson(fault))
}

/// A piece's width across the line of sight, where its side adds nothing.
fn width(sight: &Sight, outline: &[Point2<f64>], height: f64) -> f64 {
    let points = Vec::from_iter(outline.iter().map(|pixel| sight.point_at(pixel, height)));
    let away = (centroid(&points).coords - sight.pose.translation.vector.xy()).try_normalize(1e-9);
    let across = points.iter().map(|point| point.coords.perp(&away.unwrap_or(Vector2::x())));
    across.clone().fold(f64::MIN, f64::max) - across.fold(f64::MAX, f64::min)
}
