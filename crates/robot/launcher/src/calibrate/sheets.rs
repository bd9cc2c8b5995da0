//! The mat, the card and the pieces' tops, drawn to be printed at full size.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use kibitz_board::Player;
use kibitz_files::Origin;
use kibitz_table::{Table, Trays, bounds, card};
use nalgebra::{Point2, Vector2};

/// Metres of paper around a drawing, and the length of the bar by which to check the printer.
const MARGIN: f64 = 0.018;
const BAR: f64 = 0.05;
/// Light enough that a black piece stands out from it, even in a shadow.
const TRAY: &str = "#909090";

/// A drawing as seen from above, with x up the page and y to its left, in metres.
struct Drawing {
    /// The top left corner, and the width and the height.
    corner: Point2<f64>,
    size: Vector2<f64>,
    shapes: String,
}

impl Drawing {
    fn new([low, high]: [Point2<f64>; 2], title: &str) -> Self {
        let (corner, size) =
            (high + Vector2::repeat(MARGIN), (high - low).yx().add_scalar(2.0 * MARGIN));
        let mut sheet = Self { corner, size, shapes: String::new() };
        let start = Point2::new(low.x - MARGIN / 2.0, high.y);
        sheet.outline(&[start, start - Vector2::y() * BAR], "none");
        sheet.label(
            start + Vector2::new(0.002, -BAR / 2.0),
            &format!("{title}. This line is 50 mm."),
        );
        sheet
    }

    fn on_page(&self, point: Point2<f64>) -> [String; 2] {
        [self.corner.y - point.y, self.corner.x - point.x].map(millimetres)
    }

    fn disc(&mut self, centre: Point2<f64>, radius: f64, fill: &str) {
        let ([x, y], radius) = (self.on_page(centre), millimetres(radius));
        self.shapes += &format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\"/>\n");
    }

    fn outline(&mut self, points: &[Point2<f64>], fill: &str) {
        let points =
            Vec::from_iter(points.iter().map(|&point| self.on_page(point).join(","))).join(" ");
        self.shapes += &format!(
            "<polygon points=\"{points}\" fill=\"{fill}\" stroke=\"gray\" stroke-width=\"0.3\"/>\n"
        );
    }

    fn rectangle(&mut self, centre: Point2<f64>, half: Vector2<f64>, fill: &str) {
        let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0]];
        self.outline(
            &corners.map(|signs| centre + half.component_mul(&Vector2::from(signs))),
            fill,
        );
    }

    /// A line with round ends, which is a dot if they are one.
    fn stroke(&mut self, ends: [Point2<f64>; 2], width: f64, colour: &str) {
        let ([[x1, y1], [x2, y2]], width) = (ends.map(|end| self.on_page(end)), millimetres(width));
        self.shapes += &format!(
            "<path d=\"M{x1} {y1}L{x2} {y2}\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-linecap=\"round\"/>\n"
        );
    }

    fn label(&mut self, middle: Point2<f64>, text: &str) {
        let [x, y] = self.on_page(middle);
        self.shapes += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"3\" font-family=\"sans-serif\" text-anchor=\"middle\" fill=\"gray\">{text}</text>\n"
        );
    }

    fn to_svg(&self) -> String {
        let [width, height] = [self.size.x, self.size.y].map(millimetres);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" viewBox=\"0 0 {width} {height}\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{}</svg>\n",
            self.shapes
        )
    }
}

fn millimetres(metres: f64) -> String {
    format!("{:.2}", metres * 1e3)
}

fn mat(table: &Table) -> Drawing {
    let [low, high] = table.extent();
    let reach = Vector2::new(0.0, table.squares.radius);
    let mut sheet = Drawing::new([low - reach, high + reach], "The mat");
    let [board, caches @ ..] = Trays::new(table, &table.nominal_board_pose()).0;
    sheet.rectangle(board.pose.translation.vector.into(), board.half_size, "none");
    sheet.label(board.pose.translation.vector.into(), "The board");
    for (cache, side) in caches.iter().zip(Player::BOTH) {
        let centre = Point2::from(cache.pose.translation.vector);
        sheet.rectangle(centre, cache.half_size, TRAY);
        sheet.label(centre + Vector2::x() * (cache.half_size.x + 0.002), &side.to_string());
        for (index, hole) in cache.holes.iter().enumerate() {
            sheet.disc(cache.pose * hole, table.squares.radius, "white");
            if table.has_kinds() {
                let letter = table.kept_at(side, index).letter();
                sheet.label(cache.pose * hole, &format!("&#{};", u32::from(letter)));
            }
        }
    }
    table
        .marks
        .places
        .iter()
        .for_each(|&mark| sheet.disc(mark.into(), table.marks.dot_radius, "black"));
    // The arm's base frame is hard to find on the arm, but the first joint's axis is not.
    if let Ok(arm) = kibitz_motion::Arm::nominal(table) {
        let axis = arm.first_axis().xy();
        sheet.outline(&[axis - Vector2::y() * 0.08, axis + Vector2::y() * 0.08], "none");
        sheet.outline(
            &[axis, Point2::new(board.pose.translation.x - board.half_size.x, axis.y)],
            "none",
        );
        sheet.label(
            axis + Vector2::new(0.002, 0.0),
            "The arm's first joint turns above this crossing.",
        );
    }
    sheet
}

fn card() -> Drawing {
    let [length, width] = card::SIZE;
    let mut sheet = Drawing::new(
        [Point2::new(-card::TAB, -width / 2.0), Point2::new(length, width / 2.0)],
        "The card",
    );
    sheet.rectangle(Point2::new(length / 2.0, 0.0), Vector2::new(length, width) / 2.0, "none");
    sheet.rectangle(Point2::new(-card::TAB / 2.0, 0.0), Vector2::repeat(card::TAB / 2.0), "none");
    sheet.label(Point2::new(-card::TAB / 2.0, 0.0), "tab");
    card::dots().iter().for_each(|dot| sheet.disc(dot.xy(), card::DOT_RADIUS, "black"));
    sheet
}

/// A top for each piece, in the order of the caches, to cut out and stick on.
fn tops(table: &Table) -> Drawing {
    const IN_A_ROW: usize = 6;
    const COLOURS: [&str; 2] = ["#d93326", "#2666e6"];
    let (radius, pitch) = (table.pieces.width / 2.0, 1.15 * table.pieces.width);
    let pieces =
        table.kinds().into_iter().flat_map(|kind| table.cache_for(kind).map(move |_| kind));
    let middle = |nth: usize| Point2::new(nth / IN_A_ROW, nth % IN_A_ROW).cast() * -pitch;
    let pieces = Vec::from_iter((0..).map(middle).zip(pieces));
    let [low, high] = bounds(pieces.iter().map(|&(middle, _)| middle));
    let mut sheet =
        Drawing::new([low - Vector2::repeat(radius), high + Vector2::repeat(radius)], "The tops");
    for (middle, piece) in pieces {
        sheet.disc(middle, radius, COLOURS[table.colour_of(piece).index()]);
        let emblem = table.emblem(piece);
        for ends in emblem.strokes {
            let ends = ends.map(|end| middle + Vector2::from(end).cast() * radius);
            sheet.stroke(ends, 2.0 * f64::from(emblem.weight) * radius, "white");
        }
        sheet.label(
            middle + Vector2::new(-0.5, -0.5) * pitch,
            &format!("&#{};", u32::from(piece.letter())),
        );
    }
    sheet
}

pub(super) fn write(table: &Table, folder: &Path) -> Result<()> {
    kibitz_files::create_folder(folder)?;
    let tops = table.has_kinds().then(|| ("tops.svg", tops(table)));
    for (name, sheet) in [("mat.svg", mat(table)), ("card.svg", card())].into_iter().chain(tops) {
        let path = folder.join(name);
        kibitz_files::write(&path, sheet.to_svg(), Origin::Derived("calibrate"))?;
        writeln!(
            io::stdout(),
            "{}: {:.0} × {:.0} mm. Print it at 100%.",
            path.display(),
            sheet.size.x * 1e3,
            sheet.size.y * 1e3
        )?;
    }
    Ok(())
}
