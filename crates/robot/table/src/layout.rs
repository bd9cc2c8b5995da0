//! Where things are on the table.

use std::fmt;

use kibitz_board::{Board, Content, Player, Square};
use nalgebra::{Isometry2, Point2, Point3};

use crate::Table;

/// From the board's frame to the table's. The board's origin is its middle; its x axis runs from
/// the first row to the last, and its y axis from the first column to the last.
pub type BoardPose = Isometry2<f64>;

/// Somewhere that a piece can stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// A square of the board.
    Board(Square),
    /// A square of a player's cache, counted in the config's order.
    Cache(Player, usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(square) => write!(f, "{square}"),
            Self::Cache(player, index) => write!(f, "square {index} of the cache for {player}"),
        }
    }
}

impl Table {
    /// The board's pose if it lay just where the config says.
    pub fn nominal_board_pose(&self) -> BoardPose {
        Isometry2::new(self.board.centre.into(), 0.0)
    }

    /// The board with its holes, and no pieces.
    pub fn empty_board(&self) -> Board {
        self.board.cells.unwrap_or(Board::empty(self.size()))
    }

    /// Whether `place` is a part of the board's grid that has no square.
    pub fn is_hole(&self, place: Place) -> bool {
        let (Place::Board(square), Some(cells)) = (place, &self.board.cells) else { return false };
        cells.content(square) == Content::Hole
    }

    /// The centre of `square` in the board's frame.
    pub fn on_board(&self, square: Square) -> Point2<f64> {
        let centred = |i: u8, n: u8| (f64::from(i) - f64::from(n - 1) / 2.0) * self.board.pitch;
        Point2::new(
            centred(square.row, self.size().rows()),
            centred(square.col, self.size().cols()),
        )
    }

    /// The squares of `player`'s cache: one for each piece of that colour.
    pub fn cache(&self, player: Player) -> &[[f64; 2]] {
        [&self.caches.x, &self.caches.o][player.index()]
    }

    /// The board's squares, holes too, then those of both caches.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        let cache = |player| (0..self.cache(player).len()).map(move |i| Place::Cache(player, i));
        self.size().squares().map(Place::Board).chain(Player::BOTH.into_iter().flat_map(cache))
    }

    /// The centre of the insert at one of [`Table::places`].
    pub fn locate(&self, place: Place, board: &BoardPose) -> Point3<f64> {
        let (point, floor) = match place {
            Place::Board(square) => (board * self.on_board(square), self.squares.floor),
            Place::Cache(player, index) => (self.cache(player)[index].into(), self.cache_floor()),
        };
        Point3::new(point.x, point.y, floor)
    }

    /// Whether its squares are drawn on a flat board, and have no inserts.
    pub fn is_flat(&self) -> bool {
        self.squares.depth == 0.0
    }

    /// The height at which a piece stands in a cache.
    pub fn cache_floor(&self) -> f64 {
        self.caches.floor.unwrap_or(self.squares.floor)
    }

    /// The lowest and the highest corner of a rectangle that holds every place and mark.
    pub fn extent(&self) -> [Point2<f64>; 2] {
        let pose = self.nominal_board_pose();
        let places = self.places().map(|place| self.locate(place, &pose).xy());
        bounds(places.chain(self.marks.places.iter().map(|&mark| mark.into())))
    }
}

/// The lowest and the highest corner of the smallest rectangle that holds `points`.
pub fn bounds(points: impl Iterator<Item = Point2<f64>>) -> [Point2<f64>; 2] {
    let nothing = [f64::MAX, f64::MIN].map(|end| Point2::new(end, end));
    points.fold(nothing, |[low, high], point| [low.inf(&point), high.sup(&point)])
}
