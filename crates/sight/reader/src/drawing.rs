//! Draws on a picture what was read in it.

use image::{Rgb, RgbImage};
use nalgebra::Point2;

/// The colour of an empty square.
pub const EMPTY: Rgb<u8> = Rgb([0, 230, 60]);
/// The colours of x and of o.
pub const SIDES: [Rgb<u8>; 2] = [Rgb([255, 0, 200]), Rgb([0, 220, 255])];
/// The colour of a square in doubt.
pub const IN_DOUBT: Rgb<u8> = Rgb([255, 220, 0]);
const POINTS: u32 = 400;

/// Draws a line two pixels wide, through the pixels that `curve` gives from 0 to 1.
pub fn trace(picture: &mut RgbImage, colour: Rgb<u8>, curve: impl Fn(f64) -> Option<Point2<f64>>) {
    for pixel in (0..POINTS).filter_map(|n| curve(f64::from(n) / f64::from(POINTS))) {
        for (dx, dy) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let [x, y] = [pixel.x as i32 + dx, pixel.y as i32 + dy].map(i32::cast_unsigned);
            picture.get_pixel_mut_checked(x, y).into_iter().for_each(|pixel| *pixel = colour);
        }
    }
}
