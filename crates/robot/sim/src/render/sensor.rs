//! What a real lens and sensor do to a perfect picture.

use image::RgbImage;
use rand::Rng;

/// The variance of the softness that even a sharp lens has, in square pixels.
const SOFTNESS: f64 = 0.25;
/// The most variance that one pass of a three-pixel filter can add.
const MOST_IN_A_PASS: f64 = 2.0 / 3.0;

/// `picture`, smeared over `blur` pixels across and down, with noise of the standard deviation `noise`.
pub(crate) fn through_sensor(
    mut picture: RgbImage,
    blur: [f64; 2],
    noise: f64,
    rng: &mut impl Rng,
) -> RgbImage {
    let mut spare = picture.clone();
    for (length, step) in blur.into_iter().zip([3, 3 * picture.width() as usize]) {
        let variance = SOFTNESS + length * length / 12.0;
        let passes = (variance / MOST_IN_A_PASS).ceil();
        for _ in 0..passes as usize {
            smear(&picture, &mut spare, step, (variance / passes * 128.0) as u16);
            std::mem::swap(&mut picture, &mut spare);
        }
    }
    // The set bits of a random byte are binomial: nearly normal, with mean 4 and variance 2.
    let per_bit = (16.0 * noise / 2.0_f64.sqrt()).round() as i16;
    rng.fill_bytes(&mut spare);
    for (value, random) in picture.iter_mut().zip(spare.iter()) {
        let grain = (per_bit * (random.count_ones() as i16 - 4) + 8) >> 4;
        *value = (i16::from(*value) + grain).clamp(0, 255) as u8;
    }
    picture
}

/// Gives each byte `share` 256ths of each of those `step` before and after it.
fn smear(from: &[u8], to: &mut [u8], step: usize, share: u16) {
    let around = from.iter().zip(&from[step..]).zip(&from[2 * step..]);
    for (out, ((&before, &here), &after)) in to[step..].iter_mut().zip(around) {
        let sides = share * (u16::from(before) + u16::from(after));
        *out = ((sides + (256 - 2 * share) * u16::from(here) + 128) >> 8) as u8;
    }
}
