//! Which cells are neighbours, and in which direction.

use kibitz_board::{Board, Content, Square};

/// The signs of the rows and columns that each direction adds, clockwise from up.
const COMPASS: [(i32, i32); 8] =
    [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// The links that a board has beside its drawn lines.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Lattice {
    /// Along rows, columns and diagonals.
    #[default]
    Squares,
    /// Along rows and columns, as in Go.
    Points,
    /// Each row lies half a cell to the right of the one above, as in Hex.
    Hexagons,
    /// Each row lies half a cell to the left of the one above.
    HexagonsLeaningLeft,
    /// None.
    Lines,
}

/// One direction on a board, as rows down and columns to the right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Way {
    /// To the neighbour that lies that way, however far off it is drawn. Each number is -1, 0 or 1.
    Link(i32, i32),
    /// To the cell that is just so far away.
    Leap(i32, i32),
}

/// A line that keeps one direction however it bends, so that pieces slide and jump along it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Curve {
    /// The direction of the link from each cell to the next.
    pub heading: Heading,
    /// All of its cells, in order. A ring ends with its first.
    pub cells: Vec<Square>,
}

/// One of two opposite directions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    /// Along a row.
    Right,
    /// Along a column.
    Down,
    /// Along a falling diagonal.
    DownRight,
    /// Along a rising diagonal.
    DownLeft,
}

impl Heading {
    /// Every heading.
    pub const ALL: [Self; 4] = [Self::Right, Self::Down, Self::DownRight, Self::DownLeft];

    /// Its name in a rules file.
    pub fn name(self) -> &'static str {
        ["east", "south", "southeast", "southwest"][self as usize]
    }

    /// The signs of the rows and columns that it adds.
    pub fn signs(self) -> (i32, i32) {
        [(0, 1), (1, 0), (1, 1), (1, -1)][self as usize]
    }
}

impl Way {
    /// The opposite direction.
    pub fn reversed(self) -> Self {
        match self {
            Self::Link(down, right) => Self::Link(-down, -right),
            Self::Leap(down, right) => Self::Leap(-down, -right),
        }
    }
}

impl Lattice {
    /// Every lattice.
    pub const ALL: [Self; 5] =
        [Self::Squares, Self::Points, Self::Hexagons, Self::HexagonsLeaningLeft, Self::Lines];

    /// Its name in a rules file.
    pub fn name(self) -> &'static str {
        ["squares", "points", "hexagons", "hexagons leaning left", "lines"][self as usize]
    }

    /// Whether it links each cell to the one that is `(down, right)` from it.
    pub fn links(self, (down, right): (i32, i32)) -> bool {
        match (self, down * right) {
            (Self::Lines, _) => false,
            (Self::Squares, _) | (_, 0) | (Self::Hexagons, -1) | (Self::HexagonsLeaningLeft, 1) => {
                (down, right) != (0, 0)
            }
            _ => false,
        }
    }

    /// The directions that `turned` goes round, clockwise: six among hexagons, and else eight.
    pub fn compass(self) -> Vec<(i32, i32)> {
        let is_hexagonal = matches!(self, Self::Hexagons | Self::HexagonsLeaningLeft);
        COMPASS.into_iter().filter(|&way| !is_hexagonal || self.links(way)).collect()
    }

    /// A link, turned clockwise by `steps` of [`Lattice::compass`].
    pub fn turned(self, way: Way, steps: i32) -> Option<Way> {
        let compass = self.compass();
        let place = compass.iter().position(|&(down, right)| way == Way::Link(down, right))?;
        let turned = (place as i64 + i64::from(steps)).rem_euclid(compass.len() as i64);
        let (down, right) = compass[turned as usize];
        Some(Way::Link(down, right))
    }
}

/// The cells of a line through `corners`, with those that lie straight between each and the next.
pub(super) fn cells_along(board: &Board, corners: &[Square]) -> Vec<Square> {
    let mut cells = Vec::from_iter(corners.first().copied());
    for pair in corners.windows(2) {
        if let Some((stride, steps)) = pair[0].stride_to(pair[1]) {
            let between = board.size().ray(pair[0], stride).take(steps - 1);
            cells.extend(between.filter(|&square| board.content(square) != Content::Hole));
        }
        cells.push(pair[1]);
    }
    cells
}
