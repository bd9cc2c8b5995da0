//! A board, drawn for a terminal.

use kibitz_board::{Board, Content, Player, Position, Square};
use kibitz_rules::{Lattice, Notation, Setting, Way};

/// The characters before the first cell, which hold the row's number.
const MARGIN: usize = 5;
/// Between the board and the key to its numbered squares.
const GAP: usize = 6;
/// The directions in which a line is drawn from a cell, each with its character.
const STROKES: [((i32, i32), char); 4] =
    [((0, 1), '-'), ((1, 0), '|'), ((1, 1), '\\'), ((1, -1), '/')];

/// A table's `board` with its rows and columns named, and the `marked` squares in brackets.
pub fn picture(board: &Board, marked: &[Square]) -> String {
    diagram(&Setting::new(Position { board: *board, to_move: Player::X }), board, marked)
}

/// The same for a game: with its holes, its hexagons or drawn lines, and its own names for the cells.
pub fn diagram(setting: &Setting, board: &Board, marked: &[Square]) -> String {
    let mut canvas = Canvas { setting, layout: Layout::of(setting), lines: Vec::new() };
    if canvas.layout == Layout::Drawn {
        canvas.draw_links();
    }
    canvas.draw_cells(board, marked);
    canvas.draw_labels();
    let lines = canvas.lines.iter().map(|line| String::from_iter(line).trim_end().to_owned());
    Vec::from_iter(lines.filter(|line| !line.is_empty())).join("\n")
}

/// Where the cells go.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Grid,
    /// With room for lines between the cells.
    Drawn,
    /// Each row is half a cell to the right of the one above.
    LeaningRight,
    LeaningLeft,
}

impl Layout {
    fn of(setting: &Setting) -> Self {
        match setting.lattice {
            Lattice::Hexagons => Self::LeaningRight,
            Lattice::HexagonsLeaningLeft => Self::LeaningLeft,
            _ if !setting.has_lines() => Self::Grid,
            _ => Self::Drawn,
        }
    }
}

struct Canvas<'a> {
    setting: &'a Setting,
    layout: Layout,
    lines: Vec<Vec<char>>,
}

impl Canvas<'_> {
    /// The line and the character at which `square` is drawn. Line 0 is for the columns' letters.
    fn place(&self, Square { row, col }: Square) -> (usize, usize) {
        let (row, col) = (usize::from(row), usize::from(col));
        let rows_below = usize::from(self.setting.size().rows()) - 1 - row;
        match self.layout {
            Layout::Grid => (1 + row, MARGIN + 3 * col),
            Layout::Drawn => (1 + 2 * row, MARGIN + 4 * col),
            Layout::LeaningRight => (1 + row, MARGIN + 4 * col + 2 * row),
            Layout::LeaningLeft => (1 + row, MARGIN + 4 * col + 2 * rows_below),
        }
    }

    fn at(&mut self, (line, column): (usize, usize)) -> &mut char {
        self.lines.resize(self.lines.len().max(line + 1), Vec::new());
        let line = &mut self.lines[line];
        line.resize(line.len().max(column + 1), ' ');
        &mut line[column]
    }

    fn write(&mut self, (line, column): (usize, usize), text: &str) {
        for (offset, c) in text.chars().enumerate() {
            *self.at((line, column + offset)) = c;
        }
    }

    /// Those along rows, columns and diagonals. No character slants as any other does.
    fn draw_links(&mut self) {
        let mut setting = self.setting.clone();
        if setting.lattice == Lattice::Squares {
            // With every neighbour linked, the drawn lines would not show.
            setting.lattice = Lattice::Lines;
        }
        for (stride, stroke) in STROKES {
            for (from, to) in setting.pairs(Way::Link(stride.0, stride.1)) {
                if from.stride_to(to).is_some_and(|(own, _)| own == stride) {
                    self.draw_link(self.place(from), self.place(to), stroke);
                }
            }
        }
    }

    fn draw_link(&mut self, from: (usize, usize), to: (usize, usize), stroke: char) {
        let (down, across) = (to.0 - from.0, to.1.abs_diff(from.1));
        let steps = if down == 0 { across } else { down };
        for step in 1..steps {
            let column = (from.1 * (steps - step) + to.1 * step) / steps;
            let there = self.at((from.0 + down * step / steps, column));
            *there = match (*there, stroke) {
                ('/', '\\') | ('\\', '/') => '×',
                (earlier, _) if earlier != ' ' && earlier != stroke => '┼',
                _ => stroke,
            };
        }
    }

    fn draw_cells(&mut self, board: &Board, marked: &[Square]) {
        let is_numbered = |square| self.number(square).is_some();
        let size = board.size();
        let is_on_numbers = size.squares().any(is_numbered)
            && size.squares().all(|at| is_numbered(at) || board.content(at).piece().is_none());
        for square in board.cells() {
            let (line, column) = self.place(square);
            let content = board.content(square);
            if marked.contains(&square) {
                self.write((line, column - 1), &format!("[{content}]"));
            } else if content != Content::Empty || !is_on_numbers || self.number(square).is_some() {
                *self.at((line, column)) = content.letter();
            }
        }
    }

    fn draw_labels(&mut self) {
        let (size, notation) = (self.setting.size(), self.setting.notation);
        for row in 0..size.rows() {
            let (line, column) = self.place(Square { row, col: 0 });
            self.write((line, column - MARGIN), &format!("{:>3}", notation.row_number(size, row)));
        }
        // The letters stand beside row 1.
        let row = if notation == Notation::RowsDown { 0 } else { size.rows() - 1 };
        for col in 0..size.cols() {
            let (line, column) = self.place(Square { row, col });
            let line = if notation == Notation::RowsDown { line - 1 } else { line + 1 };
            *self.at((line, column)) = notation.column_letter(col);
        }
        let width = self.lines.iter().map(Vec::len).max().unwrap_or(0);
        let left = width.max(self.place(Square { row, col: size.cols() - 1 }).1 + 2) + GAP;
        for square in self.setting.initial.board.cells() {
            if let Some(number) = self.number(square) {
                let (line, column) = self.place(square);
                self.write((line, left + column - MARGIN), &format!("{number:>3}"));
            }
        }
    }

    fn number(&self, square: Square) -> Option<u16> {
        self.setting.square_name(square).parse().ok()
    }
}
