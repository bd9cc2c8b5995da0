//! The board and the caches as solid trays.

use kibitz_board::Player;
use nalgebra::{Isometry2, Point2, Vector2};

use crate::layout::bounds;
use crate::{BoardPose, Table};

/// Metres of rim around a tray's outer depressions.
const RIM: f64 = 0.005;

/// A slab with round depressions.
#[derive(Debug, Clone)]
pub struct Tray {
    /// Where its middle is.
    pub pose: Isometry2<f64>,
    /// Half its length and width.
    pub half_size: Vector2<f64>,
    /// The depressions' centres, in the tray's frame.
    pub holes: Vec<Point2<f64>>,
    /// The height of their floors.
    pub floor: f64,
    /// The height of its top.
    pub top: f64,
    /// How far off centre a piece can be and still drop in.
    play: f64,
}

/// The board, then the two caches.
#[derive(Debug, Clone)]
pub struct Trays(pub [Tray; 3]);

impl Trays {
    /// Those of `table`, with its board at `board`.
    pub fn new(table: &Table, board: &BoardPose) -> Self {
        let squares = table.size().squares().map(|square| table.on_board(square)).collect();
        let mut board = Tray::around(squares, board, table.squares.floor, table);
        let mut places = table.places();
        board.holes.retain(|_| places.next().is_some_and(|place| !table.is_hole(place)));
        let [x, o] = Player::BOTH.map(|player| {
            let squares = table.cache(player).iter().map(|&square| square.into()).collect();
            Tray::around(squares, &Isometry2::identity(), table.cache_floor(), table)
        });
        Self([board, x, o])
    }

    /// The height at which a piece over `point` comes to rest.
    pub fn support(&self, point: Point2<f64>) -> f64 {
        self.0.iter().filter_map(|tray| tray.support(point)).fold(0.0, f64::max)
    }
}

impl Tray {
    fn around(
        centres: Vec<Point2<f64>>,
        frame: &Isometry2<f64>,
        floor: f64,
        table: &Table,
    ) -> Self {
        let [low, high] = bounds(centres.iter().copied());
        let middle = nalgebra::center(&low, &high).coords;
        Self {
            pose: frame * Isometry2::new(middle, 0.0),
            half_size: ((high - low) / 2.0).add_scalar(table.squares.radius + RIM),
            holes: centres.iter().map(|centre| centre - middle).collect(),
            floor,
            top: floor + table.squares.depth,
            play: table.squares.radius - table.pieces.width / 2.0,
        }
    }

    /// Whether `point` is over it, or within `margin` of that.
    pub fn covers(&self, point: Point2<f64>, margin: f64) -> bool {
        self.pose.inverse_transform_point(&point).coords.abs() <= self.half_size.add_scalar(margin)
    }

    fn support(&self, point: Point2<f64>) -> Option<f64> {
        let local = self.pose.inverse_transform_point(&point);
        let drops_in = || self.holes.iter().any(|hole| (hole - local).norm() <= self.play);
        self.covers(point, 0.0).then(|| if drops_in() { self.floor } else { self.top })
    }
}
