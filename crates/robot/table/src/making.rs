//! Lays out a table for a board and a set of pieces, and writes its file.

use std::ops::Range;

use kibitz_board::{Board, Piece, Player, Size};

use nalgebra::Point2;

use crate::Emblem;

/// Pixels across a piece, at which vision tells the emblems apart through a webcam's blur; and
/// across one that has no emblem.
const PIXELS_FOR_EMBLEMS: f64 = 28.0;
const PIXELS_FOR_COLOURS: f64 = 20.0;
/// The share of the picture that is left free on each side, for a camera that is mounted askew.
const BORDER: f64 = 0.06;
/// Metres between the board and a cache, beyond one pitch: both rims, and room for the board to shift.
const GAP: f64 = 0.02;
/// Metres from a tray's outer squares to the marks beside it, beyond half a pitch.
const MARKS_AWAY: f64 = 0.034;

/// No mark is nearer than this many metres to a tray.
const MARK_RADIUS: f64 = 0.018;
/// The marks make a picture about so many rows longer.
const ROWS_FOR_MARKS: i32 = 4;

/// An arm that a table can be made for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ArmModel {
    /// An SO-101, with fingers, and the hardware of the table `so101`.
    So101,
    /// A HIWIN RA605 with a suction cup, under one camera.
    Ra605,
}

/// Why no table can be made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each case has its message")]
pub enum Misfit {
    #[error("{0} kinds of piece would have one colour, and vision tells {max} apart", max = Emblem::ALL.len())]
    TooManyKinds(usize),
    #[error("no arm reaches all of its board, and its pieces beside that")]
    OutOfReach,
}

/// In metres.
struct Dimensions {
    pitch: f64,
    square_radius: f64,
    piece: [f64; 2],
    /// From the arm's base to the board's first row, and to where it can pick a piece up.
    first_row: f64,
    reach: Range<f64>,
}

impl ArmModel {
    /// From the shortest reach.
    pub const ALL: [Self; 2] = [Self::So101, Self::Ra605];

    /// What its maker calls it.
    pub fn name(self) -> &'static str {
        ["SO-101", "RA605"][self as usize]
    }

    /// The lines that take the arm, and all else that does not depend on the game, from a built-in table.
    fn basis(self) -> &'static str {
        match self {
            Self::So101 => "based_on = \"so101\"",
            Self::Ra605 => {
                "based_on = \"gomoku\"\nwithout = [\"simulation\", \"vision\", \"caches\"]"
            }
        }
    }

    fn dimensions(self) -> Dimensions {
        match self {
            Self::So101 => Dimensions {
                pitch: 0.036,
                square_radius: 0.015,
                piece: [0.021, 0.014],
                first_row: 0.13,
                reach: 0.14..0.27,
            },
            Self::Ra605 => Dimensions {
                pitch: 0.033,
                square_radius: 0.014,
                piece: [0.023, 0.008],
                first_row: 0.3,
                reach: 0.29..0.68,
            },
        }
    }

    /// The file of a table with the cells of `board`, and so many `pieces` of each kind. Only planning
    /// can show that the arm reaches them all.
    pub fn table_file(self, board: &Board, pieces: &[(Piece, usize)]) -> Result<String, Misfit> {
        let (sizes, trays) = (self.dimensions(), share_out(pieces)?);
        let Dimensions { pitch, square_radius, piece: [width, height], first_row, .. } = sizes;
        let (rows, cols) = (board.size().rows(), board.size().cols());
        let [length, breadth] = [rows, cols].map(|count| f64::from(count - 1) * pitch);
        let [x, o] = trays.each_ref().map(|own| sizes.cache(own.len(), rows, breadth / 2.0));
        let (x, o) = x.zip(o).ok_or(Misfit::OutOfReach)?;
        let caches = [x.into_iter().map(|[x, y]| [x, -y]).collect(), o];
        let marks = self.marks(&caches, [first_row + length, breadth / 2.0]);
        let is_plain =
            trays.iter().flatten().all(|own| own.owner().map(Piece::plain) == Some(*own));

        let mut file = format!(
            "# An {} with {} board. The built-in table so101 explains the settings.\n\n{}\n\n\
             [board]\nrows = {rows}\ncols = {cols}\npitch = {pitch}\ncentre = [{:.4}, 0.0]\n",
            self.name(),
            board.size().with_article(),
            self.basis(),
            first_row + length / 2.0,
        );
        if board.cells().count() < board.size().area() {
            file += &format!("cells = \"{}\"\n", board.cleared());
        }
        file += &format!(
            "\n[squares]\nradius = {square_radius}\ndepth = 0.002\nfloor = 0.008\n\n\
             [pieces]\nwidth = {width}\nheight = {height}\n\n\
             [caches]\nx = {}\no = {}\n",
            listed(&caches[0]),
            listed(&caches[1]),
        );
        if !is_plain {
            file += &kinds_section(&trays);
        }
        file += &format!("\n[marks]\nplaces = {}\n", listed(&marks));
        if self == Self::Ra605 {
            let pixels = if is_plain { PIXELS_FOR_COLOURS } else { PIXELS_FOR_EMBLEMS };
            file += &camera_section(&[&caches.concat()[..], &marks].concat(), pixels / width);
        }
        // A larger board is laid down straighter, so that its corners stay as near to their places.
        let turn = (0.15 * pitch / length.hypot(breadth)).min(0.08);
        Ok(file
            + &format!(
                "\n[simulation]\nboard_shift = 0.004\nboard_turn = {turn:.3}\npixel_noise = 1.5\n"
            ))
    }

    /// Before and beyond each cache, and beside the arm. `corner` is the board's far left square.
    fn marks(self, caches: &[Vec<[f64; 2]>; 2], corner: [f64; 2]) -> Vec<[f64; 2]> {
        let Dimensions { pitch, first_row, .. } = self.dimensions();
        let away = pitch / 2.0 + MARKS_AWAY;
        let beside = |cache: &Vec<[f64; 2]>| {
            let [low, high] = crate::bounds(cache.iter().map(|&[x, y]| [x, y.abs()].into()));
            let (side, middle) = (cache[0][1].signum(), low.y.midpoint(high.y));
            let own = match self {
                Self::So101 => {
                    [[low.x - 0.04, high.y], [0.07, 0.06], [0.035, 0.105], [high.x + 0.045, middle]]
                }
                Self::Ra605 => [
                    [low.x - away, high.y.max(0.2)],
                    [first_row - away - 0.01, (low.y - away).max(0.1)],
                    [corner[0] + away + 0.01, (corner[1] * 0.6).max(0.03)],
                    [high.x + away, high.y],
                ],
            };
            let is_clear = move |&[x, y]: &[f64; 2]| {
                let beyond = (low - Point2::new(x, y)).sup(&(Point2::new(x, y) - high));
                beyond.max() > pitch / 2.0 + MARK_RADIUS
            };
            own.into_iter().filter(is_clear).map(move |[x, y]| [x, side * y].map(rounded))
        };
        caches.iter().flat_map(beside).collect()
    }
}

impl Dimensions {
    /// The places of `count` pieces to the left of a board, whose outer column is at `edge`. They fill
    /// the columns from the board outward, as far as those are in reach. The columns begin nearer to
    /// the arm than the board does, if that makes for a smaller picture.
    fn cache(&self, count: usize, board_rows: u8, edge: f64) -> Option<Vec<[f64; 2]>> {
        let inner = edge + self.pitch + GAP;
        let with = |more_rows: i32| {
            let column = |col: u8| {
                let y = inner + f64::from(col) * self.pitch;
                (-more_rows..board_rows.into())
                    .map(move |row| [self.first_row + f64::from(row) * self.pitch, y])
            };
            let in_reach = |&[x, y]: &[f64; 2]| x > 0.0 && self.reach.contains(&x.hypot(y));
            let places = (0..Size::MAX_SIDE).flat_map(column).filter(in_reach).take(count);
            let places = Vec::from_iter(places.map(|place| place.map(rounded)));
            let area = places.get(count - 1)?[1]
                * f64::from(i32::from(board_rows) + more_rows + ROWS_FOR_MARKS);
            Some((area, places))
        };
        (0..Size::MAX_SIDE.into())
            .filter_map(with)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|best| best.1)
    }
}

/// The pieces of each colour. A neutral kind goes to the colour with fewer kinds.
fn share_out(pieces: &[(Piece, usize)]) -> Result<[Vec<Piece>; 2], Misfit> {
    let mut kinds = [Vec::new(), Vec::new()];
    let (owned, neutral): (Vec<_>, Vec<_>) = pieces.iter().partition(|own| own.0.owner().is_some());
    for &(piece, count) in owned.into_iter().chain(neutral) {
        let emptier = usize::from(kinds[1].len() < kinds[0].len());
        // Vision learns each kind from a piece in its cache, even if no game has used one.
        kinds[piece.owner().map_or(emptier, Player::index)].push(vec![piece; count.max(1)]);
    }
    // It learns both colours, so one that the game lacks gets a piece that is never played.
    for side in Player::BOTH {
        let is_free = |own: &Piece| pieces.iter().all(|other| other.0.letter() != own.letter());
        let spares = Piece::MARKS.chars().filter_map(|letter| Piece::new(Some(side), letter));
        if kinds[side.index()].is_empty() {
            kinds[side.index()].extend(spares.filter(is_free).take(1).map(|spare| vec![spare]));
        }
    }
    match kinds.iter().map(Vec::len).max() {
        Some(most) if most > Emblem::ALL.len() => Err(Misfit::TooManyKinds(most)),
        _ => Ok(kinds.map(|own| own.concat())),
    }
}

fn kinds_section(trays: &[Vec<Piece>; 2]) -> String {
    let [x, o] = trays.each_ref().map(|own| String::from_iter(own.iter().map(|p| p.letter())));
    let mut neutral = trays.concat();
    neutral.retain(|piece| piece.owner().is_none());
    neutral.dedup();
    let neither = String::from_iter(neutral.iter().map(|piece| piece.letter()));
    format!(
        "\n# The piece that is kept on each of those squares.\n[caches.kinds]\n\
         x = \"{x}\"\no = \"{o}\"\nneither = \"{neither}\"\n"
    )
}

/// A camera that looks straight down on all of `points`, with so many pixels to a metre.
fn camera_section(points: &[[f64; 2]], resolution: f64) -> String {
    /// Above the highest that the arm goes.
    const HEIGHT: f64 = 1.1;
    /// Metres that a mark reaches beyond its middle, with some table around it.
    const MARGIN: f64 = 0.025;
    let [low, high] = crate::bounds(points.iter().map(|&point| point.into()));
    let [height, width] = [0, 1].map(|axis| {
        let pixels = (high[axis] - low[axis] + 2.0 * MARGIN) * resolution / (1.0 - 2.0 * BORDER);
        (pixels as u32).next_multiple_of(16)
    });
    let middle = nalgebra::center(&low, &high);
    format!(
        "\n[camera]\nwidth = {width}\nheight = {height}\nfocal_length = {:.1}\nposition = [{:.6}, {:.6}, {HEIGHT}]\n",
        (resolution * HEIGHT).round(),
        middle.x,
        middle.y,
    )
}

/// To a tenth of a millimetre, as the file has it.
fn rounded(metres: f64) -> f64 {
    (metres * 1e4).round() / 1e4
}

/// A TOML array, four points to a line.
fn listed(points: &[[f64; 2]]) -> String {
    let line = |four: &[[f64; 2]]| {
        String::from_iter(four.iter().map(|[x, y]| format!(" [{x:?}, {y:?}],")))
    };
    format!(
        "[\n{}]",
        String::from_iter(points.chunks(4).map(|four| format!("   {}\n", line(four))))
    )
}
