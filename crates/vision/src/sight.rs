//! A picture whose camera pose is known.

use image::RgbImage;
use kibitz_table::Pinhole;
use nalgebra::{Isometry3, Point2, Point3, Vector3};
use opencv::core::Rect;

#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub picture: &'a RgbImage,
    pub pinhole: Pinhole,
    /// From the optical frame to the table's.
    pub pose: Isometry3<f64>,
}

impl Sight<'_> {
    pub fn pixel_of(&self, point: &Point3<f64>) -> Point2<f64> {
        self.pinhole.project(&self.pose.inverse_transform_point(point))
    }

    /// The point that `pixel` shows, if it is at `height` above the table top.
    pub fn point_at(&self, pixel: &Point2<f64>, height: f64) -> Point2<f64> {
        let (eye, ray) = (self.pose.translation.vector, self.pose * self.pinhole.ray(pixel));
        (eye + ray * (height - eye.z) / ray.z).xy().into()
    }

    /// The square metres that `pixel` covers at `height`.
    pub fn area_at(&self, pixel: &Point2<f64>, height: f64) -> f64 {
        let step = |dx, dy| {
            self.point_at(&Point2::new(pixel.x + dx, pixel.y + dy), height)
                - self.point_at(pixel, height)
        };
        step(1.0, 0.0).perp(&step(0.0, 1.0)).abs()
    }

    /// The colour of `point`; black if it is outside the picture.
    pub fn colour_of(&self, point: &Point3<f64>) -> [u8; 3] {
        let pixel = self.pixel_of(point).map(f64::round);
        let found = self.picture.get_pixel_checked(pixel.x as u32, pixel.y as u32);
        found.filter(|_| pixel.x >= 0.0 && pixel.y >= 0.0).map_or([0; 3], |colour| colour.0)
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
