//! A picture whose camera pose is known.

use image::RgbImage;
use kibitz_table::Lens;
use nalgebra::{Isometry3, Matrix2, Point2, Point3, Vector2, Vector3};
use opencv::core::Rect;

/// Red, green and blue, where white is 1.
pub(crate) type Rgb = Vector3<f32>;

#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub picture: &'a RgbImage,
    pub lens: Lens,
    /// From the optical frame to the table's.
    pub pose: Isometry3<f64>,
    /// What white looks like in this light, from 0 to 255.
    pub white: Rgb,
}

impl Sight<'_> {
    /// The brightest colour that the camera can tell, where white is 1.
    pub fn ceiling(&self) -> Rgb {
        self.white.map(|white| 255.0 / white)
    }

    pub fn pixel_of(&self, point: &Point3<f64>) -> Point2<f64> {
        self.lens.project(&self.pose.inverse_transform_point(point))
    }

    /// The colour of `point` at `height`, where white is 1.
    pub fn colour_of(&self, point: Point2<f64>, height: f64) -> Option<Rgb> {
        let pixel = self.pixel_of(&Point3::new(point.x, point.y, height));
        Some(colour_at(self.picture, pixel)?.component_div(&self.white))
    }

    /// The point that `pixel` shows, if it is at `height` above the table top.
    pub fn point_at(&self, pixel: &Point2<f64>, height: f64) -> Point2<f64> {
        let (eye, ray) = (self.pose.translation.vector, self.pose * self.lens.ray(pixel));
        (eye + ray * (height - eye.z) / ray.z).xy().into()
    }

    /// From a short way in the picture, at `pixel`, to that way in metres at `height`.
    pub fn scale_at(&self, pixel: &Point2<f64>, height: f64) -> Matrix2<f64> {
        let step = |way| self.point_at(&(pixel + way), height) - self.point_at(pixel, height);
        Matrix2::from_columns(&[Vector2::x(), Vector2::y()].map(step))
    }

    /// The square metres that `pixel` covers at `height`.
    pub fn area_at(&self, pixel: &Point2<f64>, height: f64) -> f64 {
        self.scale_at(pixel, height).determinant().abs()
    }

    /// The part of the picture that shows a level rectangle about `centre`, if any does.
    pub fn window(&self, centre: Point3<f64>, [x, y]: [f64; 2]) -> Option<Rect> {
        let corners = [(x, y), (x, -y), (-x, y), (-x, -y)];
        let pixels = corners.map(|(x, y)| self.pixel_of(&(centre + Vector3::new(x, y, 0.0))));
        let size = Point2::new(self.picture.width(), self.picture.height()).cast::<f64>();
        let low = pixels.iter().fold(size, |low, pixel| low.inf(pixel)).sup(&Point2::origin());
        let high = pixels.iter().fold(Point2::origin(), |high, pixel| high.sup(pixel)).inf(&size);
        let (low, high) = (low.map(|v| v as i32), high.map(|v| v as i32));
        (low.x < high.x && low.y < high.y)
            .then(|| Rect::new(low.x, low.y, high.x - low.x, high.y - low.y))
    }
}

/// The colour between pixels, from 0 to 255, if `pixel` is in the picture.
#[inline]
pub(crate) fn colour_at(picture: &RgbImage, pixel: Point2<f64>) -> Option<Rgb> {
    let (x, y) = (pixel.x as f32, pixel.y as f32);
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    if !(x >= 0.0 && y >= 0.0 && x + 1.0 < width as f32 && y + 1.0 < height as f32) {
        return None;
    }
    let (column, row) = (x as usize, y as usize);
    let along = |row: usize| {
        let pair = &picture.as_raw()[3 * (row * width + column)..][..6];
        let colour =
            |at: usize| Rgb::new(pair[at].into(), pair[at + 1].into(), pair[at + 2].into());
        colour(0).lerp(&colour(3), x - column as f32)
    };
    Some(along(row).lerp(&along(row + 1), y - row as f32))
}

/// The value that `share` of `values` are below, if there are any.
pub(crate) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values = Vec::from_iter(values);
    let at = ((values.len().checked_sub(1)? as f32) * share).round() as usize;
    Some(*values.select_nth_unstable_by(at, f32::total_cmp).1)
}

/// Channel by channel.
pub(crate) fn median(colours: &[Rgb]) -> Option<Rgb> {
    let channel = |index: usize| quantile(colours.iter().map(|colour| colour[index]), 0.5);
    Some(Rgb::new(channel(0)?, channel(1)?, channel(2)?))
}
