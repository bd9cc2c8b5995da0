//! Uncompressed pictures, as ROS's camera drivers send them.

use anyhow::{Result, bail, ensure};
use image::{Rgb, RgbImage};

/// The fields of a `sensor_msgs/Image`.
#[derive(Debug, Clone, Copy)]
pub struct Raw<'a> {
    /// Such as `bgr8`.
    pub encoding: &'a str,
    /// In pixels.
    pub size: [u32; 2],
    /// The bytes from one row to the next.
    pub step: u32,
    /// Whether the high byte of a 16-bit number comes first.
    pub is_big_endian: bool,
    /// Row by row.
    pub data: &'a [u8],
}

/// How the numbers of a row are arranged.
enum Layout {
    /// So many to a pixel, with red, green and blue at these places.
    Packed(usize, [usize; 3]),
    /// Four to two pixels, with the first luma and the two chromas at these places.
    Yuv([usize; 3]),
    /// One to a pixel, with red at this place in each block of 2×2.
    Bayer([usize; 2]),
}

impl Raw<'_> {
    /// Its pixels. A Bayer mosaic gives half its width and height.
    pub fn picture(&self) -> Result<RgbImage> {
        let (layout, bytes) = self.layout()?;
        let ([width, height], step) = (self.size, self.step as usize);
        let numbers = match layout {
            Layout::Packed(numbers, _) => numbers * width as usize,
            Layout::Yuv(_) => 4 * width.div_ceil(2) as usize,
            Layout::Bayer(_) => width as usize,
        };
        ensure!(
            width.min(height) > 0
                && numbers * bytes <= step
                && step * height as usize <= self.data.len(),
            "its {} bytes are not {width}×{height} pixels of {}",
            self.data.len(),
            self.encoding
        );
        let high = if self.is_big_endian { 0 } else { bytes - 1 };
        let at = |row: usize, number: usize| self.data[row * step + number * bytes + high];
        let picture = |scale: u32, pixel: &dyn Fn(usize, usize) -> [u8; 3]| {
            RgbImage::from_fn(width / scale, height / scale, |x, y| {
                Rgb(pixel((scale * x) as usize, (scale * y) as usize))
            })
        };
        Ok(match layout {
            Layout::Packed(numbers, places) => {
                picture(1, &|x, y| places.map(|place| at(y, numbers * x + place)))
            }
            Layout::Yuv([luma, u, v]) => picture(1, &|x, y| {
                from_yuv([2 * x + luma, x / 2 * 4 + u, x / 2 * 4 + v].map(|number| at(y, number)))
            }),
            Layout::Bayer([right, down]) => picture(2, &|x, y| {
                [[right, down], [1 - right, down], [1 - right, 1 - down]]
                    .map(|[dx, dy]| at(y + dy, x + dx))
            }),
        })
    }

    /// With the bytes to a number.
    fn layout(&self) -> Result<(Layout, usize)> {
        let name = self.encoding.to_lowercase();
        let (stem, bytes) =
            name.strip_suffix("16").map_or((name.trim_end_matches('8'), 1), |stem| (stem, 2));
        let layout = match stem {
            "rgb" => Layout::Packed(3, [0, 1, 2]),
            "rgba" => Layout::Packed(4, [0, 1, 2]),
            "bgr" | "8uc3" => Layout::Packed(3, [2, 1, 0]),
            "bgra" | "8uc4" => Layout::Packed(4, [2, 1, 0]),
            "mono" | "8uc1" => Layout::Packed(1, [0; 3]),
            "yuv422" | "uyvy" => Layout::Yuv([1, 0, 2]),
            "yuv422_yuy2" | "yuyv" => Layout::Yuv([0, 1, 3]),
            "bayer_rggb" => Layout::Bayer([0, 0]),
            "bayer_grbg" => Layout::Bayer([1, 0]),
            "bayer_gbrg" => Layout::Bayer([0, 1]),
            "bayer_bggr" => Layout::Bayer([1, 1]),
            _ => bail!(
                "its encoding is {:.40}, and must be RGB, BGR, mono, YUV 4:2:2 or Bayer",
                self.encoding
            ),
        };
        Ok((layout, bytes))
    }
}

/// By ITU-R BT.601, as webcams have it.
fn from_yuv([y, u, v]: [u8; 3]) -> [u8; 3] {
    let (y, u, v) = (1.164 * (f32::from(y) - 16.0), f32::from(u) - 128.0, f32::from(v) - 128.0);
    [y + 1.596 * v, y - 0.392 * u - 0.813 * v, y + 2.017 * u].map(|level| level.round() as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn raw<'a>(encoding: &'a str, size: [u32; 2], step: u32, data: &'a [u8]) -> Raw<'a> {
        Raw { encoding, size, step, is_big_endian: false, data }
    }

    #[test]
    fn a_mosaic_and_deep_numbers_give_their_colours() {
        for (encoding, data) in [
            ("bayer_rggb8", [9, 5, 5, 1]),
            ("bayer_grbg8", [5, 9, 1, 5]),
            ("bayer_gbrg8", [5, 1, 9, 5]),
            ("bayer_bggr8", [1, 5, 5, 9]),
        ] {
            assert_eq!(raw(encoding, [2, 2], 2, &data).picture().unwrap().into_raw(), [9, 5, 1]);
        }
        let deep = raw("mono16", [1, 1], 2, &[1, 200]);
        assert_eq!(deep.picture().unwrap().into_raw(), [200; 3]);
        assert_eq!(Raw { is_big_endian: true, ..deep }.picture().unwrap().into_raw(), [1; 3]);
    }

    #[test]
    fn no_size_or_step_reads_beyond_the_data() {
        let sides = [0, 1, 2, 3, 5, u32::MAX];
        for encoding in ["rgb8", "bgra16", "mono8", "yuv422", "yuyv", "bayer_bggr16"] {
            for size in sides.into_iter().flat_map(|width| sides.map(|height| [width, height])) {
                for step in (0..45).chain([u32::MAX]) {
                    if let Ok(picture) = raw(encoding, size, step, &[0; 60]).picture() {
                        assert!(picture.width() <= step && picture.height() * step <= 60);
                    }
                }
            }
        }
        assert!(
            raw("32FC1", [1, 1], 4, &[0; 4]).picture().unwrap_err().to_string().contains("32FC1")
        );
    }
}
