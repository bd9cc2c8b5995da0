//! Where a board's points are in a picture.

use kibitz_board::{Size, Square};
use nalgebra::{Matrix2, Matrix3, Point2, SMatrix, SVector, Vector2};

use crate::lattice::Match;
use crate::{Kind, homography};

/// A match that is further from the fit than this share of a pitch is left out.
const OUTLIER: f64 = 0.35;
/// How many matches it takes to bend the grid half as far as they say.
const STIFFNESS: f64 = 1.0;

/// A grid in perspective, bent a little by the lens or by a board that is not flat.
#[derive(Debug, Clone)]
pub struct Grid {
    kind: Kind,
    size: Size,
    /// The last column and row of the numbering that was fitted.
    span: Vector2<f64>,
    /// From a column and a row to a pixel.
    homography: Matrix3<f64>,
    /// A cubic, which is added to the column and the row first.
    bend: SMatrix<f64, 2, 10>,
    /// From a column and a row to those that the two above were fitted to.
    renumbering: Matrix3<f64>,
}

impl Grid {
    /// The flat grid through most of `matches`, if they fix one.
    pub(crate) fn through(matches: &[Match], kind: Kind, size: Size) -> Option<Self> {
        let to_board = Vec::from_iter(matches.iter().map(|&(place, pixel)| (pixel, place)));
        let homography = homography::fit(&to_board, OUTLIER)?.try_inverse()?;
        let (bend, renumbering) = (SMatrix::zeros(), Matrix3::identity());
        Some(Self { kind, size, span: last(size), homography, bend, renumbering })
    }

    /// A grid fresh from [`Grid::through`], bent to go nearer to `matches`.
    pub(crate) fn bent(self, matches: &[Match]) -> Self {
        let to_board = self.homography.try_inverse().unwrap_or_default();
        let mut squares = SMatrix::<f64, 10, 10>::identity() * STIFFNESS;
        let mut products = SMatrix::<f64, 2, 10>::zeros();
        for (place, pixel) in matches {
            let (terms, miss) = (self.terms(place), to_board.transform_point(pixel) - place);
            if miss.norm() < 2.0 * OUTLIER {
                squares += terms * terms.transpose();
                products += miss * terms.transpose();
            }
        }
        Self { bend: products * squares.try_inverse().unwrap_or_default(), ..self }
    }

    /// Beyond the board they stay as at its edge, where a cubic would run wild.
    fn terms(&self, place: &Point2<f64>) -> SVector<f64, 10> {
        let [x, y] = [0, 1].map(|way| (2.0 * place[way] / self.span[way] - 1.0).clamp(-1.2, 1.2));
        [1.0, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y].into()
    }

    /// The kind of board.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its rows and columns of points.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The pixel that shows a column and a row, which need not be whole.
    pub fn pixel(&self, place: Point2<f64>) -> Point2<f64> {
        let place = self.renumbering.transform_point(&place);
        self.homography.transform_point(&(place + self.bend * self.terms(&place)))
    }

    /// The pixel that shows a point.
    pub fn pixel_of(&self, square: Square) -> Point2<f64> {
        self.pixel(place_of(square))
    }

    /// The pixels of the corners of the board's lines, clockwise from the first.
    pub fn corners(&self) -> [Point2<f64>; 4] {
        corners(self.kind, self.size).map(|place| self.pixel(place))
    }

    /// The ways in which the columns and the rows count up, as unit vectors in the picture.
    pub(crate) fn axes(&self) -> Matrix2<f64> {
        let [a, b, c, d] = self.corners();
        Matrix2::from_columns(&[(b - a + (c - d)).normalize(), (d - a + (c - b)).normalize()])
    }

    /// The same points, numbered so that a step `s` from the centre is what `symmetry * s` was.
    pub(crate) fn turned(&self, symmetry: Matrix2<f64>) -> Self {
        let size = if symmetry[(0, 0)] == 0.0 { self.size.transposed() } else { self.size };
        let shift = (last(self.size) - symmetry * last(size)) / 2.0;
        let turn = symmetry.to_homogeneous().append_translation(&shift);
        Self { size, renumbering: self.renumbering * turn, ..self.clone() }
    }

    /// Numbered as a page is read. If that would not give the `wanted` size, the page lies on its side.
    pub(crate) fn upright(self, wanted: Option<Size>) -> Self {
        let turns = symmetries().map(|symmetry| self.turned(symmetry));
        let best = turns.into_iter().max_by(|a, b| a.axes().trace().total_cmp(&b.axes().trace()));
        match best.unwrap_or(self) {
            grid if wanted.is_some_and(|size| size != grid.size) => grid.turned(symmetries()[1]),
            grid => grid,
        }
    }

    /// The grid of the other kind of board that has the same lines.
    pub(crate) fn dual(&self) -> Option<Self> {
        let (kind, more) = if self.kind == Kind::Go { (Kind::Cells, -1) } else { (Kind::Go, 1) };
        let [rows, cols] =
            [self.size.rows(), self.size.cols()].map(|n| n.saturating_add_signed(more));
        let shift = Matrix3::new_translation(&Vector2::repeat(-0.5 * f64::from(more)));
        let size = Size::new(rows.into(), cols.into())?;
        Some(Self { kind, size, renumbering: self.renumbering * shift, ..self.clone() })
    }
}

/// A point's column and row.
pub(crate) fn place_of(square: Square) -> Point2<f64> {
    Point2::new(square.col, square.row).cast()
}

/// The last column and row.
fn last(size: Size) -> Vector2<f64> {
    Vector2::new(size.cols() - 1, size.rows() - 1).cast()
}

/// The columns and rows of the corners of a board's lines, clockwise from the first.
pub(crate) fn corners(kind: Kind, size: Size) -> [Point2<f64>; 4] {
    let beyond = if kind == Kind::Go { 0.0 } else { 0.5 };
    let span = last(size).add_scalar(2.0 * beyond);
    [[0., 0.], [1., 0.], [1., 1.], [0., 1.]]
        .map(|unit| span.component_mul(&Vector2::from(unit)).add_scalar(-beyond).into())
}

/// A square's four turns, and then their mirror images.
pub(crate) fn symmetries() -> [Matrix2<f64>; 8] {
    let (quarter, mirror) = (Matrix2::new(0., -1., 1., 0.), Matrix2::new(0., 1., 1., 0.));
    std::array::from_fn(|index| quarter.pow(index as u32 % 4) * mirror.pow(index as u32 / 4))
}
