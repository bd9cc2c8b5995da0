//! The starting position, drawn in letters.

use kibitz_board::{Content, Piece, Square};
use kibitz_rules::{Lattice, Setting, Way};

const INDENT: &str = "    ";
/// What the lines between points are drawn with.
const STROKES: [char; 5] = ['-', '|', '\\', '/', '×'];
/// With lines between them, points are so many characters apart, and rows half as many lines.
const STRIDE: usize = 4;

/// Whether a drawing has the letters of the columns and the numbers of the rows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Labels {
    With,
    Without,
}

/// Whether the drawing shows the board's lines, and so has blanks for its holes.
pub(super) fn shows_lines(setting: &Setting) -> bool {
    let is_of_points = matches!(setting.lattice, Lattice::Points | Lattice::Lines);
    is_of_points && setting.has_lines() && setting.size().cols() > 1
}

/// A line for each row. Rows of hexagons are staggered.
pub(super) fn draw(setting: &Setting, labels: Labels) -> String {
    if shows_lines(setting) {
        return draw_with_lines(setting);
    }
    let (size, notation) = (setting.size(), setting.notation);
    let stagger = |row: u8| match setting.lattice {
        Lattice::Hexagons => usize::from(row),
        Lattice::HexagonsLeaningLeft => usize::from(size.rows() - 1 - row),
        _ => 0,
    };
    let line = |row: u8, label: String, letter: &dyn Fn(u8) -> char| {
        let letters = Vec::from_iter((0..size.cols()).map(|col| letter(col).to_string()));
        format!("{INDENT}{}{label}{}\n", " ".repeat(stagger(row)), letters.join(" "))
    };
    let mut text = String::new();
    if labels == Labels::With {
        text += &line(0, " ".repeat(4), &|col| notation.column_letter(col));
    }
    for row in 0..size.rows() {
        let label = match labels {
            Labels::With => format!("{:2}  ", notation.row_number(size, row)),
            Labels::Without => String::new(),
        };
        text +=
            &line(row, label, &|col| setting.initial.board.content(Square { row, col }).letter());
    }
    text
}

fn draw_with_lines(setting: &Setting) -> String {
    let (size, notation) = (setting.size(), setting.notation);
    let place = |at: Square| (2 * i32::from(at.row), STRIDE as i32 * i32::from(at.col));
    let mut canvas =
        vec![vec![' '; STRIDE * usize::from(size.cols())]; 2 * usize::from(size.rows()) - 1];
    for (stroke, (down, right)) in STROKES.into_iter().zip([(0, 1), (1, 0), (1, 2), (1, -2)]) {
        for (from, to) in setting.pairs(Way::Link(down, i32::signum(right))) {
            let ((y, x), end) = (place(from), place(to));
            let point = |step: i32| (y + step * down, x + step * right);
            let length = if down == 0 { end.1 - x } else { end.0 - y };
            for (y, x) in (1..length).filter(|_| point(length) == end).map(point) {
                let drawn = &mut canvas[y as usize][x as usize];
                *drawn = if *drawn == ' ' || *drawn == stroke { stroke } else { '×' };
            }
        }
    }
    for at in setting.initial.board.cells() {
        canvas[place(at).0 as usize][place(at).1 as usize] =
            setting.initial.board.content(at).letter();
    }
    let letters =
        Vec::from_iter((0..size.cols()).map(|col| notation.column_letter(col).to_string()));
    let mut text = format!("{INDENT}    {}\n", letters.join(&" ".repeat(STRIDE - 1)));
    for (index, line) in canvas.iter().enumerate() {
        let label = Some(notation.row_number(size, index as u8 / 2)).filter(|_| index % 2 == 0);
        let label = label.map(|number| number.to_string()).unwrap_or_default();
        text += format!("{INDENT}{label:>2}  {}", String::from_iter(line)).trim_end();
        text.push('\n');
    }
    text
}

/// How many of `lines` are a drawing with lines between its points, and its rows with `/` between them.
/// After a line break come its strokes, to be compared with those of the lines that the text names.
pub(super) fn read_with_lines(lines: &[&str]) -> Option<(usize, String)> {
    let (heading, rest) = lines.split_first()?;
    let margin =
        heading.find("a   b").filter(|&margin| heading[..margin].bytes().all(|b| b == b' '))?;
    let is_label =
        |line: &str| String::from_iter(line.chars().take(margin)).trim().parse::<u8>().is_ok();
    let count = rest.iter().step_by(2).take_while(|line| is_label(line)).count();
    let body = &rest[..(2 * count).checked_sub(1)?];
    let cell = |line: &str, col| {
        let letter = line.chars().nth(margin + STRIDE * col);
        letter
            .filter(|letter| *letter != ' ' && !STROKES.contains(letter))
            .unwrap_or(Content::Hole.letter())
    };
    let row = |line: &&str| {
        String::from_iter((0..heading.split_whitespace().count()).map(|col| cell(line, col)))
    };
    let strokes = body.iter().map(|line| {
        let drawn = line.chars().skip(margin).map(|c| if STROKES.contains(&c) { c } else { ' ' });
        String::from_iter(drawn).trim_end().to_owned()
    });
    let rows = Vec::from_iter(body.iter().step_by(2).map(row)).join("/");
    Some((1 + body.len(), format!("{rows}\n{}", Vec::from_iter(strokes).join("\n"))))
}

/// Whether `line` could be part of a drawing: single letters between spaces, or a row such as `x..o`.
pub(super) fn is_row(line: &str) -> bool {
    let is_letter =
        |c: char| c.is_ascii_alphanumeric() || ".#".contains(c) || Piece::MARKS.contains(c);
    let is_cell = |word: &str| word.len() == 1 && word.chars().all(is_letter);
    let is_packed = |word: &str| word.chars().all(|c| "xoXO.#".contains(c));
    match Vec::from_iter(line.split_whitespace())[..] {
        [] => false,
        [only] => is_cell(only) || is_packed(only),
        [first, ref rest @ ..] => {
            (is_cell(first) || first.parse::<u8>().is_ok()) && rest.iter().all(|word| is_cell(word))
        }
    }
}

/// The rows that `lines` draw, with `/` between them and no labels.
pub(super) fn rows(lines: &[&str]) -> String {
    let mut rows = Vec::from_iter(lines.iter().map(|line| Vec::from_iter(line.split_whitespace())));
    let is_heading = |row: &[&str], other: &[&str]| {
        row[0].eq_ignore_ascii_case("a") && other.len() == row.len() + 1
    };
    let heading = match &rows[..] {
        [first, second, ..] if is_heading(first, second) => Some(0),
        [.., before, last] if is_heading(last, before) => Some(rows.len() - 1),
        _ => None,
    };
    if let Some(heading) = heading {
        rows.remove(heading);
        for row in &mut rows {
            row.remove(0);
        }
    }
    Vec::from_iter(rows.iter().map(|row| row.concat())).join("/")
}
