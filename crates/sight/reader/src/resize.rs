//! Scales a picture as the finder's training did: down by the mean over each new pixel's area, and up
//! by linear interpolation.

use image::RgbImage;

/// The old pixels along one axis that make a new one: the first, and the weight of each from there on.
struct Taps {
    first: usize,
    weights: Vec<f32>,
}

/// `picture` at another size. Neither may be empty.
pub fn resize(picture: &RgbImage, width: u32, height: u32) -> RgbImage {
    let taps = if width < picture.width() { by_area } else { by_interpolation };
    let columns = Vec::from_iter((0..width).map(|x| taps(x, width, picture.width())));
    let mut resized = RgbImage::new(width, height);
    // Rows are blended first, since that runs over whole lines of bytes and so is vectorised.
    let mut blend = vec![0.0_f32; 3 * picture.width() as usize];
    for (y, row) in (0..).zip(resized.rows_mut()) {
        let Taps { first, weights } = taps(y, height, picture.height());
        blend.fill(0.0);
        for (old, weight) in picture.chunks_exact(blend.len()).skip(first).zip(weights) {
            for (sum, &level) in blend.iter_mut().zip(old) {
                *sum += weight * f32::from(level);
            }
        }
        for (pixel, Taps { first, weights }) in row.zip(&columns) {
            let mut sum = [0.5_f32; 3];
            for (old, weight) in blend.as_chunks::<3>().0[*first..].iter().zip(weights) {
                sum = [0, 1, 2].map(|channel| sum[channel] + weight * old[channel]);
            }
            pixel.0 = sum.map(|level| level as u8);
        }
    }
    resized
}

fn by_area(index: u32, new: u32, old: u32) -> Taps {
    let scale = f64::from(old) / f64::from(new);
    let (start, end) = (f64::from(index) * scale, f64::from(index + 1) * scale);
    let share = |pixel: u32| (end.min((pixel + 1).into()) - start.max(pixel.into())) / scale;
    let covered = start as u32..(end.ceil() as u32).min(old);
    Taps { first: start as usize, weights: covered.map(|pixel| share(pixel) as f32).collect() }
}

fn by_interpolation(index: u32, new: u32, old: u32) -> Taps {
    let centre = (f64::from(index) + 0.5) * f64::from(old) / f64::from(new) - 0.5;
    let centre = centre.clamp(0.0, f64::from(old - 1));
    let next = centre.fract() as f32;
    Taps { first: centre as usize, weights: vec![1.0 - next, next] }
}
