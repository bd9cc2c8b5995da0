//! What a real lens and sensor do to a perfect picture.

use image::RgbImage;
use rand::Rng;

/// `sharp`, softened by about half a pixel, with noise of the standard deviation `noise`.
pub(crate) fn through_sensor(sharp: &RgbImage, noise: f64, rng: &mut impl Rng) -> RgbImage {
    // The set bits of a random byte are binomial: nearly normal, with mean 4 and variance 2.
    let grain: [i16; 256] = std::array::from_fn(|byte| {
        (8.0 * noise * (f64::from(byte.count_ones()) - 4.0) / 2.0_f64.sqrt()).round() as i16
    });
    let (pixels, row) = (sharp.as_raw(), 3 * sharp.width() as usize);
    let mut picture = RgbImage::new(sharp.width(), sharp.height());
    rng.fill_bytes(&mut picture);
    for (y, out) in picture.chunks_exact_mut(row).enumerate() {
        let line = |y: usize| &pixels[y.min(sharp.height() as usize - 1) * row..][..row];
        let (above, here, below) = (line(y.saturating_sub(1)), line(y), line(y + 1));
        for (i, byte) in out.iter_mut().enumerate() {
            let (left, right) =
                (if i < 3 { i } else { i - 3 }, if i + 3 < row { i + 3 } else { i });
            let around = i16::from(above[i])
                + i16::from(below[i])
                + i16::from(here[left])
                + i16::from(here[right]);
            let eighths = 4 * i16::from(here[i]) + around + grain[usize::from(*byte)];
            *byte = ((eighths + 4) / 8).clamp(0, 255) as u8;
        }
    }
    picture
}
