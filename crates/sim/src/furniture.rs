//! The board and the caches as solid trays.

use kibitz_rules::Player;
use kibitz_table::{BoardPose, Table};
use nalgebra::{Isometry2, Point2, Vector2};

/// Metres of rim around a tray's outer depressions.
const RIM: f64 = 0.005;

/// A slab with round depressions.
#[derive(Debug, Clone)]
pub(crate) struct Tray {
    pub pose: Isometry2<f64>,
    pub half_size: Vector2<f64>,
    /// The depressions' centres, in the tray's frame.
    pub holes: Vec<Point2<f64>>,
}

impl Tray {
    /// The board, then the two caches.
    pub fn all(table: &Table, board: &BoardPose) -> [Self; 3] {
        let squares = table.size().squares().map(|square| table.on_board(square)).collect();
        let [x, o] = Player::BOTH.map(|player| {
            let squares = table.cache(player).iter().map(|&square| square.into()).collect();
            Self::around(squares, &Isometry2::identity(), table)
        });
        [Self::around(squares, board, table), x, o]
    }

    fn around(centres: Vec<Point2<f64>>, frame: &Isometry2<f64>, table: &Table) -> Self {
        let low = centres.iter().fold(centres[0], |low, centre| low.inf(centre));
        let high = centres.iter().fold(centres[0], |high, centre| high.sup(centre));
        let middle = nalgebra::center(&low, &high).coords;
        Self {
            pose: frame * Isometry2::new(middle, 0.0),
            half_size: ((high - low) / 2.0).add_scalar(table.squares.radius + RIM),
            holes: centres.iter().map(|centre| centre - middle).collect(),
        }
    }

    /// The height at which a piece over `point` comes to rest, if that is on this tray.
    pub fn support(&self, point: Point2<f64>, table: &Table) -> Option<f64> {
        let local = self.pose.inverse_transform_point(&point);
        let play = table.squares.radius - table.pieces.width / 2.0;
        let drops_in = self.holes.iter().any(|hole| (hole - local).norm() <= play);
        let height = table.squares.floor + if drops_in { 0.0 } else { table.squares.depth };
        (local.coords.abs() <= self.half_size).then_some(height)
    }
}
