use image::RgbImage;
use kibitz_board::{Board, Square};
use nalgebra::{Matrix3, Point2};

/// A picture, and the truth about it.
#[derive(Debug, Clone)]
pub struct Photo {
    /// The pixels.
    pub picture: RgbImage,
    /// From a column and a row to a pixel.
    pub homography: Matrix3<f32>,
    /// The position.
    pub board: Board,
    /// The points under the hand.
    pub hidden: Vec<Square>,
    /// Row by row, how far each cell of a hand-drawn grid is from its place, in columns and rows.
    pub astray: Vec<[f32; 2]>,
}

impl Photo {
    /// How many points `read` has wrong or lacks, however it is turned: `pixel` says where each is.
    pub fn misread(&self, read: &Board, pixel: impl Fn(Square) -> Point2<f64>) -> usize {
        let (size, to_board) =
            (self.board.size(), self.homography.try_inverse().unwrap_or_default());
        let is_right = |&square: &Square| {
            let place = to_board.transform_point(&pixel(square).cast()).map(|at| at.round() as i32);
            let truth = size.shift(Square { row: 0, col: 0 }, (place.y, place.x));
            truth.is_some_and(|truth| self.board.at(truth) == read.at(square))
        };
        size.area().max(read.size().area()) - read.size().squares().filter(is_right).count()
    }
}
