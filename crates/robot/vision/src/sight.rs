//! A picture whose camera pose is known.

use image::RgbImage;
use kibitz_reader::pixels::{Rgb, colour_at};
use kibitz_table::Lens;
use nalgebra::{Isometry3, Matrix2, Point2, Point3, Vector2, Vector3};
use opencv::core::Rect;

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
