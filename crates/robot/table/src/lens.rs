//! A camera's intrinsics. Its optical frame has z forward, x right and y down.

use nalgebra::{Point2, Point3, Vector2, Vector3};

/// The model holds no further from the axis than this, squared; beyond, it would fold back.
const WIDEST: f64 = 0.9;
/// Enough to undo a webcam's distortion to a hundredth of a pixel.
const UNDISTORTION_STEPS: usize = 8;

/// A pinhole with ROS's `plumb_bob` distortion. A pixel's centre has whole coordinates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lens {
    /// The picture's width and height.
    pub size: [u32; 2],
    /// The focal lengths, in pixels.
    pub focal: Vector2<f64>,
    /// Where the optical axis meets the picture.
    pub centre: Point2<f64>,
    /// k1, k2, p1, p2 and k3.
    pub distortion: [f64; 5],
}

impl Lens {
    /// The longest side of a picture, in pixels.
    pub const MAX_SIDE: u32 = 4096;

    /// A lens without distortion, whose axis meets the middle of the picture.
    pub fn ideal(size: [u32; 2], focal_length: f64) -> Self {
        let centre = Point2::from(size.map(|pixels| (f64::from(pixels) - 1.0) / 2.0));
        Self { size, focal: Vector2::repeat(focal_length), centre, distortion: [0.0; 5] }
    }

    /// The lens with ROS's matrix `k` and coefficients `d`, if those are sound. A camera that was
    /// never calibrated has zeros.
    pub fn from_ros(size: [u32; 2], k: &[f64], d: &[f64]) -> Option<Self> {
        let &[fx, _, cx, _, fy, cy, _, _, _] = k else { return None };
        let is_sound = [fx, fy, cx, cy].iter().all(|pixels| (1.0..1e5).contains(pixels))
            && d.iter().all(|coefficient| coefficient.abs() < 100.0)
            && d.iter().skip(5).all(|&coefficient| coefficient == 0.0);
        let distortion = std::array::from_fn(|i| d.get(i).copied().unwrap_or(0.0));
        is_sound.then(|| Self { size, focal: [fx, fy].into(), centre: [cx, cy].into(), distortion })
    }

    /// ROS's camera matrix `k`, row by row.
    pub fn camera_matrix(&self) -> [f64; 9] {
        [self.focal.x, 0.0, self.centre.x, 0.0, self.focal.y, self.centre.y, 0.0, 0.0, 1.0]
    }

    /// ROS's projection matrix `p`, row by row.
    pub fn projection_matrix(&self) -> [f64; 12] {
        let k = self.camera_matrix();
        std::array::from_fn(|i| if i % 4 == 3 { 0.0 } else { k[i / 4 * 3 + i % 4] })
    }

    /// The pixel that shows a point of the optical frame.
    #[inline]
    pub fn project(&self, point: &Point3<f64>) -> Point2<f64> {
        let ideal = point.coords.xy() / point.z;
        let (scale, shift) = self.distort(&ideal);
        self.centre + self.focal.component_mul(&(ideal * scale + shift))
    }

    /// That pixel, if the point is ahead and shows at least `margin` pixels inside the picture.
    pub fn shows(&self, point: &Point3<f64>, margin: f64) -> Option<Point2<f64>> {
        let pixel = self.project(point);
        let is_inside =
            |i: usize| (margin..f64::from(self.size[i] - 1) - margin).contains(&pixel[i]);
        (point.z > 0.0 && is_inside(0) && is_inside(1)).then_some(pixel)
    }

    /// The direction, with z = 1, in which a pixel looks.
    pub fn ray(&self, pixel: &Point2<f64>) -> Vector3<f64> {
        let seen = (pixel - self.centre).component_div(&self.focal);
        let undo = |ideal: Vector2<f64>, _| {
            let (scale, shift) = self.distort(&ideal);
            (seen - shift) / scale
        };
        (0..UNDISTORTION_STEPS).fold(seen, undo).push(1.0)
    }

    #[inline]
    fn distort(&self, ideal: &Vector2<f64>) -> (f64, Vector2<f64>) {
        let ([k1, k2, p1, p2, k3], (x, y)) = (self.distortion, (ideal.x, ideal.y));
        let r2 = ideal.norm_squared().min(WIDEST);
        let shift = Vector2::new(
            2.0 * p1 * x * y + p2 * (r2 + 2.0 * x * x),
            2.0 * p2 * x * y + p1 * (r2 + 2.0 * y * y),
        );
        (1.0 + r2 * (k1 + r2 * (k2 + r2 * k3)), shift)
    }
}
