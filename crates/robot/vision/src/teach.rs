//! Learns a board of any design from a picture of it empty, and pictures with pieces in known squares.

use std::f64::consts::PI;

use image::RgbImage;
use kibitz_board::{Board, Player, Size, Square};
use kibitz_reader::Sighted;
use kibitz_reader::pixels::quantile;
use kibitz_table::{BoardPose, Lens, Place, Table};
use nalgebra::{Point2, Point3};

use crate::appearance::Example;
use crate::changes::changes;
use crate::grid::centroid;
use crate::sight::Sight;
use crate::templates::CONTRASTS;
use crate::{Appearance, Error, Pattern, Shot, grid, marks, start};

/// A change of less than this share of the last piece's is not a piece.
const CLUTTER: f64 = 0.5;
/// Parts of one piece are within this share of its size of each other.
const ONE_PIECE: f64 = 0.8;
/// A corner piece may be this many pitches off its square's middle.
const MAX_OFF_CENTRE: f64 = 0.2;
/// A square's radius, in pitches: its circle stays clear of the lines, and the glare is measured on them.
const RADIUS: f64 = 0.42;

/// The pictures, all from one camera that has not moved.
#[derive(Debug, Clone, Copy)]
pub struct SetupPictures<'a> {
    /// The empty board, with no piece in sight.
    pub empty: Shot<'a>,
    /// The pictures with pieces.
    pub pieces: Pieces<'a>,
}

/// Pictures in which it is known where each side's pieces are.
#[derive(Debug, Clone, Copy)]
pub enum Pieces<'a> {
    /// For each side, the board with a piece of that side in each corner square.
    Corners([&'a RgbImage; 2]),
    /// A game's start, with pieces of both sides. The one that is nearer the first row is x.
    Start(&'a RgbImage),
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
    /// What is on the board in each picture of the lesson, the empty one first.
    pub boards: Vec<Board>,
}

/// Measures the board and the pieces of `table`, whose size and heights are right.
pub fn teach(table: &Table, lesson: &SetupPictures) -> Result<Taught, Error> {
    if table.size().rows().min(table.size().cols()) < 2 {
        return Err(Error::Setup(
            "a board to teach needs four corners, and so from 2 to 20 rows and columns".into(),
        ));
    }
    let pictures = match lesson.pieces {
        Pieces::Corners(pictures) => pictures,
        Pieces::Start(picture) => [picture; 2],
    };
    if pictures.iter().any(|picture| picture.dimensions() != lesson.empty.picture.dimensions()) {
        return Err(Error::Setup("the pictures are not all of one size".into()));
    }
    let start = match lesson.pieces {
        Pieces::Corners(_) => None,
        Pieces::Start(picture) => Some(start::read(picture, table.size())?),
    };
    let attempt =
        |contrast| teach_at(table.clone(), &lesson.empty, pictures, start.as_ref(), contrast);
    attempt(CONTRASTS[0])
        .or_else(|first| CONTRASTS[1..].iter().find_map(|&faint| attempt(faint).ok()).ok_or(first))
}

/// With each side's picture, and pieces that stand out by `contrast`.
fn teach_at(
    mut table: Table,
    empty: &Shot,
    pictures: [&RgbImage; 2],
    start: Option<&Sighted>,
    contrast: f32,
) -> Result<Taught, Error> {
    let middle = table.squares.floor + table.pieces.height / 2.0;
    // The pieces' pixels; and those of the corner squares' middles, with the height that they are at.
    let (outlines, pixels, level) = match start {
        None => {
            // One side may stand out more than the other, and then its shadows are best left out.
            let of_side = |side: Player| {
                let at =
                    |contrast| corner_pieces(empty.picture, pictures[side.index()], side, contrast);
                let mut higher = CONTRASTS.into_iter().rev().filter(|&higher| higher > contrast);
                at(contrast).or_else(|error| higher.find_map(|higher| at(higher).ok()).ok_or(error))
            };
            let outlines = [of_side(Player::X)?, of_side(Player::O)?].concat();
            let pixels = Vec::from_iter(outlines.iter().map(|outline| centroid(outline)));
            (outlines, pixels, middle)
        }
        Some(Sighted { grid, reading }) => {
            let count =
                reading.beliefs.iter().filter(|belief| belief.most_probable().is_some()).count();
            let mut outlines = changes(empty.picture, pictures[0], contrast)?;
            outlines.truncate(count);
            (
                outlines,
                corners(table.size()).map(|square| grid.pixel_of(square)).into(),
                table.squares.floor,
            )
        }
    };
    let sight = match marks::locate(&table, empty) {
        // A lens that was never calibrated finds its marks only roughly.
        Err(Error::NoMarks) if Pattern::marks(&table).find(empty, Pattern::ROUGH)?.is_none() => {
            let sight = unmarked(&table, empty, &pixels, level)?;
            (table.camera.focal_length, table.camera.position) =
                (sight.lens.focal.x, Some(sight.pose.translation.vector.into()));
            (table.marks.places, table.pendulum, table.calibration) = (Vec::new(), None, None);
            sight
        }
        other => other?,
    };

    let points = Vec::from_iter(pixels.iter().map(|pixel| sight.point_at(pixel, level)));
    let board = measure_board(&mut table, &points)?;
    let widths = outlines.iter().map(|outline| width(&sight, outline, middle) as f32);
    table.pieces.width = quantile(widths, 0.5).unwrap_or_default().into();
    table.squares.radius =
        (RADIUS * table.board.pitch).max(table.pieces.width / 2.0 + 0.02 * table.board.pitch);
    if !(0.25..0.9).contains(&(table.pieces.width / table.board.pitch)) {
        let share = 100.0 * table.pieces.width / table.board.pitch;
        return Err(Error::Setup(format!(
            "the pieces seem {share:.0}% as wide as a square, and must be 25% to 90%: is the size right?"
        )));
    }

    let size = table.size();
    let shown = match start {
        None => Player::BOTH.map(|side| {
            Board::from_fn(size, |square| corners(size).contains(&square).then_some(side))
        }),
        Some(start) => [start::on_table(start, &table, &sight, &board); 2],
    };
    let example = |side: Player| {
        let picture = pictures[side.index()];
        let own = if table.marks.places.is_empty() {
            None
        } else {
            Some(marks::locate(&table, &Shot { picture, ..*empty })?)
        };
        let places = shown[side.index()].squares_with(Some(side)).map(Place::Board).collect();
        Ok::<_, Error>(Example { sight: own.unwrap_or(Sight { picture, ..sight }), places })
    };
    let examples = [example(Player::X)?, example(Player::O)?];
    let mut appearance = match Appearance::learn(&table, &sight, &board, &examples, contrast) {
        // The board reader takes pieces of one side for two if some of them are in a shadow.
        Err(Error::Indistinct) if start.is_some() => Err(Error::Setup(
            "in the picture of the start, there are not pieces of two sides that differ from each other and from an empty square".into(),
        )),
        learned => learned,
    }?;
    appearance.note_scenery(&table, &sight, &board);
    let mut boards = vec![Board::empty(size), shown[0], shown[1]];
    boards.dedup();
    Ok(Taught { table, appearance, boards })
}

fn corners(size: Size) -> [Square; 4] {
    let (row, col) = (size.rows() - 1, size.cols() - 1);
    [(0, 0), (0, col), (row, 0), (row, col)].map(|(row, col)| Square { row, col })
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
    contrast: f32,
) -> Result<Vec<Vec<Point2<f64>>>, Error> {
    let mut outlines = joined(changes(empty, picture, contrast)?);
    let least = outlines.get(3).map_or(0, |fourth| (fourth.len() as f64 * CLUTTER) as usize);
    outlines.retain(|outline| outline.len() >= least);
    match outlines.len() {
        4 => Ok(outlines),
        count => Err(Error::Setup(format!(
            "the picture with {side} differs from the empty one in {count} places, and must in 4: put a piece in each \
             corner square, and move nothing else"
        ))),
    }
}

/// The edge of a shadow can cut a faint piece in two, so this joins what is within one piece's reach.
fn joined(parts: Vec<Vec<Point2<f64>>>) -> Vec<Vec<Point2<f64>>> {
    let reach = parts.first().map_or(0.0, |largest| ONE_PIECE * (largest.len() as f64).sqrt());
    let mut outlines: Vec<Vec<_>> = Vec::new();
    for part in parts {
        match outlines
            .iter_mut()
            .find(|outline| (centroid(outline) - centroid(&part)).norm() < reach)
        {
            Some(outline) => outline.extend(part),
            None => outlines.push(part),
        }
    }
    outlines.sort_by_key(|outline| std::cmp::Reverse(outline.len()));
    outlines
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
    let ideal = |table: &Table| {
        corners(table.size()).map(|square| table.on_board(square)).repeat(points.len() / 4)
    };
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
    Err(Error::Setup(fault))
}

/// A piece's least width in any direction: its side, and what is left of its shadow, add to the others.
fn width(sight: &Sight, outline: &[Point2<f64>], height: f64) -> f64 {
    const DIRECTIONS: u8 = 18;
    let points = Vec::from_iter(outline.iter().map(|pixel| sight.point_at(pixel, height)));
    let across = |n: u8| {
        let (sine, cosine) = (PI * f64::from(n) / f64::from(DIRECTIONS)).sin_cos();
        let along = points.iter().map(|point| point.x * cosine + point.y * sine);
        along.clone().fold(f64::MIN, f64::max) - along.fold(f64::MAX, f64::min)
    };
    (0..DIRECTIONS).map(across).fold(f64::MAX, f64::min)
}
